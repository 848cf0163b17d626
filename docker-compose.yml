# Set HEALTHMATE_DOMAIN and a model provider in .env, then run `docker compose up`. See docs/hosting.md.
name: healthmate

x-healthmate: &healthmate
  build:
    context: .
    args: [PIP_INDEX_URL]
  init: true
  restart: unless-stopped
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgres://healthmate@//var/run/postgresql/healthmate
    REDIS_URL: redis://valkey/0
    HEALTHMATE_SITE_URL: https://${HEALTHMATE_DOMAIN:-localhost}
    HEALTHMATE_DATA_DIR: /data
    HEALTHMATE_CACHE_DIR: /cache
    # It listens on loopback, which containers do not share.
    HEALTHMATE_LOCAL_MODEL: "off"
    # The web server's port is not published, so only Caddy sends it requests from outside.
    FORWARDED_ALLOW_IPS: "*"
  volumes: [data:/data, cache:/cache, postgres-socket:/var/run/postgresql]
  depends_on:
    prepare: { condition: service_completed_successfully }

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # Failed statements and the details of errors quote what people wrote.
    command: postgres -c max_connections=200 -c log_min_error_statement=panic -c log_error_verbosity=terse
    # With no network, it is open only to the containers that mount its socket, and needs no password.
    network_mode: none
    environment:
      POSTGRES_USER: healthmate
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: [postgres:/var/lib/postgresql, postgres-socket:/var/run/postgresql]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username healthmate
      interval: 5s
      start_period: 60s

  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: valkey-server --save 60 1 --loglevel warning
    volumes: [valkey:/data]
    healthcheck:
      test: valkey-cli ping
      interval: 5s

  prepare:
    <<: *healthmate
    command: healthmate prepare
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      valkey: { condition: service_healthy }

  web:
    <<: *healthmate
    command: python -m healthmate_site.serving.web 0.0.0.0 8000
    healthcheck:
      test: python -c "from urllib.request import urlopen; urlopen('http://localhost:8000/health')"
      start_period: 60s

  turns:
    <<: *healthmate
    command: >-
      celery --app=healthmate_site.celery worker --queues=turns --pool=threads --concurrency=100
      --without-gossip --without-mingle --without-heartbeat

  alerts:
    <<: *healthmate
    command: >-
      celery --app=healthmate_site.celery worker --queues=alerts --pool=threads --concurrency=16
      --without-gossip --without-mingle --without-heartbeat

  voice:
    <<: *healthmate
    command: >-
      celery --app=healthmate_site.celery worker --queues=voice --pool=threads --concurrency=4
      --without-gossip --without-mingle --without-heartbeat

  background:
    <<: *healthmate
    command: >-
      celery --app=healthmate_site.celery worker --queues=background --pool=threads --concurrency=8
      --without-gossip --without-mingle --without-heartbeat

  embedding-model:
    <<: *healthmate
    restart: on-failure
    command: python -m healthmate_site fetch_embedding_model --keep-trying

  beat:
    <<: *healthmate
    command: celery --app=healthmate_site.celery beat --schedule=beat-schedule

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      HEALTHMATE_DOMAIN: ${HEALTHMATE_DOMAIN:-localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy:/data]
    depends_on: [web]

volumes:
  cache:
  caddy:
  data:
  postgres:
  postgres-socket:
  valkey:

FROM python:3.13-slim

ARG PIP_INDEX_URL
ENV PYTHONUNBUFFERED=1 HEALTHMATE_DATA_DIR=/data HEALTHMATE_CACHE_DIR=/cache HEALTHMATE_LOG_FORMAT=json

# llama.cpp needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=type=bind,target=/source \
    --mount=type=cache,target=/root/.cache/pip \
    pip install '/source[voice]'
RUN useradd --create-home healthmate && install -d -o healthmate -m 700 /data /cache

USER healthmate
WORKDIR /data
VOLUME ["/data", "/cache"]
EXPOSE 8000
CMD ["healthmate", "serve", "--host", "0.0.0.0"]

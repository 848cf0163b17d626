from healthmate_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Without it, each test client would index every static file.
WHITENOISE_AUTOREFRESH = True

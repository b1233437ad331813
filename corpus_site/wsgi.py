"""The web application, for gunicorn."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
site = get_wsgi_application()

from corpus_site.gateway import Gateway  # noqa: E402  It needs the apps to be loaded.

application = Gateway(site)

if settings.REDIS_URL:
    # Requests wake jobs through this app, and none of them should wait for its import.
    import corpus_site.celery  # noqa: F401

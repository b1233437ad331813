"""The web application, for gunicorn."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from corpus_site.gateway import Gateway

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
application = Gateway(get_wsgi_application())

if settings.REDIS_URL:
    # Requests wake jobs through this app, and none of them should wait for its import.
    import corpus_site.celery  # noqa: F401

"""The web application, for gunicorn."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "corpus_site.settings")
application = get_wsgi_application()

if settings.REDIS_URL:
    # Requests wake jobs through this app, and none of them should wait for its import.
    import corpus_site.celery  # noqa: F401

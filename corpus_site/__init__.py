"""The site: settings, URLs, the Celery app, `serve` and the shared look."""

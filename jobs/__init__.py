"""Rows that fall due, and the Celery tasks that claim them."""

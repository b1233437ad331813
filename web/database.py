"""A check for commands that read the corpus."""

from django.conf import settings
from django.db import connection

from corpus_text.errors import InputError


def require_corpus() -> None:
    """Creating the database here would turn a mistyped folder into an empty export."""
    if not connection.introspection.table_names():
        raise InputError(
            f"There is no corpus in {settings.DATA_DIR}. Set CORPUS_DATA_DIR or DATABASE_URL to "
            "the site's, or run `corpus import_documents` first."
        )

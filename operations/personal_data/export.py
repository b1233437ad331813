"""A person's data as one JSON file, with the files that the site keeps for them."""

from base64 import b64encode
from collections.abc import Iterator
from io import StringIO
from typing import Any

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse

from corpus_text.limits import MEGABYTE
from operations.personal_data import personal_data
from operations.personal_data.holdings import KeptFile, Person
from web.downloads import download


def export_json(person: Person) -> Iterator[str]:
    """The rows are read now. The files, which may be large, are read one at a time."""
    return _Encoder(indent=2, ensure_ascii=False).iterencode(personal_data(person))


def export_response(person: Person) -> StreamingHttpResponse:
    return download(_gathered(export_json(person)), "personal-data.json", "application/json")


def _gathered(pieces: Iterator[str]) -> Iterator[str]:
    """The encoder yields every comma by itself, and each would be a write to the socket."""
    chunk = StringIO()
    for piece in pieces:
        chunk.write(piece)
        if chunk.tell() > MEGABYTE:
            yield chunk.getvalue()
            chunk = StringIO()
    yield chunk.getvalue()


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        if not isinstance(value, KeptFile):
            return super().default(value)
        try:
            with default_storage.open(value.key) as file:
                return b64encode(file.read()).decode()
        except FileNotFoundError:  # A job has just finished with it.
            return None

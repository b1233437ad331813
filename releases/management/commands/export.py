"""`corpus export`: a table of the corpus as it stands."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rest_framework import serializers

from corpus_text.errors import InputError
from documents.models import Document
from releases.api.filters import Filters, read_filters
from releases.archives import write_whole
from releases.exports.files import FILES, export
from releases.exports.selection import Selection
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Export a table. A filter with several values matches any of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", choices=FILES, metavar="FILE", help=", ".join(FILES))
        parser.add_argument("--output", type=Path, help="Default: standard output.")
        parser.add_argument(
            "--restricted", action="store_true", help="Include restricted documents."
        )
        for name, field in Filters().fields.items():
            how: dict[str, Any] = {}
            if isinstance(field, serializers.ListField):
                how = {"action": "extend", "nargs": "+"}
            elif isinstance(field, serializers.BooleanField):
                how = {"action": "store_true"}
            parser.add_argument(_flag(name), dest=name, help=f"{field.help_text}.", **how)

    def handle(self, *args: Any, file: str, output: Path | None, **options: Any) -> None:
        filters = _filters(options)
        require_corpus()
        documents = Document.objects.published()
        if not options["restricted"]:
            if left_out := documents.filter(redistributable=False).count():
                self.stderr.write(f"Restricted documents left out: {left_out}. See --restricted.")
            documents = documents.filter(redistributable=True)
        content = export(FILES[file], Selection(documents, **filters))
        if output:
            write_whole(output, content)
        else:
            sys.stdout.buffer.writelines(content)


def _filters(options: dict[str, Any]) -> dict[str, Any]:
    fields = Filters().get_fields()
    given = {name: options[name] for name in fields if options[name] is not None}
    try:
        return read_filters(given)
    except serializers.ValidationError as error:
        name = str(next(iter(error.detail)))
        choices = getattr(getattr(fields[name], "child", None), "choices", None)
        wanted = f"one of: {', '.join(choices)}" if choices else str(fields[name].help_text).lower()
        typed = " ".join(given[name]) if isinstance(given[name], list) else given[name]
        raise InputError(f"{_flag(name)} cannot be “{typed}”. It takes {wanted}.") from None


def _flag(name: str) -> str:
    # Every command has --version, for the program's own.
    return "--version-slug" if name == "version" else f"--{name.replace('_', '-')}"

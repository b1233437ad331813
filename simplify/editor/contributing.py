"""From a private draft to the corpus: its rewrite as a version, and pasted text as a document."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from corpus_text.errors import InputError
from corpus_text.reading import Reading
from documents.alignment import LineRewrite
from documents.intake.details import is_quoted
from documents.intake.flags import text_flags
from documents.intake.storing import take_in
from documents.models import Document, Version
from documents.versions.contributions import create_version
from simplify.editor.counting import original_lines
from simplify.editor.method import describe_method
from simplify.editor.warnings import OpenWarning, open_warnings
from simplify.models import Draft, DraftLine

_STANDING = (Version.State.SUBMITTED, Version.State.PUBLISHED)


def save_version(
    draft: Draft, *, title: str = "", keep_untouched: bool = False, comments: str = ""
) -> tuple[Version, list[OpenWarning]]:
    """Submit the rewrite. Untouched lines are not covered, unless they are kept as they are.

    Saving the same thing again returns the version that the first save made, while that stands.
    """
    document = draft.corpus_document
    if document is None:
        raise InputError("This text is private. Contribute it as a document to save a version.")
    if document.state != Document.State.PUBLISHED:
        raise InputError(f"“{document}” is not published yet. Save your version once it is.")
    if not draft.lines_done:
        raise InputError("You have not changed any line yet. Rewrite at least one, then save.")
    lines = list(draft.lines.order_by("number"))
    rewrites = _rewrites(lines, document, keep_untouched)
    warnings = open_warnings(draft)
    warned = [warning.number for warning in warnings]
    fields: dict[str, Any] = {
        "title": title or f"Grade {draft.target_level} version",
        "target_level": draft.target_level,
        "comments": comments,
        "method": describe_method(draft, lines, warned, may_quote=document.redistributable),
    }
    digest = hashlib.sha256(repr((rewrites, fields)).encode()).hexdigest()
    with transaction.atomic():
        locked = Draft.objects.select_for_update().get(pk=draft.pk)
        earlier = locked.version
        if earlier and earlier.state in _STANDING and locked.version_digest == digest:
            return earlier, warnings
        version = create_version(
            document, rewrites, contributor=draft.owner, origin=Version.Origin.PERSON, **fields
        )
        Draft.objects.filter(pk=draft.pk).update(version=version, version_digest=digest)
    return version, warnings


def contribute_original(draft: Draft) -> Document:
    """Make pasted text a draft document, which stays private until its contributor submits it."""
    if draft.corpus_document:
        return draft.corpus_document
    lines = original_lines(draft.lines.order_by("number"))
    flags = text_flags([line.text for line in lines])
    with transaction.atomic():
        locked = Draft.objects.select_for_update().get(pk=draft.pk)
        if locked.contributed_as is None:
            reading, details = (
                Reading(draft.title, lines),
                dict.fromkeys(("name", "title"), draft.title),
            )
            if is_quoted(draft.title, (line.text for line in lines)):
                details = {}  # It starts out restricted, and its title will be public.
            locked.contributed_as = take_in(
                reading, flags, "", details, submit=False, publish=False, contributor=draft.owner
            )
            locked.save(update_fields=["contributed_as"])
    return locked.contributed_as


def _rewrites(
    lines: Sequence[DraftLine], document: Document, keep_untouched: bool
) -> list[LineRewrite]:
    """Lines are matched by their text, since a document can be edited until it is published."""
    places: dict[str, deque[int]] = defaultdict(deque)
    for number, text in document.lines.order_by("number").values_list("number", "text"):
        places[text].append(number - 1)
    rewrites = []
    for line in lines:
        if places[line.original]:
            index = places[line.original].popleft()
            if line.work or keep_untouched:
                action: Any = "rewritten" if line.text else "deleted"
                rewrites.append(LineRewrite(index, action, line.text))
        elif line.work:
            raise InputError(
                f"Line {line.number:,} was changed in “{document}” after you began. "
                "Choose “Restore the original” for that line, then save the rest."
            )
    return rewrites

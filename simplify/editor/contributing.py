"""From a private draft to the corpus: its rewrite as a version, and pasted text as a document."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.text import slugify

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.reading import Reading
from db.states import transition
from documents.alignment import LineRewrite
from documents.intake.details import is_quoted
from documents.intake.flags import text_flags
from documents.intake.storing import take_in
from documents.models import Document, Version
from documents.versions.contributions import create_version, has_rewrites
from simplify.editor.counting import original_lines
from simplify.editor.method import describe_method
from simplify.editor.warnings import OpenWarning, open_warnings
from simplify.models import Draft, DraftLine

State = Version.State
_UNPUBLISHED = (State.SUBMITTED, State.REJECTED)


def save_version(
    draft: Draft, *, title: str = "", keep_untouched: bool = False, comments: str = ""
) -> tuple[Version, list[OpenWarning]]:
    """Submit the rewrite. Untouched lines are not covered, unless they are kept as they are.

    It replaces the draft's last version if that is waiting or was rejected. Saving the same
    thing again returns that version, while it stands.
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
        "title": clean(title) or f"Grade {draft.target_level} version",
        "target_level": draft.target_level,
        "comments": comments,
        "method": describe_method(draft, lines, warned, may_quote=document.redistributable),
    }
    with transaction.atomic():
        earlier = Draft.objects.select_for_update().get(pk=draft.pk).version
        if earlier and _stands_for(earlier, rewrites, fields):
            return earlier, warnings
        # No moderator can decide on it from here on. One who was first leaves it published.
        replaced = earlier if earlier and transition(earlier, _UNPUBLISHED, State.DRAFT) else None
        # Never at the old address, where a moderator may have read the old text.
        slug = f"{slugify(fields['title'])[:70]}-{replaced.pk}".lstrip("-") if replaced else ""
        version = create_version(
            document,
            rewrites,
            contributor=draft.owner,
            origin=Version.Origin.PERSON,
            slug=slug,
            **fields,
        )
        Draft.objects.filter(pk=draft.pk).update(version=version)
        if replaced:
            replaced.delete()
    return version, warnings


def _stands_for(earlier: Version, rewrites: Sequence[LineRewrite], fields: dict[str, Any]) -> bool:
    """A published version is not sent again for the sake of its title or comments."""
    is_described = all(getattr(earlier, name) == value for name, value in fields.items())
    is_waiting = earlier.state == State.SUBMITTED and is_described
    return (is_waiting or earlier.state == State.PUBLISHED) and has_rewrites(earlier, rewrites)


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

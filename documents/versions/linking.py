"""A version that came unaligned: its own sentences, their links, and the rewrites from those."""

import json
from collections.abc import Collection, Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.lines import TextLine
from db.bulk import insert_rows, update_rows
from documents.alignment import Link, links_from_corrections, rewrites_from_links
from documents.models import Sentence, Version
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.versions.contributions import replace_rewrites

UNSURE = 0.8  # Links below this confidence are put before the contributor.
MAX_LINES_PER_SENTENCE = 50


def store_alignment(
    version: Version, sentences: Sequence[TextLine], links: Sequence[Link], first_line: int
) -> None:
    """Store what `align` found. Its indexes count from the line numbered `first_line`."""
    link_of = {index: link for link in links for index in link.simplified}
    rows = []
    for index, (text, kind, _) in enumerate(sentences):
        link = link_of[index]
        lines = json.dumps([line + first_line for line in link.original])
        rows.append((version.pk, index + 1, str(kind), text, lines, link.confidence))
    insert_rows(Sentence, ["version_id", "number", "kind", "text", "lines", "confidence"], rows)
    _derive_rewrites(version)


@transaction.atomic
def correct_links(
    version: Version,
    user: User,
    corrections: Mapping[int, Collection[int]],
    is_partial: bool | None = None,
) -> None:
    """Give sentences, by number, the numbers of the lines that they came from."""
    own = Version.objects.filter(pk=version.pk, contributor=user, state__in=WITH_CONTRIBUTOR)
    was_partial = version.is_partial
    version.is_partial = was_partial if is_partial is None else is_partial
    if not own.update(is_partial=version.is_partial):
        raise PermissionDenied("Only its contributor corrects links, until it is submitted.")
    ids = dict(version.own_sentences.values_list("number", "pk"))
    if not ids:
        raise InputError(f"“{version}” came line-aligned, so it has no links to correct.")
    for number, lines in corrections.items():
        if number not in ids:
            raise InputError(f"There is no sentence {number}. The last is {len(ids)}.")
        if len(lines) > MAX_LINES_PER_SENTENCE:
            raise InputError(f"Link sentence {number} to {MAX_LINES_PER_SENTENCE} lines or fewer.")
    rows = [(json.dumps(sorted(set(lines))), 1.0, ids[n]) for n, lines in corrections.items()]
    update_rows(Sentence, ["lines", "confidence"], rows)
    if corrections or version.is_partial != was_partial:
        _derive_rewrites(version)


def unlinked_sentences(version: Version) -> QuerySet[Sentence]:
    """These are published with the version, although no rewrite holds them."""
    return version.own_sentences.filter(lines__0__isnull=True).order_by("number")


def _derive_rewrites(version: Version) -> None:
    rows = list(version.own_sentences.order_by("number").values_list("text", "lines"))
    sources = [[number - 1 for number in lines] for _, lines in rows]
    links = links_from_corrections(sources, version.document.line_count)
    if version.is_partial:
        links = [link for link in links if link.simplified]
    replace_rewrites(version, rewrites_from_links(links, [text for text, _ in rows]))

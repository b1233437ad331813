"""A version that came unaligned: its own sentences, their links, and the rewrites from those."""

import json
from collections.abc import Collection, Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.lines import Kind, TextLine
from corpus_text.writing import Written, as_rewrite
from db.bulk import insert_rows, update_rows
from documents.alignment import Link, links_from_corrections, rewrites_from_links
from documents.models import Alignment, Rewrite, Sentence, Version
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.versions.contributions import replace_rewrites

UNSURE = 0.8  # Links below this confidence are put before the contributor.
ODD_LINK = 0.5
MAX_LINES_PER_SENTENCE = 50


def store_alignment(
    version: Version, sentences: Sequence[TextLine], links: Sequence[Link], first_line: int
) -> None:
    """Store what `align` found. Its indexes count from the line numbered `first_line`."""
    link_of = {index: link for link in links for index in link.simplified}
    headings = set(
        version.document.lines.filter(kind=Kind.HEADING).values_list("number", flat=True)
    )
    rows = []
    for index, (text, kind, paragraph) in enumerate(sentences):
        link = link_of[index]
        is_prose = any(line + first_line not in headings for line in link.original)
        # A heading shares its words with the sentences under it, but is no rewrite of one.
        is_odd = is_prose and all(sentences[i].kind == Kind.HEADING for i in link.simplified)
        confidence = min(link.confidence, ODD_LINK) if is_odd else link.confidence
        lines = json.dumps([line + first_line for line in link.original])
        rows.append((version.pk, index + 1, str(kind), text, lines, confidence, paragraph))
    columns = ["version_id", "number", "kind", "text", "lines", "confidence", "paragraph"]
    insert_rows(Sentence, columns, rows)
    derive_rewrites(version)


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
    rows = [(json.dumps(sorted(set(lines))), 1.0, True, ids[n]) for n, lines in corrections.items()]
    update_rows(Sentence, ["lines", "confidence", "is_confirmed"], rows)
    if corrections or version.is_partial != was_partial:
        derive_rewrites(version)


def unlinked_sentences(version: Version) -> QuerySet[Sentence]:
    """These are published with the version, although no rewrite holds them."""
    return version.own_sentences.filter(lines__0__isnull=True).order_by("number")


def label_alignments(version: Version) -> None:
    """Work out from its sentences how a version's stored rewrites were aligned."""
    found = _alignments(list(version.own_sentences.order_by("number")), version.document.line_count)
    rewrites = version.rewrites.values_list("line__number", "pk")
    update_rows(Rewrite, ["alignment"], [(str(found[number - 1]), pk) for number, pk in rewrites])


def _alignments(sentences: Sequence[Sentence], line_count: int) -> dict[int, str]:
    """A link is as good as its weakest sentence.

    A line with no link may have become any sentence that is unlinked or in doubt.
    """

    def weakest(some: Sequence[Sentence]) -> str:
        if not (unchecked := [sentence for sentence in some if not sentence.is_confirmed]):
            return Alignment.CONFIRMED
        is_sure = all(sentence.confidence >= UNSURE and sentence.lines for sentence in unchecked)
        return Alignment.AUTOMATIC if is_sure else Alignment.DOUBTFUL

    deleted = weakest([each for each in sentences if each.lines or each.kind != Kind.HEADING])
    return {
        line: weakest([sentences[index] for index in link.simplified])
        if link.simplified
        else deleted
        for link in _links(sentences, line_count)
        for line in link.original
    }


def _links(sentences: Sequence[Sentence], line_count: int) -> list[Link]:
    sources = [[number - 1 for number in sentence.lines] for sentence in sentences]
    return links_from_corrections(sources, line_count)


def derive_rewrites(version: Version) -> None:
    sentences, line_count = (
        list(version.own_sentences.order_by("number")),
        version.document.line_count,
    )
    links = _links(sentences, line_count)
    if version.is_partial:
        links = [link for link in links if link.simplified]
    written = [Written(each.text, each.kind, each.paragraph or 0) for each in sentences]
    rewrites = rewrites_from_links(links, [each.text for each in sentences])
    laid_out = {
        link.original[0]: as_rewrite(written[index] for index in link.simplified)
        for link in links
        if link.original and len(link.simplified) > 1
    }
    rewrites = [each._replace(text=laid_out.get(each.line, each.text)) for each in rewrites]
    replace_rewrites(version, rewrites, _alignments(sentences, line_count))

"""Align two documents. docs/alignment.md explains the method."""

from collections.abc import Sequence

from corpus_text.errors import InputError
from documents.alignment.links import Link, links_from_corrections
from documents.alignment.order import follow_order
from documents.alignment.overlap import Overlap
from documents.alignment.pairing import Pair, Pairing
from documents.alignment.revision import fitted_judge, revise

MAX_LINES = 30_000
MAX_CHARACTERS = 4_000_000


def align(original: Sequence[str], simplified: Sequence[str]) -> list[Link]:
    """Return links that hold every index of each side exactly once, in the original's order."""
    _check_size(original, "original")
    _check_size(simplified, "simplification")
    lines = [index for index, text in enumerate(original) if text.strip()]
    sentences = [index for index, text in enumerate(simplified) if text.strip()]
    sources: list[list[int]] = [[] for _ in simplified]
    if not lines or not sentences:
        return links_from_corrections(sources, len(original))

    overlap = Overlap([original[i] for i in lines], [simplified[i] for i in sentences])
    pairing = Pairing(overlap, follow_order(overlap))
    calls = revise(pairing, fitted_judge())
    for sentence, paired in zip(sentences, pairing.lines_of, strict=True):
        sources[sentence] = [lines[line] for line in paired]
    links = links_from_corrections(sources, len(original))
    return _rated(links, {(sentences[s], lines[o]): chance for (s, o), chance in calls.items()})


def _check_size(texts: Sequence[str], name: str) -> None:
    for size, limit, unit in (
        (len(texts), MAX_LINES, "lines"),
        (sum(map(len, texts)), MAX_CHARACTERS, "characters"),
    ):
        if size > limit:
            raise InputError(
                f"The {name} has {size:,} {unit}, and alignment takes at most {limit:,}. "
                "Align it a chapter at a time."
            )


def _rated(links: Sequence[Link], calls: dict[Pair, float]) -> list[Link]:
    """A link is right if every call about its lines and sentences is right."""
    of_line = {line: place for place, link in enumerate(links) for line in link.original}
    of_sentence = {each: place for place, link in enumerate(links) for each in link.simplified}
    confidences = [1.0] * len(links)
    for (sentence, line), chance in calls.items():
        for place in {of_sentence[sentence], of_line[line]}:
            confidences[place] *= chance
    return [
        link._replace(confidence=round(confidence, 3))
        for link, confidence in zip(links, confidences, strict=True)
    ]

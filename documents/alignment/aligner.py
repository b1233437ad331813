"""Align two documents. docs/alignment.md explains the method."""

import math
from collections.abc import Sequence

import numpy as np

from corpus_text.errors import InputError
from documents.alignment.leftovers import Pairing
from documents.alignment.links import Link, links_from_corrections
from documents.alignment.order import follow_order
from documents.alignment.overlap import Overlap

MAX_LINES = 30_000
MAX_CHARACTERS = 4_000_000

# The threshold is the similarity that speaks neither for a pair nor against it. It is a share of
# the typical best match, so a free rewrite needs less shared wording than a light edit does.
THRESHOLD_SHARE = 0.25
MIN_THRESHOLD = 0.1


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
    candidates = [overlap.candidates(sentence) for sentence in range(len(sentences))]
    threshold = _threshold(overlap, candidates)
    pairing = Pairing(overlap, threshold, follow_order(overlap, candidates, threshold))
    pairing.release_echoes()
    pairing.pair_leftovers(candidates)
    pairing.fill_gaps()

    for sentence, paired in zip(sentences, pairing.lines_of, strict=True):
        sources[sentence] = [lines[line] for line in paired]
    by_line, by_sentence = _confidences(pairing, candidates)
    of_line = dict(zip(lines, by_line, strict=True))
    of_sentence = dict(zip(sentences, by_sentence, strict=True))

    def confidence(link: Link) -> float:
        of_members = [of_line.get(index, 1.0) for index in link.original]
        of_members += [of_sentence.get(index, 1.0) for index in link.simplified]
        return round(min(of_members), 3)

    links = links_from_corrections(sources, len(original))
    return [link._replace(confidence=confidence(link)) for link in links]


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


def _threshold(overlap: Overlap, candidates: Sequence[np.ndarray]) -> float:
    best = [
        overlap.similarities(sentence, lines).max() if len(lines) else 0.0
        for sentence, lines in enumerate(candidates)
    ]
    return max(MIN_THRESHOLD, THRESHOLD_SHARE * float(np.median(best)))


def _confidences(
    pairing: Pairing, candidates: Sequence[np.ndarray]
) -> tuple[list[float], list[float]]:
    """Rate each line and sentence by its closest call: a weak pair made, or a strong one not."""
    by_line = [0.99 if paired else 0.9 for paired in pairing.sentences_of]
    by_sentence = [0.99 if paired else 0.9 for paired in pairing.lines_of]
    for sentence, paired in enumerate(pairing.lines_of):
        leads = {line: pairing.evidence(sentence, line) - 1 for line in paired}
        for line in pairing.options(sentence, candidates[sentence].tolist()):
            leads[line] = -2 * pairing.margin(sentence, line)
        for line, lead in leads.items():
            chance = 1 / (1 + math.exp(-2 * lead))
            by_line[line] = min(by_line[line], chance)
            by_sentence[sentence] = min(by_sentence[sentence], chance)
    return by_line, by_sentence

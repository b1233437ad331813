"""What is counted on each line, and how the sums of those counts become scores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_text.sentences import split_sentences
from evaluation import bleu, sari
from quality.checks.facts import check_facts
from quality.checks.meaning import meaning_scores
from readability.formulas import Counts, apply_formulas, count
from readability.prose import without_filler
from readability.scoring import line_levels

BATCH_LINES = 500


class Metric(NamedTuple):
    title: str
    higher_is_better: bool | None  # None describes an output without ranking it.


METRICS = {
    "sari": Metric("SARI", True),
    "sari_add": Metric("SARI: add", True),
    "sari_keep": Metric("SARI: keep", True),
    "sari_delete": Metric("SARI: delete", True),
    "bleu": Metric("BLEU", True),
    "bleu_lowercase": Metric("BLEU, ignoring case", True),
    "flesch_kincaid": Metric("Flesch-Kincaid grade", False),
    "flesch_kincaid_change": Metric("Flesch-Kincaid change", False),
    "level_change": Metric("Reading level change", False),
    "compression": Metric("Compression ratio", None),
    "splits": Metric("Share of lines split", None),
    "copies": Metric("Share of lines copied", None),
    "deletions": Metric("Share of lines deleted", None),
    "harmful_edits": Metric("Share with harmful edits", False),
    "meaning": Metric("Meaning kept", True),
}


class LineCounts(NamedTuple):
    """What needs no reference. Every field can be summed over lines."""

    lines: float
    referenced: float
    sentences: float
    words: float
    syllables: float
    original_sentences: float
    original_words: float
    original_syllables: float
    level_change: float
    compression: float
    splits: float
    copies: float
    deletions: float
    harmful_edits: float
    meaning: float


COLUMNS = (*LineCounts._fields, *sari.COLUMNS, *bleu.COLUMNS)
SARI_COLUMNS = slice(len(LineCounts._fields), -len(bleu.COLUMNS))

Case = tuple[str, str, Sequence[str]]  # An original, an output and its references.


def count_lines(cases: Sequence[Case], *, legacy: bool) -> Iterator[list[float]]:
    """Yield the COLUMNS of each line. A blank original counts for nothing."""
    for start in range(0, len(cases), BATCH_LINES):
        batch = cases[start : start + BATCH_LINES]
        pairs = list({(before, after): None for before, after, _ in batch if before and after})
        meanings = dict(zip(pairs, meaning_scores(pairs), strict=True))
        texts = list({text: None for pair in pairs for text in pair})
        levels = dict(zip(texts, line_levels(texts), strict=True))
        for original, output, references in batch:
            row: list[float] = []
            if original:
                level_change = levels[output] - levels[original] if output else 0.0
                meaning = meanings[original, output] if output else 0.0
                row += _line_counts(original, output, references, level_change, meaning)
            if original and references:
                row += sari.sari_counts(original, output, references, legacy=legacy)
                row += bleu.bleu_counts(output, references)
            yield row + [0.0] * (len(COLUMNS) - len(row))


def scores_from_sums(sums: Sequence[float]) -> dict[str, float | None]:
    """Return every one of METRICS. A score with nothing to rest on is None."""
    total = LineCounts(*sums[: SARI_COLUMNS.start])
    scores: dict[str, float | None] = dict.fromkeys(METRICS)
    if total.referenced:
        scores |= sari.sari(sums[SARI_COLUMNS])._asdict()
        scores |= bleu.bleu(sums[SARI_COLUMNS.stop :])
    if total.words:
        scores["flesch_kincaid"] = grade = _grade(total.sentences, total.words, total.syllables)
        if total.original_words:
            scores["flesch_kincaid_change"] = grade - _grade(
                total.original_sentences, total.original_words, total.original_syllables
            )
    if total.lines > total.deletions:
        scores["level_change"] = total.level_change / (total.lines - total.deletions)
    if total.lines:
        for name in ("compression", "splits", "copies", "deletions", "harmful_edits", "meaning"):
            scores[name] = getattr(total, name) / total.lines
    return scores


def _line_counts(
    original: str, output: str, references: Sequence[str], level_change: float, meaning: float
) -> LineCounts:
    before, after = (count(split_sentences(without_filler(text))) for text in (original, output))
    # Many systems write in lower case with spaced punctuation, which edits nothing.
    copied = _bare(original) == _bare(output)
    return LineCounts(
        lines=1,
        referenced=bool(references),
        sentences=after.sentences,
        words=after.words,
        syllables=after.syllables,
        original_sentences=before.sentences,
        original_words=before.words,
        original_syllables=before.syllables,
        level_change=level_change,
        compression=len(output) / len(original),
        splits=not copied and after.sentences > max(before.sentences, 1),
        copies=copied,
        deletions=not output,
        harmful_edits=not copied and bool(check_facts(original, output)),
        meaning=meaning,
    )


def _bare(text: str) -> str:
    return text.casefold().replace(" ", "")


def _grade(sentences: float, words: float, syllables: float) -> float:
    # The other formulas divide by the number of tokens, so it must not be left at zero.
    counts = Counts(round(sentences), round(words), tokens=round(words), syllables=round(syllables))
    return apply_formulas(counts).flesch_kincaid

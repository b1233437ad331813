"""What is counted on each line, and how the sums of those counts become scores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_text.models.store import fetch_meaning_models
from corpus_text.sentences import split_sentences
from evaluation import bleu, sari
from quality.checks.evidence import Evidence
from quality.checks.meaning import Meaning, find_harm
from quality.checks.meaning.features import Pair
from quality.checks.simplicity import compare_simplicity
from quality.ranking import simplicity_score
from readability.formulas import Counts, apply_formulas, count
from readability.prose import without_filler
from readability.scoring import line_levels

BATCH_LINES = 100  # The checks go over a batch several times, and remember only 512 texts.

# The name of each score, and its title.
METRICS = {
    "sari": "SARI",
    "sari_add": "SARI: add",
    "sari_keep": "SARI: keep",
    "sari_delete": "SARI: delete",
    "bleu": "BLEU",
    "bleu_lowercase": "BLEU, ignoring case",
    "flesch_kincaid": "Flesch-Kincaid grade",
    "flesch_kincaid_change": "Flesch-Kincaid change",
    "level_change": "Reading level change",
    "compression": "Compression ratio",
    "splits": "Share of lines split",
    "copies": "Share of lines copied",
    "deletions": "Share of lines deleted",
    "harmful_edits": "Share with harmful edits",
    "meaning": "Meaning kept",
    "simplicity": "Simplicity gained",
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
    # New fields go last: rows that were stored without them are read with zeros there.
    simplicity: float
    simplicity_lines: float


COLUMNS = (*LineCounts._fields, *sari.COLUMNS, *bleu.COLUMNS)
SARI_COLUMNS = slice(len(LineCounts._fields), -len(bleu.COLUMNS))


class Case(NamedTuple):
    original: str
    output: str
    references: Sequence[str]


class _Edit(NamedTuple):
    """What the judgement of meaning says of an output beside its original."""

    level_change: float
    meaning: float
    is_harmful: bool
    simplicity: float


def count_lines(cases: Sequence[Case], *, legacy: bool) -> Iterator[list[float]]:
    """Yield the COLUMNS of each line. A blank original counts for nothing."""
    fetch_meaning_models()
    for start in range(0, len(cases), BATCH_LINES):
        batch = cases[start : start + BATCH_LINES]
        edits = _assess_edits(batch)
        for case in batch:
            row: list[float] = []
            if case.original:
                row += _line_counts(case, edits[case.original, case.output])
                if case.references:
                    row += sari.sari_counts(*case, legacy=legacy)
                    row += bleu.bleu_counts(case.output, case.references)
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
    if total.simplicity_lines:
        scores["simplicity"] = total.simplicity / total.simplicity_lines
    if total.lines:
        for name in ("compression", "splits", "copies", "deletions", "harmful_edits", "meaning"):
            scores[name] = getattr(total, name) / total.lines
    return scores


def _assess_edits(cases: Sequence[Case]) -> dict[Pair, _Edit]:
    """Take many lines at once, as the model is quicker so."""
    pairs = list(dict.fromkeys((case.original, case.output) for case in cases if case.original))
    texts = list(dict.fromkeys(text for pair in pairs for text in pair if text))
    levels = dict(zip(texts, line_levels(texts), strict=True))
    edits = {}
    for (original, output), harm in zip(pairs, find_harm(pairs), strict=True):
        level_change = simplicity = 0.0
        if output:
            level_change = levels[output] - levels[original]
            meaning, words = Meaning(harm.probability, {}), compare_simplicity(original, output)
            evidence = Evidence((), meaning, 0, words, levels[output], levels[original])
            simplicity = simplicity_score(evidence, harm.probability)
        edits[original, output] = _Edit(
            level_change, 1 - harm.probability, bool(harm.findings), simplicity
        )
    return edits


def _line_counts(case: Case, edit: _Edit) -> LineCounts:
    original, output, references = case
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
        level_change=edit.level_change,
        compression=len(output) / len(original),
        splits=not copied and after.sentences > max(before.sentences, 1),
        copies=copied,
        deletions=not output,
        harmful_edits=not copied and edit.is_harmful,
        meaning=edit.meaning,
        simplicity=0 if copied else edit.simplicity,
        simplicity_lines=bool(output),
    )


def _bare(text: str) -> str:
    return text.casefold().replace(" ", "")


def _grade(sentences: float, words: float, syllables: float) -> float:
    # The other formulas divide by the number of tokens, so it must not be left at zero.
    counts = Counts(round(sentences), round(words), tokens=round(words), syllables=round(syllables))
    return apply_formulas(counts).flesch_kincaid

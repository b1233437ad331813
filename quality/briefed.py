"""Examining answers in the light of their document's brief."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from Levenshtein import ratio

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.rewrites import one_line
from quality.checks.brief import check_brief, merged, with_names
from quality.checks.evidence import Evidence, examine
from quality.checks.garbage import check_garbage
from quality.checks.grammar import check_grammar
from quality.checks.simplicity import compare_simplicity
from readability.scoring import line_levels

Examine = Callable[[Sequence[tuple[str, str]]], list[Evidence]]


def examine_briefed(
    pairs: Sequence[tuple[str, str]], briefs: Sequence[Brief], run: Examine = examine
) -> list[Evidence]:
    """Meaning is judged with the parties' names put back, and wording as it was written."""
    written = [(one_line(original), one_line(answer)) for original, answer in pairs]
    named = [
        pair if brief == NO_BRIEF or check_garbage(*pair) else (pair[0], with_names(*pair, brief))
        for pair, brief in zip(written, briefs, strict=True)
    ]
    found = []
    for pair, read, brief, evidence in zip(written, named, briefs, run(named), strict=True):
        if read != pair:
            evidence = _as_written(evidence, *pair)
        if (own := check_brief(*pair, brief)) and not check_garbage(*pair):
            evidence = replace(evidence, findings=tuple(merged(own, list(evidence.findings))))
        found.append(evidence)
    return found


def _as_written(evidence: Evidence, original: str, answer: str) -> Evidence:
    findings = [finding for finding in evidence.findings if finding.check != "grammar"]
    slip = check_grammar(original, answer)
    simplicity = compare_simplicity(original, answer)
    return replace(
        evidence,
        findings=(*findings, slip) if slip else tuple(findings),
        level=line_levels([answer])[0],
        # Speaking to the reader is a simplification, even where nothing else changes.
        simplicity=simplicity._replace(has_easier_word=True),
        similarity=min(evidence.similarity, ratio(original, answer)),
    )

"""Word offers, splits and the default simplifier, on documents that they were not tuned on.

    python -m benchmarks.offers DATA_FOLDER words|splits|rules [--tuning]

Each prints its figures, and a sample to label. It uses no parser, as the default install has none.
With --tuning it reads the text that they were tuned on, whose figures are no evidence.
"""

import argparse
import os
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief, suggest_brief
from corpus_text.errors import InputError
from corpus_text.lines import PROSE_KINDS, TextLine
from corpus_text.reading import read_document
from corpus_text.rewrites import graded_lines
from corpus_text.words import count_words
from readability.advice import LONG_WORDS
from readability.scoring import score_lines
from simplify.sentences.suggestions import Construction, suggest
from simplify.systems.documents import simplify_document
from simplify.systems.loading import load_simplifier
from simplify.words.marking import mark
from simplify.words.substitutes import substitutes
from simplify.words.terms import with_defined_words
from simplify.words.vocabulary import default_vocabulary

HELD_OUT = (
    "everyday-documents/cfpb-adjustable*",
    "everyday-documents/cfpb-mortgage-closing-forms*",
    "everyday-documents/uscis-i9*",
    "everyday-documents/irs-8880*",
    "everyday-documents/federal-register*",
)
TUNING = (
    "everyday-documents/apache-license-2.0.txt",
    "everyday-documents/github-terms-of-service.md",
    "everyday-documents/consumer-demand-letter-sample.docx",
    "everyday-documents/ssa-cola.html",
    "everyday-documents/irs-1040v-2024.pdf",
    "everyday-documents/ssa-632*",
    "everyday-documents/irs-w4*",
    "everyday-documents/cfpb-checklist*",
    "everyday-documents/cfpb-monthly*",
    "everyday-documents/irs-3115*",
    "everyday-documents/petition-to-seal-eviction.pdf",
    "plainlanguage-gov/examples/notices/*-*.md",
    "plainlanguage-gov/examples/handbooks/*-*.md",
)
SIMPA, SIMPA_TUNING_LINES = "simpa/ss.original", 350
SAMPLE = 100


class Document(NamedTuple):
    name: str
    lines: list[TextLine]
    brief: Brief


def read_documents(data: Path, is_tuning: bool) -> Iterator[Document]:
    simpa = (data / SIMPA).read_text(encoding="utf-8").splitlines()
    part = simpa[:SIMPA_TUNING_LINES] if is_tuning else simpa[SIMPA_TUNING_LINES:]
    yield Document(SIMPA, list(map(TextLine, part)), NO_BRIEF)
    for pattern in TUNING if is_tuning else HELD_OUT:
        for path in sorted(data.glob(pattern)):
            try:
                lines = read_document(path.read_bytes(), path.name).lines
            except InputError as error:
                print(f"{path.name} is left out: {error}")
                continue
            yield Document(path.name, lines, suggest_brief([line.text for line in lines]))


def prose(documents: Iterable[Document]) -> list[tuple[str, Brief]]:
    found = ((line, brief) for _, lines, brief in documents for line in lines)
    return list({line.text: brief for line, brief in found if line.kind in PROSE_KINDS}.items())


def sample(items: list, size: int = SAMPLE) -> list:
    return random.Random(0).sample(items, min(size, len(items)))


def report_words(documents: Iterable[Document]) -> None:
    vocabulary, seconds, offered = default_vocabulary(), [], 0
    documents = [
        own._replace(brief=with_defined_words(own.brief, (line.text for line in own.lines)))
        for own in documents
    ]
    marks = [(t, brief, at) for t, brief in prose(documents) for at in mark(t, vocabulary)]
    for text, brief, (start, end) in ((t, b, (at.start, at.end)) for t, b, at in sample(marks)):
        started = time.process_time()
        found = substitutes(text, start, end, vocabulary, brief=brief)
        seconds.append(time.process_time() - started)
        first = found[0].text if found and found[0].is_likely else ""
        offered += bool(first)
        print(f"{text[max(start - 50, 0) : start]}[{text[start:end]} > {first}]{text[end:][:40]}")
    cuts = quantiles(seconds[1:], n=20)  # The first loads the models.
    print(f"{offered} of {len(seconds)} marked words get a likely offer")
    print(f"CPU seconds for a menu: median {cuts[9]:.3f}, 95th percentile {cuts[18]:.3f}")


def report_splits(documents: Iterable[Document]) -> None:
    long = [text for text, _ in prose(documents) if count_words(text) >= LONG_WORDS]
    steps = ([s for s in suggest(text) if s.construction != Construction.PASSIVE] for text in long)
    offered = [(text, found[0]) for text, found in zip(long, steps, strict=True) if found]
    for _, step in sample(offered):
        print(" | ".join(step.sentences))
    print(f"{len(offered)} of {len(long)} long sentences get a split or a list")


def report_rules(documents: Iterable[Document]) -> None:
    changed, gains = [], []
    for name, lines, brief in documents:
        rules = load_simplifier("rules", None, restricted=False, brief=brief)
        outputs = [text for text, _ in simplify_document("rules", rules, lines)]
        own = [(a.text, b) for a, b in zip(lines, outputs, strict=True) if a.text != b]
        after = [
            TextLine(text, line.kind, line.paragraph)
            for line, output in zip(lines, outputs, strict=True)
            for text in (graded_lines(output) if output != line.text else [output])
        ]
        old, new = score_lines(lines), score_lines(after)
        if old.level is None:  # Too little prose to grade.
            continue
        gain = [getattr(old, key) - getattr(new, key) for key in ("level", "flesch_kincaid")]
        print(f"{name:45}{len(own):4} of {len(lines):4} lines; {gain[0]:.2f} and {gain[1]:.2f}")
        changed += own
        gains += [gain] * (name != SIMPA)
    level, formula = map(fmean, zip(*gains, strict=True))
    print(f"The mean document loses {level:.2f} of level and {formula:.2f} of Flesch-Kincaid")
    for original, output in sample(changed):
        print(f"< {original}\n> {output}")


def main() -> None:
    reports = {"words": report_words, "splits": report_splits, "rules": report_rules}
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("report", choices=reports)
    arguments.add_argument("--tuning", action="store_true")
    options = arguments.parse_args()
    os.environ["CORPUS_PARSER"] = "no-parser"
    reports[options.report](read_documents(options.data, options.tuning))


if __name__ == "__main__":
    main()

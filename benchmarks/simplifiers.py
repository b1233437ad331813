"""SARI, meaning and grammar of each simplifier, and what the default does to everyday documents.

Training takes minutes. Give --models to keep the trained simplifiers for the next run.
"""

import random
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import argument_parser, everyday_documents
from corpus_text.errors import InputError
from corpus_text.lines import PROSE_KINDS, TextLine
from corpus_text.models.parser import has_parser
from corpus_text.reading import read_document
from corpus_text.sentences import split_sentences
from evaluation.scoring import measure, scores
from quality.checks.grammar import check_grammar
from readability.scoring import score_lines
from simplify.baselines import lexical
from simplify.baselines.grammar import is_sentence
from simplify.baselines.tree import parse
from simplify.baselines.word_alignment import align_words
from simplify.systems.catalogue import LLM, RULES, SYSTEMS
from simplify.systems.examples import Example, file_examples, usable_examples
from simplify.systems.folders import find_model
from simplify.systems.interface import silently, simplify_lines
from simplify.systems.learned import by_source
from simplify.systems.loading import load_simplifier
from simplify.systems.saved import save_model
from simplify.systems.trained import train
from simplify.words.ranker import fit_ranker
from simplify.words.target_rows import TargetRow, read_target_rows

TARGETS = {"phrase": 34.63, "tree": 34.63, "combined": 40.2}
TUNING_STEP = 7  # Every seventh line of ASSET validation is held out for tuning.
FOLDS = 10
LEAST_PROSE_SHARE = 0.5  # Of a prose document's text, in sentences and list items


def parallel(folder: Path, stem: str) -> list[Example]:
    simplified = sorted(folder.glob(f"{stem}.simp.*"))
    return file_examples([str(path) for path in (folder / f"{stem}.orig", *simplified)])


def read_sets(data: Path, tuning: bool) -> tuple[list[Example], list[Example]]:
    """Return the pairs to train on and those to score on."""
    asset = parallel(data / "asset", "asset.valid")
    turk = parallel(data / "turkcorpus", "tune.truecase.detok")
    names = ("ss.original", "ss.ls-simplified", "ss.simplified")
    training = asset + turk + file_examples([str(data / "simpa" / name) for name in names])
    if not tuning:
        return training, parallel(data / "asset", "asset.test")
    # The two sets have the same sentences in the same order, but punctuate some differently.
    held_out = {e.original for pairs in (asset, turk) for e in pairs[:2000:TUNING_STEP]}
    return (
        [example for example in training if example.original not in held_out],
        [example for example in asset if example.original in held_out],
    )


def broken_share(originals: list[str], outputs: list[str]) -> float:
    """Count new slips of grammar, and new pieces that the parser does not take for sentences."""

    def fragments(text: str) -> int:
        return (
            sum(not is_sentence(doc) for doc in parse(split_sentences(text))) if has_parser() else 0
        )

    return sum(
        bool(check_grammar(original, output)) or fragments(output) > fragments(original)
        for original, output in zip(originals, outputs, strict=True)
        if original != output
    ) / len(originals)


def report_system(system: str, folder: Path, scored: list[Example], show: int) -> None:
    references: dict[str, list[str]] = {}
    for example in scored:
        references.setdefault(example.original, []).append(example.simplified)
    originals = list(references)
    simplifier = load_simplifier(system, find_model(folder, system), restricted=False)
    checked, unchecked = map(list, zip(*simplify_lines(simplifier, originals), strict=True))
    for stage, outputs in (("before checks", unchecked), ("after checks", checked)):
        found = scores(measure(originals, outputs, list(references.values())))
        target = (
            f" (target {TARGETS[system]})" if system in TARGETS and outputs is unchecked else ""
        )
        print(
            f"{system:<9}{stage:<14} SARI {found['sari']:.2f}{target}, "
            f"meaning {found['meaning']:.2f}, broken {broken_share(originals, outputs):.1%}, "
            f"harmful {found['harmful_edits']:.1%}, copied {found['copies']:.0%}",
            flush=True,
        )
    show_sample(list(zip(originals, unchecked, strict=True)), show)


def show_sample(pairs: list[tuple[str, str]], size: int) -> None:
    changed = [(before, after) for before, after in pairs if before != after]
    for before, after in random.Random(0).sample(changed, min(size, len(changed))):
        print(f"  - {before}\n  + {after}")


def report_ranker(training: list[Example], rows: list[TargetRow]) -> None:
    rules = lexical.word_rules(align_words(usable_examples(training), silently))
    table = by_source(rules, "word")
    examples = [(lexical.ranking_features(row.target, table), row.votes) for row in rows]
    counts: Counter[str] = Counter()
    for fold in range(FOLDS):
        ranker = fit_ranker([one for i, one in enumerate(examples) if i % FOLDS != fold])
        for candidates, votes in examples[fold::FOLDS]:
            for best, _ in ranker.rank(candidates)[:1]:
                counts.update(changed=1, right=best in votes)
    print(
        f"Ranker, {FOLDS} folds of LexMTurk: changes {counts['changed'] / len(rows):.0%} of words "
        f"(Kauchak: 86%), {counts['right'] / counts['changed']:.0%} of them rightly (76%)"
    )


def report_documents(data: Path, show: int) -> None:
    print("Reading level under the default (target: lower for every prose document)")
    simplifier = load_simplifier(RULES, None, restricted=False)
    pairs = []
    for path in everyday_documents(data):
        try:
            lines = read_document(path.read_bytes(), path.name).lines
        except InputError:
            print(f"  {path.name:<42}cannot be read")
            continue
        prose = [line.text if line.kind in PROSE_KINDS else "" for line in lines]
        outputs = [output.text for output in simplify_lines(simplifier, prose)]
        pairs += zip(prose, outputs, strict=True)
        after = [
            TextLine(text, line.kind, line.paragraph)
            for line, output in zip(lines, outputs, strict=True)
            for text in (split_sentences(output) if output not in ("", line.text) else [line.text])
        ]
        share = sum(map(len, prose)) / sum(len(line.text) for line in lines)
        print(
            f"  {path.name:<42}{'prose' if share >= LEAST_PROSE_SHARE else 'form':<6}"
            f"{score_lines(lines).level:6.2f} to {score_lines(after).level:5.2f}, "
            f"{sum(map(str.__ne__, prose, outputs))} of {len(lines)} lines changed",
            flush=True,
        )
    show_sample(list(dict.fromkeys(pairs)), show)


def main() -> None:
    runnable = [
        name
        for name, system in SYSTEMS.items()
        if name != LLM and (has_parser() or not system.needs_parser)
    ]
    parts = [*runnable, "ranker", "documents"]
    parser = argument_parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--tuning", action="store_true", help="score on held-out training pairs")
    parser.add_argument("--models", type=Path, help="a folder in which to keep the models")
    parser.add_argument("--show", type=int, default=0, help="print this many changed lines of each")
    options = parser.parse_args()

    training, scored = read_sets(options.data, options.tuning)
    path = options.data / "lexmturk" / "lex.mturk.txt"
    answers = read_target_rows(path.read_bytes(), path.name)
    with TemporaryDirectory() as scratch:
        folder = (options.models or Path(scratch)) / ("tuning" if options.tuning else "test")
        for system in filter(options.only.__contains__, runnable):
            if SYSTEMS[system].learns and not find_model(folder, system):
                started = time.process_time()
                save_model(train(system, training, answers), folder, system)
                print(f"{system:<9}trained in {time.process_time() - started:.0f} CPU seconds")
            report_system(system, folder, scored, options.show)
    if "ranker" in options.only:
        report_ranker(training, answers)
    if "documents" in options.only:
        report_documents(options.data, options.show)


if __name__ == "__main__":
    main()

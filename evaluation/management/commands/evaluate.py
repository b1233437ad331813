"""`corpus evaluate`: score a system on plain files."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from corpus_text.errors import InputError
from corpus_text.files import decode, raw_lines, read_file
from corpus_text.normalise import clean
from evaluation.d_sari import D_METRICS, by_document
from evaluation.metrics import METRICS
from evaluation.parallel_files import read_originals, read_parallel
from evaluation.scoring import (
    compare,
    compare_documents,
    document_scores,
    hold_out_references,
    measure,
    report,
)
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Score a system's outputs against references. Every file has one line per original."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--originals", required=True, metavar="FILE")
        scored = parser.add_mutually_exclusive_group(required=True)
        scored.add_argument("--outputs", metavar="FILE")
        scored.add_argument(
            "--leave-one-out",
            action="store_true",
            help="Score the references against each other instead.",
        )
        parser.add_argument(
            "--references",
            required=True,
            nargs="+",
            action="extend",
            metavar="FILE",
            help="A blank line is no reference.",
        )
        parser.add_argument(
            "--documents",
            metavar="FILE",
            help="Each line's document, for D-SARI. An export's .index file will do. "
            "By default, each line is a document.",
        )
        parser.add_argument(
            "--compare", metavar="FILE", help="A second system's outputs, for a paired test."
        )
        parser.add_argument(
            "--legacy",
            action="store_true",
            help="The SARI of older papers, for text that is tokenised and in lower case.",
        )
        parser.add_argument("--json", action="store_true", help="Print one JSON object.")
        self.add_quick_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        originals = read_originals(read_file(options["originals"]), options["originals"])

        def read(path: str) -> list[str]:
            return read_parallel(read_file(path), path, originals)

        references = [list(line) for line in zip(*map(read, options["references"]), strict=True)]
        names = _document_names(options["documents"], originals)
        others = read(options["compare"]) if options["compare"] else None
        if options["leave_one_out"]:
            outputs, references = hold_out_references(references)
            # A line with no reference to give up is skipped, and not counted as deleted.
            originals = [
                text if held else "" for text, held in zip(originals, outputs, strict=True)
            ]
        else:
            outputs = read(options["outputs"])
        if not any(map(any, references)):
            needed = "two references" if options["leave_one_out"] else "a reference"
            raise InputError(
                f"No line has {needed} in {', '.join(options['references'])}. "
                "Give files with a simplification of each original on its line."
            )

        statistics = measure(originals, outputs, references, legacy=options["legacy"])
        result = report(statistics)
        whole = by_document(names, originals, outputs, references)
        scores, intervals = document_scores(whole)
        result |= scores | {"documents": len(whole), "intervals": result["intervals"] | intervals}
        if others is not None:
            rival = measure(originals, others, references, legacy=options["legacy"])
            differences = compare(statistics, rival)
            differences |= compare_documents(
                whole, by_document(names, originals, others, references)
            )
            result["comparison"] = {name: each._asdict() for name, each in differences.items()}
        if missing := result["lines_without_references"]:
            self.stderr.write(f"Lines with no reference, left out of SARI and BLEU: {missing:,}.")
        self.stdout.write(json.dumps(result) if options["json"] else "\n".join(_table(result)))


def _document_names(path: str | None, originals: list[str]) -> list[str]:
    if not path:
        return [str(number) for number in range(len(originals))]
    rows = raw_lines(decode(read_file(path), path), path)
    names = [clean(row.partition("\t")[0]) for row in rows]
    if any(names[len(originals) :]) or len(names) < len(originals):
        raise InputError(
            f"{path} has {len(names):,} lines, but the originals have {len(originals):,}. "
            "Name the document of each line."
        )
    for number, (original, name) in enumerate(zip(originals, names, strict=False), 1):
        if original and not name:
            raise InputError(f"{path}, line {number} is empty. Name that line's document.")
    return names[: len(originals)]


def _table(result: dict[str, Any]) -> Iterator[str]:
    comparison = result.get("comparison", {})
    heading = f"{'Metric':<26}{'Score':>8}{'95% interval':>21}"
    yield heading + (f"{'Difference':>12}{'p':>8}" if comparison else "")
    for name, title in (METRICS | D_METRICS).items():
        row = f"{title:<26}"
        if result[name] is None:
            yield f"{row}{'-':>8}"
            continue
        interval = " to ".join(f"{end:.3f}" for end in result["intervals"].get(name, ()))
        row += f"{result[name]:>8.3f}{interval or '-':>21}"
        if name in comparison:
            row += f"{comparison[name]['difference']:>+12.3f}{comparison[name]['p_value']:>8.3f}"
        yield row
    yield f"\nLines: {result['lines']:,}\nDocuments: {result['documents']:,}"
    yield f"Signature: {result['signature']}"

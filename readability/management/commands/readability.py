import json
from argparse import ArgumentParser
from dataclasses import asdict
from heapq import nlargest
from typing import Any

from corpus_text.english import require_english
from corpus_text.errors import InputError
from corpus_text.files import read_file
from corpus_text.lines import TextLine
from corpus_text.reading import read_document
from readability.advice import advice_on
from readability.prose import prose_of
from readability.scoring import MEASURES, MIN_GRADED_WORDS, Scores, assess, cefr_band, signature
from web.commands import CorpusCommand

HARDEST_LINES = 3


class Command(CorpusCommand):
    help = "Print the readability scores of files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--lines", action="store_true", help="the files already have one sentence per line"
        )
        parser.add_argument("--json", action="store_true", help="print a JSON object per file")
        parser.add_argument(
            "--per-line",
            action="store_true",
            help="add each line's difficulty, CEFR band and advice",
        )

    def handle(self, *, files: list[str], **options: Any) -> None:
        refusals = []
        for name in files:
            try:
                reading = read_document(read_file(name), name, one_per_line=options["lines"])
                require_english([line.text for line in reading.lines], name)
            except InputError as error:
                refusals.append(str(error))  # One bad file must not hide the others' scores.
                continue
            self.warn_of(reading, name)
            scores, levels = assess(reading.lines)
            rows = _line_rows(reading.lines, levels) if options["per_line"] else []
            if options["json"]:
                self.stdout.write(_as_json(name, scores, rows))
            else:
                self.stdout.write(_as_table(name, scores, rows, _hardest(reading.lines, levels)))
        if refusals:
            raise InputError("\n".join(refusals))


def _line_rows(lines: list[TextLine], levels: list[float | None]) -> list[dict[str, Any]]:
    described = zip(lines, levels, prose_of(lines), strict=True)
    return [
        {
            "number": number,
            "text": line.text,
            "kind": line.kind,
            "graded": prose is not None,
            "level": level,
            "cefr": level and cefr_band(level),
            "advice": advice_on(line.text) if level is not None else [],
        }
        for number, (line, level, prose) in enumerate(described, 1)
    ]


def _hardest(lines: list[TextLine], levels: list[float | None]) -> list[str]:
    """Describe those of the hardest few lines of prose on which there is advice."""
    described = enumerate(zip(levels, prose_of(lines), strict=True))
    graded = [(level, at) for at, (level, prose) in described if prose and level is not None]
    table = []
    for _, at in nlargest(HARDEST_LINES, graded):
        if advice := advice_on(lines[at].text):
            table += [f"    Line {at + 1}: {lines[at].text}", *(f"      {note}" for note in advice)]
    return ["\n  Hardest lines (--per-line shows all)", *table] if table else []


def _as_json(name: str, scores: Scores, rows: list[dict[str, Any]]) -> str:
    result = {"file": name, **asdict(scores), "signature": signature()}
    return json.dumps(result | {"lines": rows} if rows else result)


def _as_table(name: str, scores: Scores, rows: list[dict[str, Any]], hardest: list[str]) -> str:
    table = [name]
    for key, measure in MEASURES.items():
        if (value := getattr(scores, key)) is not None:
            shown = f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
            table.append(f"  {measure.title:<28}{shown:>10}")
    if scores.too_short:
        table.append(
            f"  Too short to grade: a grade needs {MIN_GRADED_WORDS} words of prose, and it "
            f"has {scores.graded_words}."
        )
    elif left_out := scores.sentences - scores.graded_sentences:
        table.append(f"  Lines left out of the grades, as not prose or not English: {left_out:,}")
    table.append(f"  Signature: {signature()}")
    if rows:
        table.append("\n    Line  Level  CEFR  Text")
        for row in rows:
            grade = (
                "{level:>7.1f}  {cefr:<6}".format_map(row) if row["level"] else "  Not English  "
            )
            table.append(f"{row['number']:>8}{grade}{row['text']}")
            table += [f"{'':25}{note}" for note in row["advice"]]
    else:
        table += hardest
    return "\n".join(table) + "\n\n"

"""`corpus check_answers TABLE`: judge a table of answers, with no database."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpus_text.briefs import clean_brief
from corpus_text.english import require_english
from corpus_text.files import read_file
from corpus_text.spreadsheet import csv_lines
from corpus_text.tables import read_table
from quality.checks.answer_rows import OPTIONAL, REQUIRED, Group, group_rows
from quality.judging import Judgement, Rules, judge, signature
from web.commands import CorpusCommand

GROUPS_AT_ONCE = 25


class Command(CorpusCommand):
    help = "Print a table of answers as CSV, with the verdict, findings, meaning and rank of each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "table",
            type=Path,
            help="CSV, TSV or workbook with the columns original and answer, and perhaps worker, "
            "confidence (1 to 5) and seconds. Rows with one original are peers.",
        )
        parser.add_argument(
            "--explain", action="store_true", help="Add a column with each finding's message."
        )
        parser.add_argument(
            "--best", action="store_true", help="Print only each original's best accepted answer."
        )
        parser.add_argument(
            "--target-level",
            type=float,
            default=0,
            metavar="GRADE",
            help="Rank for readers at this US grade. By default, the simpler the better.",
        )
        parser.add_argument("--reader", default="", help="Who “you” is, such as “the tenant”.")
        parser.add_argument("--sender", default="", help="Who “we” is.")
        parser.add_argument(
            "--keep", action="append", default=[], metavar="TERM", help="A term to keep. Repeat it."
        )
        self.add_quick_argument(parser)

    def handle(self, *args: Any, table: Path, explain: bool, **options: Any) -> None:
        brief = clean_brief(options["reader"], options["sender"], options["keep"])
        answers = read_table(read_file(table), str(table), REQUIRED, OPTIONAL)
        groups = group_rows(answers.rows, str(table))
        require_english([group.original for group in groups], str(table))
        rules, judged = Rules(target_level=options["target_level"]), []
        with tqdm(total=len(answers.rows), unit="answer", delay=2, disable=None) as progress:
            for start in range(0, len(groups), GROUPS_AT_ONCE):
                batch = [(g.original, g.attempts) for g in groups[start : start + GROUPS_AT_ONCE]]
                judged += judge(batch, rules, brief)
                progress.update(sum(len(attempts) for _, attempts in batch))
        results = {
            number: [
                judgement.verdict,
                " ".join(finding.check for finding in judgement.findings),
                f"{judgement.meaning:.4f}",
                f"{judgement.rank:.4f}",
                " ".join(finding.message for finding in judgement.findings),
            ]
            for group, judgements in zip(groups, judged, strict=True)
            for number, judgement in zip(group.numbers, judgements, strict=True)
        }
        shown = set(_best_rows(groups, judged)) if options["best"] else results
        added = ["verdict", "findings", "meaning", "rank", *(["messages"] if explain else [])]
        # A table that was checked before gets fresh results, not a second set.
        kept = [place for place, column in enumerate(answers.columns) if column not in added]
        rows = (
            [*(row.typed[place] for place in kept), *results[row.number][: len(added)]]
            for row in answers.rows
            if row.number in shown
        )
        for line in csv_lines([*(answers.headers[place] for place in kept), *added], rows):
            self.stdout.write(line, ending="")
        self.stderr.write(f"Answers checked: {len(results):,} ({signature()}).", str)


def _best_rows(groups: list[Group], judged: list[list[Judgement]]) -> Iterator[int]:
    """The earliest row wins a tie."""
    for group, judgements in zip(groups, judged, strict=True):
        rows = zip(group.numbers, judgements, strict=True)
        if ranks := {number: j.rank for number, j in rows if j.verdict == "accepted"}:
            yield max(ranks, key=ranks.__getitem__)

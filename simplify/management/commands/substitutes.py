from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from tqdm import tqdm

from corpus_text.english import is_foreign, require_english
from corpus_text.errors import ModelUnavailable
from corpus_text.files import read_file
from corpus_text.models.store import fetch_default_models, problem, rules_alone
from simplify.words.substitutes import substitutes
from simplify.words.target_rows import TargetRow, read_target_rows
from simplify.words.vocabulary import Vocabulary, default_vocabulary, read_vocabulary
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "For each row of sentence and word, print those two and up to ten simpler words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", metavar="TSV", help="rows of sentence and word")
        lists = parser.add_mutually_exclusive_group()
        lists.add_argument(
            "--vocabulary", metavar="F", help="offer only words on this list: text, CSV or workbook"
        )
        lists.add_argument(
            "--common-words", action="store_true", help="offer only words on the default list"
        )
        parser.add_argument(
            "--likely",
            action="store_true",
            help="print only the words that the editor offers as likely; the others need a reader",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        rows = read_target_rows(read_file(options["table"]), options["table"])
        require_english([row.target.sentence for row in rows], options["table"])
        vocabulary = default_vocabulary() if options["common_words"] else None
        if path := options["vocabulary"]:
            vocabulary = read_vocabulary(read_file(path), path)
        try:
            fetch_default_models()
        except ModelUnavailable as error:
            self.stderr.write(f"{error} Meanwhile these words are checked less well.")
        with rules_alone() if problem() else nullcontext():
            for row in tqdm(rows, unit="word", delay=2, disable=None):
                found = self.words_for(row, vocabulary, options["likely"])
                self.stdout.write("\t".join([row.target.sentence, row.word, *found]))

    def words_for(self, row: TargetRow, vocabulary: Vocabulary | None, likely: bool) -> list[str]:
        target = row.unquoted
        if is_foreign(target.sentence):
            self.stderr.write(f"The sentence with “{row.word}” is not English.")
            return []
        span = target.sentence, target.start, target.end
        found = substitutes(*span, vocabulary, whole_phrases=False)
        return [substitute.text for substitute in found if substitute.is_likely or not likely]

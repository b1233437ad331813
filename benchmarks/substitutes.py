"""Accuracy of word suggestions: with the masked model if it is installed, and otherwise without."""

import time
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean

from benchmarks.data import argument_parser, lines_of
from corpus_text.files import read_file
from corpus_text.words import STOP_WORDS, WORD
from simplify.words.candidates import Target, candidate_features
from simplify.words.marking import mark
from simplify.words.masked_model import has_masked_model
from simplify.words.ranker import fit_ranker
from simplify.words.substitutes import Substitute, best_substitutes, substitutes
from simplify.words.target_rows import TargetRow, read_target_rows
from simplify.words.vocabulary import default_vocabulary

FOLDS = 5
SIMPA_WORDS = 150

Outcome = tuple[TargetRow, list[Substitute]]


def cross_validate(rows: list[TargetRow], use_model: bool) -> tuple[list[Outcome], list[Outcome]]:
    """Return suggestions with no list and under Lee's protocol. No word is in two folds."""
    vocabulary = default_vocabulary()
    features = [
        candidate_features(row.target, row.target.predictions() if use_model else None)
        for row in rows
    ]
    order = {word: i for i, word in enumerate(sorted({row.target.text for row in rows}))}
    examples = list(zip(rows, features, strict=True))
    unlisted, listed = [], []
    for fold in range(FOLDS):
        held_out = {word for word, position in order.items() if position % FOLDS == fold}
        ranker = fit_ranker(
            [(found, row.votes) for row, found in examples if row.target.text not in held_out]
        )
        for row, found in examples:
            if row.target.text in held_out:
                unlisted.append((row, best_substitutes(row.target, found, ranker)))
                if row.word not in vocabulary and any(word in vocabulary for word in row.votes):
                    listed.append((row, best_substitutes(row.target, found, ranker, vocabulary)))
    return unlisted, listed


def right_within(outcomes: Sequence[Outcome], count: int) -> float:
    """A word with no suggestion counts as wrong."""
    return mean(any(s.text.lower() in row.votes for s in found[:count]) for row, found in outcomes)


def simpa_rows(folder: Path) -> list[TargetRow]:
    """Return distinct words that a volunteer replaced with one other word."""
    originals, rewrites = lines_of(folder / "ss.original"), lines_of(folder / "ss.ls-simplified")
    rows: dict[str, TargetRow] = {}
    for original, rewrite in zip(originals, rewrites, strict=True):
        tokens, written = list(WORD.finditer(original)), WORD.findall(rewrite)
        changes = SequenceMatcher(None, [token[0] for token in tokens], written).get_opcodes()
        for kind, start, end, new_start, new_end in changes:
            if kind == "replace" and end - start == new_end - new_start == 1:
                token, answer = tokens[start], written[new_start].lower()
                if token[0].islower() and token[0] not in STOP_WORDS and token[0] != answer:
                    row = TargetRow(token[0], Target(original, *token.span()), Counter([answer]))
                    rows.setdefault(token[0], row)
    return list(rows.values())[:SIMPA_WORDS]


def report(name: str, figure: float, target: str = "") -> None:
    print(f"  {name:<52}{figure:6.1%}  {target}")


def measure(lexmturk: list[TargetRow], simpa: list[TargetRow], use_model: bool) -> None:
    print("Ranking with RoBERTa" if use_model else "Ranking with no model")
    unlisted, listed = cross_validate(lexmturk, use_model)
    first, ten = ("at least 62%", "at least 88%") if use_model else ("above 31%", "above 57%")
    report(f"LexMTurk, Lee's protocol ({len(listed)} words): first", right_within(listed, 1), first)
    report("LexMTurk, Lee's protocol: top ten", right_within(listed, 10), ten)
    answered = [outcome for outcome in unlisted if outcome[1]]
    first, share = ("at least 76%", "at least 86%") if use_model else ("", "")
    report("LexMTurk, no list: first, of those answered", right_within(answered, 1), first)
    report("LexMTurk, no list: coverage", len(answered) / len(unlisted), share)
    report("LexMTurk, no list: top ten", right_within(unlisted, 10))
    outcomes = []
    for row in simpa:
        sentence, start, end = row.target.sentence, row.target.start, row.target.end
        found = substitutes(sentence, start, end, use_model=use_model, whole_phrases=False)
        outcomes.append((row, found))
    report(f"SimPA, one writer's choice ({len(simpa)} words): first", right_within(outcomes, 1))
    report("SimPA, one writer's choice: top ten", right_within(outcomes, 10))


def measure_offers(rows: list[TargetRow]) -> None:
    """The shipped ranker was fitted to these words. The chance that a word is usable was not."""
    outcomes = []
    for row in rows:
        target = row.unquoted
        span = target.sentence, target.start, target.end
        outcomes.append((row, substitutes(*span, whole_phrases=False)))
    answered = [outcome for outcome in outcomes if outcome[1]]
    likely = [outcome for outcome in answered if outcome[1][0].is_likely]
    print(f"What `corpus substitutes` prints for {len(rows)} words of LexMTurk")
    report("Coverage", len(answered) / len(rows))
    report("First, of those answered", right_within(answered, 1))
    report("Top ten", right_within(outcomes, 10))
    report("Coverage by a likely word", len(likely) / len(rows))
    report("First, of those with a likely word", right_within(likely, 1))


def main(data: Path) -> None:
    path = data / "lexmturk" / "lex.mturk.txt"
    lexmturk, simpa = read_target_rows(read_file(path), path.name), simpa_rows(data / "simpa")
    measure(lexmturk, simpa, use_model=has_masked_model())
    measure_offers(lexmturk[::2])
    started = time.process_time()
    for row in lexmturk:
        mark(row.target.sentence, default_vocabulary(), 0.5)
    print(
        f"Marking: {1000 * (time.process_time() - started) / len(lexmturk):.1f} CPU ms a sentence"
    )


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)

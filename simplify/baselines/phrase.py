"""Decodes with a phrase table and a language model: a beam search from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from simplify.baselines.language_model import EDGE, ORDER, LanguageModel
from simplify.baselines.phrase_deletions import deletions
from simplify.baselines.phrase_table import MAX_SOURCE
from simplify.baselines.rewordings import bound_particle, suits_tense, wording
from simplify.baselines.tokens import Token, rewrite, spans, tokenise
from simplify.sentences.suggestions import split_plainly
from simplify.systems.learned import Learned, by_source
from simplify.words.edits import Edit
from simplify.words.safe import safe_edits

BEAM = 8
_LISTED_PROBABILITY = 0.3  # Given to the editor's safe edits, which fill the table's gaps.


class Weights(NamedTuple):
    """Copying is the likeliest fate of nearly every phrase, so a change is scored against a par."""

    rewording_par: float
    deletion_par: float
    per_deleted_token: float
    language: float

    def score(self, probability: float, length: int, is_deletion: bool) -> float:
        if is_deletion:
            return log(probability / self.deletion_par) + self.per_deleted_token * length
        return log(probability / self.rewording_par)


# Tuned on held-out training pairs
BOLD = Weights(rewording_par=0.015, deletion_par=0.02, per_deleted_token=0.3, language=0.1)
CAUTIOUS = Weights(rewording_par=0.0412, deletion_par=0.0824, per_deleted_token=0, language=0.25)


class Option(NamedTuple):
    end: int
    symbols: list[str]
    score: float
    edit: Edit | None


class Hypothesis(NamedTuple):
    score: float
    edits: tuple[Edit, ...]


class Phrase:
    def __init__(self, learned: Learned) -> None:
        self.phrases = by_source(learned.rules, "phrase")
        self.deletions = by_source(learned.rules, "pattern")
        self.language = LanguageModel(learned.parameters["ngrams"])

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        return [
            [rewrite(line, self.edits(line, weights)) for weights in (BOLD, CAUTIOUS)]
            for line in (" ".join(split_plainly(whole)) for whole in lines)
        ]

    def edits(self, line: str, weights: Weights) -> tuple[Edit, ...]:
        options = self._options(line, weights)
        # Hypotheses that cover the same tokens and end alike are merged, keeping the better.
        stacks: dict[int, dict[tuple[tuple[str, ...], bool], Hypothesis]] = defaultdict(dict)
        stacks[0][(EDGE,), False] = Hypothesis(0, ())
        for start, choices in enumerate(options):
            best = nlargest(BEAM, stacks.pop(start).items(), key=lambda item: item[1].score)
            for (history, just_changed), (score, edits) in best:
                # Each rule was seen between copied words, so two changes may not touch.
                for end, symbols, gain, edit in choices[:1] if just_changed else choices:
                    total = score + gain + weights.language * self.language.fit(history, symbols)
                    ending = ((*history, *symbols)[1 - ORDER :], edit is not None)
                    if ending not in stacks[end] or total > stacks[end][ending].score:
                        stacks[end][ending] = Hypothesis(total, (*edits, edit) if edit else edits)
        return max(stacks[len(options)].values(), key=lambda last: last.score).edits

    def _options(self, line: str, weights: Weights) -> list[list[Option]]:
        """Return the ways to go on from each token. The first is to copy it."""
        tokens = tokenise(line)
        options = [
            [Option(index + 1, [symbol], 0, None)]
            for index, symbol in enumerate(self.language.symbols(tokens))
        ]
        for start, end, target, probability in self._changes(line, tokens):
            symbols = [self.language.symbol(word) for word in target.lower().split()]
            score = weights.score(probability, end - start, is_deletion=not target)
            edit = Edit(tokens[start].start, tokens[end - 1].end, target)
            options[start].append(Option(end, symbols, score, edit))
        return options

    def _changes(self, line: str, tokens: list[Token]) -> Iterator[tuple[int, int, str, float]]:
        for start, end, patterns in deletions(tokens):
            if known := next(filter(self.deletions.__contains__, patterns), None):
                yield start, end, "", self.deletions[known][0].probability
        listed = {(edit.start, edit.end): edit.replacement for edit in safe_edits(line)}
        for start, end in spans(len(tokens), MAX_SOURCE):
            if target := listed.get((tokens[start].start, tokens[end - 1].end)):
                yield start, end, target, _LISTED_PROBABILITY
            if any(token.is_fixed for token in tokens[start:end]) or bound_particle(tokens, end):
                continue
            for rule in self.phrases.get(wording(tokens[start:end]), []):
                if suits_tense(tokens, end, rule.target):
                    yield start, end, rule.target, rule.probability

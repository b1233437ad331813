"""Decodes with a phrase table and a language model: a beam search from left to right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import log
from typing import NamedTuple

from simplify.systems.language_model import EDGE, ORDER, LanguageModel
from simplify.systems.learned import Learned, by_source
from simplify.systems.phrase_deletions import deletions
from simplify.systems.phrase_table import MAX_SOURCE
from simplify.systems.rewordings import bound_particle, suits_tense, wording
from simplify.systems.tokens import Token, rewrite, spans, tokenise
from simplify.words.edits import Edit
from simplify.words.safe import safe_edits

BEAM = 8
# Copying is the likeliest fate of nearly every phrase, so a change is scored against these
# probabilities instead. They and the weight are tuned on held-out training pairs.
REWORDING_PAR = 0.025
DELETION_PAR = 0.05
LANGUAGE_WEIGHT = 0.25
_LISTED_PROBABILITY = 0.3  # Given to the editor's safe edits, which fill the table's gaps.
_CAUTION = 0.5  # Taken from each change's score, for a second draft.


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
        drafts = []
        for line in lines:
            options = self._options(line)
            drafts.append([rewrite(line, self._decode(options, cost)) for cost in (0, _CAUTION)])
        return drafts

    def sure_edits(self, line: str) -> tuple[Edit, ...]:
        return self._decode(self._options(line), _CAUTION)

    def _options(self, line: str) -> list[list[Option]]:
        """Return the ways to go on from each token. The first is to copy it."""
        tokens = tokenise(line)
        options = [
            [Option(index + 1, [symbol], 0, None)]
            for index, symbol in enumerate(self.language.symbols(tokens))
        ]
        for start, end, target, odds in self._changes(line, tokens):
            symbols = [self.language.symbol(word) for word in target.lower().split()]
            edit = Edit(tokens[start].start, tokens[end - 1].end, target)
            options[start].append(Option(end, symbols, log(odds), edit))
        return options

    def _changes(self, line: str, tokens: list[Token]) -> Iterator[tuple[int, int, str, float]]:
        for start, end, patterns in deletions(tokens):
            if known := next(filter(self.deletions.__contains__, patterns), None):
                yield start, end, "", self.deletions[known][0].probability / DELETION_PAR
        listed = {(edit.start, edit.end): edit.replacement for edit in safe_edits(line)}
        for start, end in spans(len(tokens), MAX_SOURCE):
            if target := listed.get((tokens[start].start, tokens[end - 1].end)):
                yield start, end, target, _LISTED_PROBABILITY / REWORDING_PAR
            if any(token.is_fixed for token in tokens[start:end]):
                continue
            if not bound_particle(tokens, end):
                for rule in self.phrases.get(wording(tokens[start:end]), []):
                    if suits_tense(tokens, end, rule.target):
                        yield start, end, rule.target, rule.probability / REWORDING_PAR

    def _decode(self, options: list[list[Option]], cost: float) -> tuple[Edit, ...]:
        # Hypotheses that cover the same tokens and end alike are merged, keeping the better.
        stacks: dict[int, dict[tuple[str, ...], Hypothesis]] = defaultdict(dict)
        stacks[0][EDGE,] = Hypothesis(0, ())
        for start, choices in enumerate(options):
            for history, (score, edits) in nlargest(
                BEAM, stacks.pop(start).items(), key=lambda item: item[1].score
            ):
                # Each rule was seen between copied words, so two changes may not touch.
                just_changed = history[-1] == ""
                context = history[:-1] if just_changed else history
                for option in choices[:1] if just_changed else choices:
                    total = score + LANGUAGE_WEIGHT * self.language.fit(context, option.symbols)
                    ending = (*context, *option.symbols)[1 - ORDER :]
                    new = Hypothesis(total, edits)
                    if option.edit:
                        ending += ("",)
                        new = Hypothesis(total + option.score - cost, (*edits, option.edit))
                    rival = stacks[option.end].get(ending)
                    if rival is None or new.score > rival.score:
                        stacks[option.end][ending] = new
        return max(stacks[len(options)].values(), key=lambda last: last.score).edits

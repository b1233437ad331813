"""Replaces one word at a time (Horn, Manduca and Kauchak 2014).

Rules from aligned words join the editor's candidates. A ranker, learned from people's simpler-word
answers, orders them. A classifier, learned from the pairs, decides whether to replace at all.
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import Any, NamedTuple

from corpus_text.forms import lemmas
from corpus_text.frequency import zipf
from readability.word_difficulty import word_difficulty
from simplify.baselines import classifier
from simplify.baselines.language_model import LanguageModel, count_ngrams, word_class
from simplify.baselines.rewordings import (
    bound_particle,
    can_reword,
    is_content,
    is_credible,
    suits_tense,
    tags,
)
from simplify.baselines.tally import Tally
from simplify.baselines.tokens import Token, overlap, rewrite, tokenise
from simplify.baselines.word_alignment import Aligned, by_original
from simplify.systems.interface import Progress
from simplify.systems.learned import Learned, Rule, by_source
from simplify.words.candidates import Features, Target, candidate_features
from simplify.words.edits import Edit
from simplify.words.ranker import DEFAULT, Ranker, fit_ranker, shipped_ranker
from simplify.words.safe import safe_edits
from simplify.words.target_rows import TargetRow

LEAST_PROBABILITY = 0.03  # That an editor would make this very replacement
_COMMON_ZIPF = 5.2  # A word more frequent than this is replaced only by a learned rule.
_SHORTLIST = 3
_LEAST_SAME_PART = 0.1
_MAX_TRIAL_ORIGINALS = 800
_LEAST_TRIAL_ORIGINALS = 50  # With fewer, a rule's own probability is the better guide.


class Choice(NamedTuple):
    position: int  # Of the token
    text: str
    features: Features


def word_rules(pairs: Sequence[Aligned]) -> list[Rule]:
    """Aligned words that differ, share a part of speech and are not stop words."""
    tally = Tally("word")
    for pair in pairs:
        for index, token in enumerate(pair.source):
            if is_content(token.text) and not token.is_fixed:
                tally.met[token.text] += pair.weight
                new = pair.substitute(index)
                if new and is_content(new.text) and can_reword([token], [new]):
                    tally.seen[token.text, new.text].append(pair)
    return list(filter(is_credible, tally.rules()))


def _frame(tokens: list[Token], index: int, text: str) -> str:
    particle = bound_particle(tokens, index + 1)
    return particle and f"{tokens[index].text} {text} {particle}"


def _counts(pairs: Sequence[Aligned]) -> dict[str, Any]:
    frames = {
        _frame(pair.source, index, new.text)
        for pair in pairs
        for index in pair.links
        if (new := pair.substitute(index))
    }
    return {"ngrams": count_ngrams(pairs), "frames": sorted(frames)}


def ranking_features(target: Target, table: dict[str, list[Rule]]) -> dict[str, Features]:
    rules = table.get(target.text, [])
    found = candidate_features(target, extra={rule.target: rule.probability for rule in rules})
    for rule in rules:
        if rule.target in found:
            found[rule.target] |= {"learned": 1.0, "originals": log(rule.originals)}
    return found


def train(pairs: Sequence[Aligned], answers: Sequence[TargetRow], progress: Progress) -> Learned:
    rules = word_rules(pairs)
    ranker = shipped_ranker(DEFAULT)
    if answers:
        table = by_source(rules, "word")
        rows = progress(answers, "Learning to rank")
        ranker = fit_ranker([(ranking_features(row.target, table), row.votes) for row in rows])
    parameters = {"ranker": dict(ranker.weights), "replace": {}}

    # The classifier must meet rules as they will be met later: in sentences that they are not from.
    groups = by_original(pairs)
    held_out = min(len(groups) // 3, _MAX_TRIAL_ORIGINALS)
    if held_out >= _LEAST_TRIAL_ORIGINALS:
        rest = [pair for group in groups[held_out:] for pair in group]
        partial = Lexical(Learned(word_rules(rest), parameters | _counts(rest)))
        shown = progress(groups[:held_out], "Learning when to replace")
        trials = [trial for group in shown for trial in _trials(partial, group)]
        parameters["replace"] = classifier.fit(trials, strength=3)
    return Learned(rules, parameters | _counts(pairs))


def _trials(system: "Lexical", group: list[Aligned]) -> Iterator[classifier.Trial]:
    for index, text, features in system.choices(group[0].example.original, group[0].source):
        taken = sum(p.weight for p in group if (new := p.substitute(index)) and new.text == text)
        yield classifier.Trial(features, taken, max(0, 1 - taken))


def _is_vouched_for(text: str, features: Features) -> bool:
    """Nobody reads the result, so a word that is only related to the original will not do."""
    is_known = "listed" in features or "mutual_synonym" in features
    return is_known and " " not in text and features["same_part"] > _LEAST_SAME_PART


class Lexical:
    def __init__(self, learned: Learned) -> None:
        self.table = by_source(learned.rules, "word")
        self.ranker = Ranker(learned.parameters["ranker"])
        self.weights = learned.parameters["replace"]
        self.frames = {"", *learned.parameters["frames"]}
        self.language = LanguageModel(learned.parameters["ngrams"])

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        found = [(line, self.edits(line)) for line in lines]
        return [
            [rewrite(line, edits[:count]) for count in (len(edits), len(edits) // 2) if count]
            for line, edits in found
        ]

    def edits(self, line: str) -> list[Edit]:
        """Return the editor's safe edits, and then the others, surest first."""
        tokens = tokenise(line)
        edits = safe_edits(line)
        present = {lemma for token in tokens for lemma in lemmas(token.text)}
        scored = [(self._probability(c.features), c) for c in self.choices(line, tokens)]
        for chance, (index, text, _) in sorted(scored, key=lambda pair: -pair[0]):
            edit = Edit(tokens[index].start, tokens[index].end, text)
            repeats = is_content(text) and not present.isdisjoint(lemmas(text))
            if chance >= LEAST_PROBABILITY and not repeats and not overlap(edit, edits):
                edits.append(edit)
                present |= lemmas(text)
        return edits

    def _probability(self, features: Features) -> float:
        if self.weights:
            return classifier.probability(self.weights, features)
        return features.get("extra", 0)

    def choices(self, line: str, tokens: list[Token]) -> Iterator[Choice]:
        symbols = self.language.symbols(tokens)
        for index, token in enumerate(tokens):
            word, frequency = token.text, zipf(token.text)
            if token.is_fixed or not (word.isalpha() and is_content(word)):
                continue
            if tags(word) == {"NN", "NNS"}:  # Its number is unknown.
                continue
            if word not in self.table and frequency > _COMMON_ZIPF:
                continue
            candidates = ranking_features(Target(line, token.start, token.end), self.table)
            following = tokens[index + 1].text if index + 1 < len(tokens) else "."
            context = {
                "word_difficulty": word_difficulty(word),
                "word_frequency": frequency,
                "word_length": len(word) / 5,
                "word_replaced": sum(rule.probability for rule in self.table.get(word, [])) ** 0.5,
                f"class={word_class(word)}": 1.0,
                "before_particle": float(bool(bound_particle(tokens, index + 1))),
                "before_content": float(is_content(following)),
                "after_content": float(index > 0 and is_content(tokens[index - 1].text)),
            }
            for text, share in self.ranker.rank(candidates)[:_SHORTLIST]:
                if not _is_vouched_for(text, candidates[text]):
                    continue
                if _frame(tokens, index, text) not in self.frames or not suits_tense(
                    tokens, index + 1, text
                ):
                    continue
                fit = self.language.gain(symbols, index, index + 1, text)
                own = {"rank": log(share + 1e-6), "fit": fit / 2, "misfit": min(fit, 0) / 2}
                yield Choice(index, text, candidates[text] | context | own)

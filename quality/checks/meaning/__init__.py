"""The one judgement of meaning: how likely it is that a rewrite would mislead its reader.

It is a logistic function of what the entailment model, the rules and the words say.
`corpus fit_meaning` fits one set of weights with the model, and one for the rules alone.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_text.models.store import ENTAILMENT, models_are_on
from quality.checks.facts import RULES_VERSION, check_facts, compare_facts
from quality.checks.facts.numbers import with_same_numbers
from quality.checks.facts.passage import passage
from quality.checks.finding import Finding, quote
from quality.checks.meaning.entailment import (
    is_too_long,
    model_features,
    read_both_ways,
    unsupported_clauses,
)
from quality.checks.meaning.features import (
    UNREAD,
    Features,
    Pair,
    never_passes,
    sure_features,
    word_features,
)
from quality.checks.meaning.parts import changed_parts

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
PROBE = "probe"  # A fitted sum of the model's states, which hold more than its labels tell.
PARTS, MOST_PARTS = "parts", 8  # More than that do not excuse a passage's worst part any further.
MODEL, RULES = "model", "rules"
PASS_MARK = 0.7  # The least meaning, which is 1 less the probability of harm.
SURE_SHARE = 0.65
MAX_POINTED_WORDS = 4

Weights = Mapping[str, float]


class Meaning(NamedTuple):
    """`harm` is the shipped fit's probability. `doubts` say what is wrong, should it be too high.

    A copy and an empty text have no `features`, as no fit can change what they are.
    """

    harm: float
    features: Features
    doubts: tuple[Finding, ...] = ()

    @property
    def method(self) -> str:
        return MODEL if "follows" in self.features else RULES

    def refitted(self, fit: Weights | None) -> float:
        """Return the probability of harm under a pool's own fit, if that suits this evidence."""
        suits = fit and self.features and fit.keys() == shipped_weights()[self.method].keys()
        return harm_probability(self.features, fit) if fit and suits else self.harm


class Harm(NamedTuple):
    probability: float
    findings: list[Finding]


def find_harm(pairs: Sequence[Pair]) -> list[Harm]:
    """Judge each (original, rewrite) at the default pass mark. A harmless one has no findings."""
    harms = []
    for (original, rewrite), meaning in zip(pairs, assess_meaning(pairs), strict=True):
        doubts = meaning.doubts if 1 - meaning.harm < PASS_MARK else ()
        harms.append(Harm(meaning.harm, check_facts(original, rewrite) or list(doubts)))
    return harms


def harm_probability(features: Features, weights: Weights) -> float:
    total = sum(weights.get(name, 0) * value for name, value in features.items())
    harm = 1 / (1 + exp(min(-total, 50)))
    return 1 - (1 - harm) * SURE_SHARE if never_passes(features) else harm


def assess_meaning(pairs: Sequence[Pair]) -> list[Meaning]:
    """Raise ModelUnavailable if models are on and the entailment model is not here."""
    changed = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1] and all(pair)]
    weights = shipped_weights()[MODEL if models_are_on() else RULES]
    worst = dict(zip(changed, _worst_parts(changed, weights), strict=True))
    harms = {pair: harm_probability(features, weights) for pair, (_, features) in worst.items()}
    failing = [worst[p] for p in changed if 1 - harms[p] < PASS_MARK and not check_facts(*p)]
    clauses = _clause_findings(dict(failing))
    meanings = {
        pair: Meaning(harms[pair], features, _doubts(pair, part, features, clauses.get(part)))
        for pair, (part, features) in worst.items()
    }
    return [meanings.get(pair) or Meaning(float(pair[0] != pair[1]), {}) for pair in pairs]


def _worst_parts(pairs: Sequence[Pair], weights: Weights) -> Iterator[tuple[Pair, Features]]:
    """A passage is judged by its worst part. A single sentence is its own."""
    parts = [changed_parts(*pair) for pair in pairs]
    rows, states = meaning_features([part for own in parts for part in own])
    if states is not None:
        add_probe(rows, states, shipped_probe())
    unused = iter(rows)
    for pair, own in zip(pairs, parts, strict=True):
        part, features = max(
            zip(own, islice(unused, len(own)), strict=True),
            key=lambda found: (never_passes(found[1]), harm_probability(found[1], weights)),
        )
        if part != pair:
            features[PARTS] = round(log(min(len(own), MOST_PARTS)), 3)
            features |= sure_features(compare_facts(*pair))
        yield part, features


def meaning_features(pairs: Sequence[Pair]) -> tuple[list[Features], np.ndarray | None]:
    """Return each pair's features but for the probe, and the model's states if models are on."""
    alike = [(original, with_same_numbers(original, rewrite)) for original, rewrite in pairs]
    rows = [
        word_features(*texts, compare_facts(*pair))
        for pair, texts in zip(pairs, alike, strict=True)
    ]
    states = read_both_ways(alike) if models_are_on() else None
    if states is not None:
        for texts, row, said in zip(alike, rows, model_features(states), strict=True):
            row |= said | ({UNREAD: 1.0} if is_too_long(texts) else {})
            # The model sees a small edit more surely in a short line that is mostly kept.
            long, near = min(max(row["length"] - 4.3, 0), 1.2), row["similarity"] - 0.7
            for name in ("follows", "follows_back"):
                row |= {f"{name}_long": said[name] * long, f"{name}_near": said[name] * near}
    return [{name: round(value, 3) for name, value in row.items()} for row in rows], states


def add_probe(rows: Sequence[Features], states: np.ndarray, probe: np.ndarray) -> None:
    for row, value in zip(rows, (states @ probe[1:] + probe[0]).tolist(), strict=True):
        row[PROBE] = round(value, 3)


def meaning_signature() -> str:
    """Name the method, its weights and the rules. Scores with one signature can be compared."""
    model = f"{ENTAILMENT.name.partition('/')[2]}@{ENTAILMENT.revision[:8]}"
    digest = hashlib.sha256(json.dumps(shipped_weights()).encode()).hexdigest()[:8]
    return f"meaning:{model if models_are_on() else RULES}|weights:{digest}|facts:{RULES_VERSION}"


@cache
def shipped_weights() -> dict[str, Weights]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


@cache
def shipped_probe() -> np.ndarray:
    return np.load(WEIGHTS_FILE.with_suffix(".npy"), allow_pickle=False)


def _clause_findings(failing: Mapping[Pair, Features]) -> dict[Pair, Finding]:
    """Where just one text follows from the other, ask the model which clause is too many."""
    asked = {}
    for pair, features in failing.items():
        follows, follows_back = (features.get(n, 0) > 0 for n in ("follows", "follows_back"))
        if follows != follows_back:
            asked[pair] = pair if follows else (pair[1], pair[0])
    found = {}
    for pair, clause in zip(asked, unsupported_clauses([*asked.values()]), strict=True):
        lead = "This may leave out" if asked[pair] == pair else "The original may not say"
        if clause:
            found[pair] = Finding("low_meaning", f"{lead} {quote([clause])}.", (clause,))
    return found


def _doubts(
    pair: Pair, part: Pair, features: Features, clause: Finding | None
) -> tuple[Finding, ...]:
    if UNREAD in features:
        return (Finding("low_meaning", "This is too long to check, so a person must read it."),)
    sure, doubts = compare_facts(*part)
    if doubts := (*(sure if part != pair else ()), *doubts, *([clause] if clause else [])):
        return doubts
    before, after = map(passage, part)
    lost, new = (
        [*dict.fromkeys(t.text for t in line.terms if t.content and t.key not in other.content)]
        for line, other in ((before, after), (after, before))
    )
    # In a free rewrite most words are new, and a list of them would say nothing.
    words = (*lost, *new) if len(lost) + len(new) <= 2 * MAX_POINTED_WORDS else ()
    words = words or (part[1:] if part != pair else ())
    advice = f" Check {quote(words)}." if words else ""
    if min(features.get("contradicts", 0), features.get("contradicts_back", 0)) > 0:
        return (Finding("contradiction", f"This seems to go against the original.{advice}", words),)
    return (Finding("low_meaning", f"This may not say what the original says.{advice}", words),)

"""What the entailment model says of a rewrite: whether each text follows from the other."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from corpus_text.models.encoder import MAX_TOKENS, encoder
from corpus_text.models.store import ENTAILMENT
from corpus_text.words import count_words
from quality.checks.facts.passage import passage
from quality.checks.meaning.features import Features, Pair

CONTRADICTION, ENTAILED = 0, 1  # The model's labels. The third is "neutral".
WIDTH = 768  # Of its states.
MIN_CLAUSE_WORDS = 3
MAX_CLAUSES = 4
_CLAUSE_START = re.compile(
    r"(?<=[,;:.?!)])\s+|\s+(?=\(|(?:and|or|but|if|unless|when|while|which|who|because|before|after"
    r"|until|except|provided|including|without)\b)"
)


def read_both_ways(pairs: Sequence[Pair]) -> np.ndarray:
    """Return the model's states for each (original, rewrite): as given, and then turned round."""
    states = _states([*pairs, *((rewrite, original) for original, rewrite in pairs)])
    return np.hstack(np.split(states, 2))


def is_too_long(pair: Pair) -> bool:
    return len("".join(pair)) > MAX_TOKENS // 2 and not encoder(ENTAILMENT).reads_whole(pair)


def model_features(states: np.ndarray) -> list[Features]:
    """Return log odds. What is added fails to follow, and what is left out fails to follow back."""
    logits = [_logits(half) for half in np.split(states, 2, axis=1)]
    odds = (_log_odds(side, label) for label in (ENTAILED, CONTRADICTION) for side in logits)
    return [
        {
            "follows": follows,
            "follows_back": follows_back,
            "follows_only_back": max(follows_back - max(follows, -4), 0),
            "contradicts": contradicts,
            "contradicts_back": contradicts_back,
        }
        for follows, follows_back, contradicts, contradicts_back in zip(*odds, strict=True)
    ]


def unsupported_clauses(pairs: Sequence[Pair]) -> list[str]:
    """For each (text, other), return the clause of the text that follows least from the other.

    It is "" if they all follow. Only the clauses with most words of their own are tried.
    """
    tried = [_own_clauses(text, other) for text, other in pairs]
    asked = [(other, c) for (_, other), clauses in zip(pairs, tried, strict=True) for c in clauses]
    odds = iter(_log_odds(entailment(asked), ENTAILED))
    return [
        min([(0.0, ""), *zip(islice(odds, len(clauses)), clauses, strict=True)])[1]
        for clauses in tried
    ]


def entailment(pairs: Sequence[Pair]) -> np.ndarray:
    """Return the model's three logits for each (premise, hypothesis)."""
    return _logits(_states(pairs))


def _states(pairs: Sequence[Pair]) -> np.ndarray:
    if not pairs:
        return np.empty((0, WIDTH))
    return np.array(encoder(ENTAILMENT).run(pairs, lambda _, states: states[0].copy()))


def _logits(states: np.ndarray) -> np.ndarray:
    if not len(states):
        return np.empty((0, 3))
    model = encoder(ENTAILMENT)
    return model.linear("classifier.out_proj", np.tanh(model.linear("classifier.dense", states)))


def _log_odds(logits: np.ndarray, label: int) -> list[float]:
    others = np.logaddexp.reduce(np.delete(logits, label, axis=1), axis=1)
    return (logits[:, label] - others).tolist()


def _own_clauses(text: str, other: str) -> list[str]:
    clauses = [""]
    for piece in _CLAUSE_START.split(text):
        if count_words(clauses[-1]) < MIN_CLAUSE_WORDS:
            clauses[-1] = f"{clauses[-1]} {piece}"
        else:
            clauses.append(piece)
    kept = passage(other).content
    own = {clause.strip(" ,;:."): len(passage(clause).content - kept) for clause in clauses}
    most_first = sorted(filter(own.__getitem__, own), key=own.__getitem__, reverse=True)
    return most_first[:MAX_CLAUSES] if len(clauses) > 1 else []

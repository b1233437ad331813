"""What the optional models say about how much meaning a rewrite keeps."""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from typing import Any

from corpus_text.optional_models import Transformer, has_transformer, transformer
from quality.checks.meaning.features import Features, Pair

ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
SIMILARITY_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WORDS, ENTAILMENT, BOTH_MODELS = "words", "entailment", "entailment+similarity"

BATCH = 16
MAX_TOKENS = 512
SMOOTHING = 1e-3  # Keeps the odds of a sure answer finite.


def installed_method() -> str:
    if not has_transformer(ENTAILMENT_MODEL):
        return WORDS
    return BOTH_MODELS if has_transformer(SIMILARITY_MODEL) else ENTAILMENT


def model_features(pairs: Sequence[Pair], method: str) -> list[Features]:
    if method == WORDS or not pairs:
        return [{} for _ in pairs]
    verdicts = entailment([*pairs, *((rewrite, original) for original, rewrite in pairs)])
    features = [
        {
            # Only near certainty tells a good rewrite from a fair one, so this stretches the top.
            "follows": -log(1 - forward["entailment"] + SMOOTHING),
            "follows_back": _log_odds(backward["entailment"]),
            "contradicts": _log_odds(forward["contradiction"]),
            "contradiction": max(forward["contradiction"], backward["contradiction"]),
            "forward": forward["entailment"],
            "backward": backward["entailment"],
        }
        for forward, backward in zip(verdicts, verdicts[len(pairs) :], strict=False)
    ]
    if method == BOTH_MODELS:
        for row, recall in zip(features, token_recall(pairs), strict=True):
            row["tokens_lost"] = sqrt(max(1 - recall, 0))
    return features


def entailment(pairs: Sequence[Pair]) -> list[dict[str, float]]:
    """Return the probability of each label, for each (premise, hypothesis)."""
    tokenizer, model = _load(ENTAILMENT_MODEL, "AutoModelForSequenceClassification")
    labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
    results = {}
    for batch in _batches(pairs):
        inputs = _encode(tokenizer, *map(list, zip(*batch, strict=True)))
        for pair, row in zip(batch, model(**inputs).logits.softmax(-1).tolist(), strict=True):
            results[pair] = dict(zip(labels, row, strict=True))
    return [results[pair] for pair in pairs]


def token_recall(pairs: Sequence[Pair]) -> list[float]:
    """Return how near each token of the original is to some token of the rewrite, on average.

    This is the recall of BERTScore (Zhang and others, 2020).
    """
    tokenizer, model = _load(SIMILARITY_MODEL, "AutoModel")
    results = {}
    for batch in _batches(pairs):
        texts = list(dict.fromkeys(text for pair in batch for text in pair))
        inputs = _encode(tokenizer, texts)
        states = model(**inputs).last_hidden_state
        states = states / states.norm(dim=-1, keepdim=True)
        lengths = inputs["attention_mask"].sum(-1).tolist()
        # The first and last tokens only mark the ends.
        tokens = {t: s[1 : max(n - 1, 2)] for t, s, n in zip(texts, states, lengths, strict=True)}
        for original, rewrite in batch:
            nearest = (tokens[original] @ tokens[rewrite].T).max(-1).values
            results[original, rewrite] = float(nearest.mean())
    return [results[pair] for pair in pairs]


def _load(name: str, auto_class: str) -> Transformer:
    loaded = transformer(name, auto_class)
    if loaded is None:
        raise LookupError(f"{name} is not installed. Run `make install-models`.")
    return loaded


def _batches(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Texts of like length go together, so that little time is spent on padding."""
    ordered = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
    return (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))


def _encode(tokenizer: Any, *texts: list[str]) -> Any:
    return tokenizer(
        *texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
    )


def _log_odds(probability: float) -> float:
    return log((probability + SMOOTHING) / (1 - probability + SMOOTHING))

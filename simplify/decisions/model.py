"""The fitted model: a logistic regression for each decision, saved as JSON numbers."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_text.errors import InputError
from corpus_text.files import decode, read_file
from corpus_text.models.parser import parser
from simplify.decisions.features import NAMES, Features, extract_features

SHIPPED_MODEL = Path(__file__).with_name("model.json")
POSITION = NAMES.index("sent")


class Decision(NamedTuple):
    """The chances, from 0 to 1, that an editor would split and delete a line."""

    split: float
    delete: float


class Classifier(NamedTuple):
    weights: list[float]  # Of log(1 + feature), in the order of NAMES.
    intercept: float
    usual_position: float
    last_position: float

    def chances(self, features: Features) -> Features:
        """Score rows of features. A position that is not known is NaN."""
        rows = features.copy()
        known = np.nan_to_num(rows[:, POSITION], nan=self.usual_position)
        rows[:, POSITION] = known.clip(0, self.last_position)
        return 1 / (1 + np.exp(-(np.log1p(rows) @ self.weights + self.intercept)))


class Model(NamedTuple):
    split: Classifier
    delete: Classifier


def predict(texts: Sequence[str], positions: Sequence[int] | None = None) -> list[Decision] | None:
    """Return a decision for each text, or None if there is no parser.

    Without positions, each text is judged on its wording alone. That suits everyday documents:
    the shipped model learnt from Wikipedia, whose editors drop whatever comes late.
    """
    pipeline = parser()
    if pipeline is None:
        return None
    model = load_model(os.environ.get("CORPUS_DECISION_MODEL") or SHIPPED_MODEL)
    features = extract_features(pipeline, texts, positions or [np.nan] * len(texts))
    has_words = features[:, NAMES.index("words")] > 0
    split, delete = ((classifier.chances(features) * has_words).tolist() for classifier in model)
    return list(map(Decision, split, delete))


def fit_classifier(features: Features, labels: Sequence[bool]) -> Classifier:
    # Imported late: predicting needs no scikit-learn, which is slow to load.
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    logs = np.log1p(features)
    scaler = StandardScaler().fit(logs)
    regression = LogisticRegression(C=0.1, max_iter=1000).fit(scaler.transform(logs), labels)
    weights = regression.coef_[0] / scaler.scale_
    return Classifier(
        weights=weights.round(5).tolist(),
        intercept=round(float(regression.intercept_[0] - weights @ scaler.mean_), 5),
        usual_position=float(np.median(features[:, POSITION])),
        last_position=float(features[:, POSITION].max()),
    )


def dump_model(model: Model) -> str:
    saved = {
        decision: classifier._asdict()
        | {"weights": dict(zip(NAMES, classifier.weights, strict=True))}
        for decision, classifier in model._asdict().items()
    }
    return json.dumps(saved, indent=2) + "\n"


def load_model(path: str | Path) -> Model:
    text = decode(read_file(path), str(path))
    try:
        saved = json.loads(text)
        return Model(*(_read_classifier(saved[decision]) for decision in Model._fields))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{path} is not a model of split and delete decisions. "
            "Make one with `corpus train_decisions`."
        ) from None


def _read_classifier(saved: dict) -> Classifier:
    weights = [float(saved["weights"][name]) for name in NAMES]
    others = [float(saved[field]) for field in Classifier._fields[1:]]
    if not np.isfinite([*weights, *others]).all():
        raise ValueError("A weight is not a number.")
    return Classifier(weights, *others)

"""Split and delete decisions, reported as Štajner and Saggion's Tables 3 and 4."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import groupby, permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.data import argument_parser
from corpus_text.models.parser import parser
from corpus_text.sentences import split_sentences
from simplify.decisions.examples import Example, is_reduced, split_examples
from simplify.decisions.features import NAMES, Features
from simplify.decisions.model import POSITION, fit_classifier
from simplify.decisions.training import features_of, read_examples

DELETIONS = {"semantic_deletion", "syntactic_deletion", "nonsim_noise_deletion"}
SPLIT = "syntactic_sentence_splitting"
# SWiPE's edits come from a word diff, which matches a stray "the" inside a deleted sentence.
DELETED_SHARE = 0.8
MAJORITY, LENGTH, SHIPPED = "Majority", "Length alone", "Logistic (shipped)"


class Corpus(NamedTuple):
    features: Features
    labels: np.ndarray
    groups: np.ndarray


class Thresholded:
    """Cuts a score where the weighted F on the training data is best."""

    def __init__(self, learn: Callable[[Features, np.ndarray], Callable[[Features], Features]]):
        self.learn = learn

    def fit(self, features: Features, labels: np.ndarray) -> "Thresholded":
        self.decision_function = self.learn(features, labels)
        scores = self.decision_function(features)
        cuts = np.unique(np.quantile(scores, np.linspace(0, 1, 51)))
        self.cut = max(cuts, key=lambda cut: weighted(labels, scores > cut)[2])
        return self

    def predict(self, features: Features) -> np.ndarray:
        return self.decision_function(features) > self.cut


def without_position(features: Features, labels: np.ndarray) -> Callable[[Features], Features]:
    """Score as `predict` does by default."""
    classifier = fit_classifier(features, labels.tolist())
    is_position = np.arange(len(NAMES)) == POSITION
    return lambda rows: classifier.chances(np.where(is_position, np.nan, rows))


CLASSIFIERS: dict[str, Callable[[], Any]] = {
    MAJORITY: DummyClassifier,
    LENGTH: lambda: Thresholded(lambda *_: lambda rows: rows[:, NAMES.index("words")]),
    "SVM (SMO)": lambda: make_pipeline(MinMaxScaler(), LinearSVC(random_state=0)),
    "Naive Bayes": GaussianNB,
    "Rules (JRip)": lambda: DecisionTreeClassifier(max_leaf_nodes=8, random_state=0),
    "Tree (J48)": lambda: DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=0.003, random_state=0
    ),
    SHIPPED: lambda: Thresholded(without_position),
    "  given position": lambda: Thresholded(lambda x, y: fit_classifier(x, y.tolist()).chances),
}


def letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def swipe_sentences(page: dict) -> Iterator[tuple[str, bool, bool | None]]:
    """Yield each sentence, whether it was deleted, and whether it was split (None if reduced).

    SWiPE labels edits, not sentences. Counting letters places each edit in its sentence.
    """
    category = {index: note["category"] for note in page["annotations"] for index in note["opis"]}
    deleted: list[bool] = []
    split_at: set[int] = set()
    rewritten: dict[int, str] = {}
    for index, edit in enumerate(page["edits"]):
        text = edit.get("text") or edit.get("delete") or edit.get("insert") or ""
        size = 0 if edit["type"] == "insert" else letters(text)
        if category.get(index) == SPLIT:
            split_at.add(len(deleted) if size else max(len(deleted) - 1, 0))
        if edit["type"] == "equal":
            offset = len(deleted)
            for word in text.split():
                rewritten[offset] = f"{rewritten.get(offset, '')} {word}"
                offset += letters(word)
        elif edit["type"] == "insert":
            place = max(len(deleted) - 1, 0)
            rewritten[place] = f"{rewritten.get(place, '')} {text}"
        deleted += [edit["type"] == "delete" and category.get(index) in DELETIONS] * size

    sentences = [one for part in page["r_content"].split("\n") for one in split_sentences(part)]
    if sum(map(letters, sentences)) != len(deleted):
        return
    start = 0
    for sentence in filter(letters, sentences):
        places = range(start, start + letters(sentence))
        start = places.stop
        is_deleted = sum(deleted[place] for place in places) >= DELETED_SHARE * len(places)
        rewrite = " ".join(rewritten.get(place, "") for place in places)
        if is_deleted:
            yield sentence, True, None
        elif split_at.intersection(places):
            yield sentence, False, True
        else:
            yield sentence, False, None if is_reduced(sentence, rewrite) else False


def read_swipe(data: Path) -> tuple[list[Example], list[Example]]:
    """Return the examples of splitting and of deletion."""
    pages = json.loads((data / "swipe" / "swipe_test_id.json").read_bytes())
    splits, deletions = [], []
    for document, page in enumerate(pages):
        for position, (text, is_deleted, is_split) in enumerate(swipe_sentences(page)):
            deletions.append(Example(text, document, position, is_deleted))
            if is_split is not None:
                splits.append(Example(text, document, position, is_split))
    return splits, deletions


def export(deletions: list[Example], folder: Path) -> None:
    original, kept = [], []
    for _, examples in groupby(deletions, key=lambda example: example.document):
        for example in examples:
            original.append(example.text)
            kept.append("" if example.label else example.text)
        original.append("")
        kept.append("")
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in ("swipe.original", original), ("swipe.kept", kept):
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def as_corpus(examples: list[Example]) -> Corpus:
    """Folds keep a document whole, or, in a set of lone sentences, the copies of a sentence."""
    has_documents = any(example.document for example in examples)
    groups = [example.document if has_documents else example.text for example in examples]
    labels = [example.label for example in examples]
    return Corpus(features_of(parser(), examples), np.array(labels), np.array(groups))


def pooled(corpora: list[Corpus]) -> Corpus:
    """Join corpora, without the positions that only SWiPE has and that would give it away."""
    corpus = Corpus(*map(np.concatenate, zip(*corpora, strict=True)))
    corpus.features[:, POSITION] = 0
    return corpus


def weighted(labels: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Return precision, recall and F, averaged over the two classes by their sizes."""
    sizes = np.bincount(labels, minlength=2)
    right = np.bincount(labels[labels == predicted], minlength=2)
    chosen = np.bincount(predicted, minlength=2)
    scores = [right / np.maximum(chosen, 1), right / sizes, 2 * right / (sizes + chosen)]
    return np.array(scores) @ sizes / sizes.sum()


def run(make: Callable[[], Any], train: Corpus, test: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Return predictions and scores for the test corpus, by ten folds if it is also the other."""
    folds: Any = [(slice(None), slice(None))]
    if train is test:
        folds = StratifiedGroupKFold(10, shuffle=True, random_state=0).split(*test)
    predicted, scores = np.zeros(len(test.labels), bool), np.zeros(len(test.labels))
    for seen, unseen in folds:
        classifier = make().fit(train.features[seen], train.labels[seen])
        rows = test.features[unseen]
        predicted[unseen] = classifier.predict(rows)
        if hasattr(classifier, "decision_function"):
            scores[unseen] = classifier.decision_function(rows)
        else:
            scores[unseen] = classifier.predict_proba(rows)[:, 1]
    return predicted, scores


def report(title: str, train: Corpus, test: Corpus, decision: str) -> dict[str, np.ndarray]:
    """Print one table, and return each classifier's predictions."""
    print(f"\n{title}: {len(test.labels)} sentences, {test.labels.mean():.0%} {decision}")
    print(f"{'':20}{'weighted P R F':>19}{decision + ' P R F':>21}{'others P R F':>21}{'AUC':>7}")
    results = {}
    for name, make in CLASSIFIERS.items():
        predicted, scores = run(make, train, test)
        overall = weighted(test.labels, predicted)
        by_class = np.array(
            precision_recall_fscore_support(test.labels, predicted, zero_division=0)
        )
        columns = (" ".join(f"{x:.3f}" for x in row) for row in (overall, *by_class[:3, ::-1].T))
        print(f"{name:22}{'    '.join(columns)}{roc_auc_score(test.labels, scores):7.3f}")
        results[name] = predicted
    return results


def verdict(title: str, test: Corpus, results: dict[str, np.ndarray], *baselines: str) -> str:
    """Compare with the baselines, and bootstrap the lead over the last of them."""

    def score(name: str, rows: Any = slice(None)) -> float:
        return weighted(test.labels[rows], results[name][rows])[2]

    samples = np.random.default_rng(0).integers(len(test.labels), size=(500, len(test.labels)))
    leads = [score(SHIPPED, rows) - score(baselines[-1], rows) for rows in samples]
    low, high = np.quantile(leads, [0.025, 0.975])
    is_met = all(score(SHIPPED) > score(name) for name in baselines)
    against = ", ".join(f"{name.lower()} {score(name):.3f}" for name in baselines)
    return (
        f"{title}: {score(SHIPPED):.3f} against {against}: {'met' if is_met else 'NOT MET'} "
        f"(lead {low:+.3f} to {high:+.3f} at 95%)"
    )


def main() -> None:
    arguments = argument_parser(__doc__)
    arguments.add_argument(
        "--export", type=Path, help="only write SWiPE's deletions as aligned files"
    )
    options = arguments.parse_args()
    data = options.data
    splits, deletions = read_swipe(data)
    if options.export:
        export(deletions, options.export)
        return
    if parser() is None:
        sys.exit("This benchmark needs spaCy. Run `corpus fetch_models`.")

    asset = [data / "asset/asset.valid.orig", *sorted(data.glob("asset/asset.valid.simp.*"))]
    simpa = [data / "simpa/ss.ls-simplified", data / "simpa/ss.simplified"]
    corpora = {
        "SWiPE": as_corpus(splits),
        "ASSET": as_corpus(read_examples(list(map(str, asset)), split_examples)),
        "SimPA": as_corpus(read_examples(list(map(str, simpa)), split_examples)),
    }
    pages = as_corpus(deletions)
    title = f"Deletion, SWiPE ({len(set(pages.groups))} documents), ten folds"
    verdicts = [verdict(title, pages, report(title, pages, pages, "deleted"), MAJORITY)]
    for name, corpus in corpora.items():
        report(f"Splitting, {name}, ten folds", corpus, corpus, "split")
    for train, test in permutations(corpora, 2):
        title = f"Splitting, {train} tested on {test}"
        results = report(title, corpora[train], corpora[test], "split")
        verdicts.append(verdict(title, corpora[test], results, MAJORITY, LENGTH))
    for name, corpus in corpora.items():
        title = f"Splitting, the other two tested on {name}"
        others = pooled([other for other in corpora.values() if other is not corpus])
        results = report(title, others, corpus, "split")
        verdicts.append(verdict(title, corpus, results, MAJORITY, LENGTH))
    print(
        "\nTarget: the shipped kind of model beats the baselines on weighted F", *verdicts, sep="\n"
    )


if __name__ == "__main__":
    main()

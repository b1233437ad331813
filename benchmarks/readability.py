"""Readability against human judgements, and its speed against textstat."""

import csv
import re
import sys
from collections.abc import Sequence
from itertools import cycle, product
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import textstat

from benchmarks.data import argument_parser, everyday_documents
from benchmarks.timing import cpu_seconds
from corpus_text.english import is_english, is_foreign
from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.lines import TextLine
from corpus_text.reading import read_document, read_text
from corpus_text.words import DASH
from readability import formulas, syllables
from readability.constructions import CONSTRUCTIONS
from readability.features import tally
from readability.fitting import data_sets
from readability.formulas import apply_formulas, count
from readability.levels import CEFR_BANDS, Model, load_model
from readability.lexicon import SHIPPED, shipped_lexicon
from readability.prose import prose_of
from readability.scoring import Scores, assess, cefr_band, line_levels
from readability.word_difficulty import word_difficulty

FOLDS = 5
SPEED_WORDS = 2_000_000
SPEED_DOCUMENT_LINES = 600
TEXTSTAT = {
    "flesch_kincaid": textstat.flesch_kincaid_grade,
    "flesch_reading_ease": textstat.flesch_reading_ease,
    "smog": textstat.smog_index,
    "gunning_fog": textstat.gunning_fog,
    "coleman_liau": textstat.coleman_liau_index,
    "ari": textstat.automated_readability_index,
    "dale_chall": textstat.dale_chall_readability_score,
}


def report(name: str, figure: str, target: str = "") -> None:
    print(f"{name:<62}{figure:>12}  {target and 'target ' + target}", flush=True)


def correlation(ours: Sequence[float | None], theirs: Sequence[float]) -> str:
    return f"{np.corrcoef(np.array(ours, float), theirs)[0, 1]:.3f}"


def measure_texts(data: Path) -> None:
    """Fit on four fifths of the excerpts and articles, and score the rest as a user's text is."""
    from readability.fitting.levels import fit_text_model  # scikit-learn would skew `speed`.
    from readability.fitting.recipes import graded_texts, ordered_pairs

    shipped, rated = load_model(SHIPPED), data_sets.read_clear(data)
    levelled = data_sets.read_one_stop(data)
    articles = {
        "leaks removed": levelled,
        "as published": data_sets.read_one_stop(data, as_published=True),
    }
    scores, grades = [], []
    versions: dict[str, list[list[Scores]]] = {form: [] for form in articles}
    for fold in range(FOLDS):
        texts = graded_texts([text for i, text in enumerate(rated) if i % FOLDS != fold])
        pairs = ordered_pairs([article for i, article in enumerate(levelled) if i % FOLDS != fold])
        fit = fit_text_model(texts, shipped.lexicon, pairs=pairs)
        model = Model(shipped.lexicon, fit.model, shipped.line)
        for text, grade in rated[fold::FOLDS]:
            scores.append(assess(read_text(text), model).scores)
            grades.append(grade)
        for form, of_form in articles.items():
            versions[form] += [
                [assess(read_text(text), model).scores for text in article]
                for article in of_form[fold::FOLDS]
            ]

    for name in ("level", "lexical_level", "grammatical_level", "flesch_kincaid"):
        figure = correlation([getattr(score, name) for score in scores], grades)
        report(f"CLEAR, {len(grades)} excerpts: r of {name}", figure, "0.76" * (name == "level"))
    for form, name in product(versions, ("level", "flesch_kincaid")):
        levels = np.array([[getattr(score, name) for score in three] for three in versions[form]])
        right = share((np.diff(levels) > 0).all(axis=1))
        report(f"OneStopEnglish, {form}: {name} in order", right, "95%" * (name == "level"))
        report("  mean of each version", " ".join(f"{mean:.1f}" for mean in levels.mean(axis=0)))


def measure_lines(data: Path) -> None:
    texts, ratings = zip(*data_sets.read_cefr_sp(data, "dev"), strict=True)
    levels = line_levels(texts)
    report(f"CEFR-SP dev, {len(texts)} sentences: r", correlation(levels, ratings), "0.75")
    bands = np.array([CEFR_BANDS.index(cefr_band(level)) + 1 for level in levels])
    report("  band within half a level of the annotators' mean", share(abs(bands - ratings) <= 0.5))


def measure_words(data: Path) -> None:
    fitted = {word for word, _ in data_sets.read_complex(data, "train")}
    trial = data_sets.read_complex(data, "trial")
    unseen = [row for row in trial if row.text not in fitted]
    for name, rows in (("trial", trial), ("trial, words not in train", unseen)):
        figure = correlation([word_difficulty(word) for word, _ in rows], [r for _, r in rows])
        report(f"CompLex {name}, {len(rows)} rows: r", figure, "0.72")


def share(successes: Sequence[bool] | np.ndarray) -> str:
    return f"{np.mean(successes):.1%}"


def measure_constructions(data: Path) -> None:
    """Compare, sentence by sentence, with the gold syntax of the English Web Treebank."""
    treebank = (data / "ud-english-ewt/en_ewt-ud-test.conllu").read_text("utf-8")
    blocks = treebank.strip().split("\n\n")
    texts = [re.findall(r"# text = (.*)", block)[0] for block in blocks]
    counts = tally(texts, shipped_lexicon()).sums.constructions
    for name, relation in (("passive", "aux:pass"), ("relative_clause", "acl:relcl")):
        gold = np.array([f"\t{relation}\t" in block for block in blocks])
        found = counts[:, CONSTRUCTIONS.index(name)] > 0
        report(f"Treebank, {name}: precision, recall", f"{share(gold[found])} {share(found[gold])}")


def measure_agreement(data: Path) -> None:
    """textstat joins the words around a dash and we do not, so both get a space there."""
    gap = 0.0
    for text, _ in data_sets.read_clear(data):
        lines = [line.text for line in read_text(DASH.sub(" ", text.replace("’", "'")))]
        ours = apply_formulas(count(lines))._asdict()
        with given_sentence_count(len(lines)):
            gap = max(gap, *(abs(ours[n] - f(" ".join(lines))) for n, f in TEXTSTAT.items()))
    report("Largest gap to textstat, 7 formulas on CLEAR", f"{gap:.4f}", "0")


def given_sentence_count(sentences: int) -> "mock._patch":
    """Make textstat, which finds sentences with `re.findall`, find this many."""
    module = sys.modules["textstat.backend.counts._count_sentences"]
    return mock.patch.object(module, "re", mock.Mock(findall=lambda *_: ["a b c"] * sentences))


def measure_forms(data: Path) -> None:
    print(
        f"\n{'Document':<44}{'lines':>6}{'graded':>7}{'L':>6}{'G':>6}{'level':>6}{'F-K':>6}"
        f"{'mean line':>11}"
    )
    for path in everyday_documents(data):
        try:
            lines = read_document(path.read_bytes(), path.name).lines
        except InputError:
            print(f"{path.name:<44} refused by the reader")
            continue
        s, levels = assess(lines)
        graded = [level for level, text in zip(levels, prose_of(lines), strict=True) if text]
        grades = (s.lexical_level, s.grammatical_level, s.level, s.flesch_kincaid)
        if s.level is None:
            shown = " not English" if s.not_english else " too short"
        else:
            shown = "".join(f"{grade:>6.1f}" for grade in grades) + f"{np.mean(graded):>11.1f}"
        print(f"{path.name:<44}{s.sentences:>6}{s.graded_sentences:>7}{shown}")


def measure_languages(data: Path) -> None:
    csv.field_size_limit(2**24)
    path = data / "deplain-web-alignment/documents_sentence_split_test.csv"
    with path.open(encoding="utf-8", newline="") as file:
        german = [
            row[side].split("|||")
            for row in csv.DictReader(file)
            for side in ("original", "simplification")
        ]
    clear = [[line.text for line in read_text(text)] for text, _ in data_sets.read_clear(data)]
    simpa = [
        [line] for line in decode((data / "simpa/ss.original").read_bytes(), "SimPA").splitlines()
    ]
    for name, texts in (("DEplain, German", german), ("CLEAR", clear), ("SimPA", simpa)):
        lines = [line for text in texts for line in text]
        report(
            f"{name}: texts called not English",
            f"{sum(not is_english(t) for t in texts)} of {len(texts)}",
        )
        report("  lines", f"{sum(map(is_foreign, lines))} of {len(lines)}")


def speed_corpus(data: Path) -> list[str]:
    """Return two million words of sentences. The sets hold about half that, so they repeat."""
    texts = [text for text, _ in data_sets.read_clear(data)]
    texts += [text for versions in data_sets.read_one_stop(data) for text in versions]
    texts += [decode(p.read_bytes(), p.name) for p in sorted(data.glob("simpa/ss.*"))]
    sentences = [line for text in texts for line in prose_of(read_text(text)) if line]
    corpus, words = [], 0
    for sentence in cycle(sentences):
        corpus.append(sentence)
        words += len(sentence.split())
        if words >= SPEED_WORDS:
            break
    return corpus


def measure_speed(data: Path) -> None:
    corpus = speed_corpus(data)
    lines = [TextLine(text) for text in corpus]
    before = psutil.Process().memory_info().rss
    seconds = cpu_seconds(lambda: assess(lines))
    grown = (psutil.Process().memory_info().rss - before) / 2**20
    report(f"All scores of {len(lines):,} lines, from cold: CPU seconds", f"{seconds:.1f}", "5")
    report("  megabytes more, dictionaries included", f"{grown:.0f}", "120")
    short = cpu_seconds(lambda: [assess(lines[i : i + 3]) for i in range(1000)])
    report("All scores of three sentences, warm: CPU milliseconds", f"{short:.2f}", "1")

    step = SPEED_DOCUMENT_LINES
    documents = [corpus[i : i + step] for i in range(0, len(corpus), step)]
    joined = [" ".join(document) for document in documents]
    textstat.syllable_count("word")  # Both sides have their dictionary, and remember no word.
    syllables.look_up.cache_clear()
    formulas.remembered_tokens.clear()
    ours = cpu_seconds(lambda: [apply_formulas(count(document)) for document in documents])
    theirs = cpu_seconds(lambda: [f(text) for text in joined for f in TEXTSTAT.values()])
    report(f"7 formulas on {len(documents)} documents: CPU seconds", f"{ours:.1f}")
    report("  textstat", f"{theirs:.1f}")
    report("  times as fast", f"{theirs / ours:.1f}", "5")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("part", nargs="?", choices=("accuracy", "speed"))
    arguments = parser.parse_args()
    if arguments.part != "accuracy":
        measure_speed(arguments.data)  # First, while nothing is loaded.
    if arguments.part != "speed":
        measure_lines(arguments.data)
        measure_words(arguments.data)
        measure_constructions(arguments.data)
        measure_languages(arguments.data)
        measure_agreement(arguments.data)
        measure_texts(arguments.data)
        measure_forms(arguments.data)


if __name__ == "__main__":
    main()

"""D-SARI (Sun, Jin and Wan, 2021): the SARI of a whole document, with penalties for its length.

Its parts are those of SARI's first script, which averages over n-grams and scores deletion by
precision alone. They differ from the parts in `evaluation.sari`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import exp

from corpus_text.sentences import split_sentences
from evaluation.ngrams import ORDERS, Ngrams, ngrams_of_text

D_METRICS = {
    "d_sari": "D-SARI",
    "d_sari_add": "D-SARI: add",
    "d_sari_keep": "D-SARI: keep",
    "d_sari_delete": "D-SARI: delete",
}


def d_sari(original: str, output: str, references: Sequence[str]) -> list[float]:
    """Return one document's D_METRICS, from 0 to 100. It needs at least one reference."""
    source, written, *wanted = (ngrams_of_text(t.lower()) for t in (original, output, *references))
    orders = [_parts(source[n], written[n], [each[n] for each in wanted]) for n in ORDERS]
    add, keep, delete = (100 * sum(part) / len(ORDERS) for part in zip(*orders, strict=True))

    length, aim = len(written[1]), sum(len(each[1]) for each in wanted) // len(wanted)
    if length < aim:
        add *= exp((length - aim) / max(length, 1))
    too_long = exp(min(aim - length, 0) / max(len(source[1]) - aim, 1))
    sentences = _sentences(output), sum(map(_sentences, references)) // len(references)
    keep *= too_long * exp(-abs(sentences[0] - sentences[1]) / max(*sentences, 1))
    delete *= too_long
    return [(add + keep + delete) / 3, add, keep, delete]


def by_document(
    names: Sequence[str],
    originals: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
) -> list[list[float]]:
    """Score the lines that share a name as one text. A line with no reference is left out.

    A line with fewer references than others of its document repeats those that it has.
    """
    documents = defaultdict(list)
    for name, original, output, wanted in zip(names, originals, outputs, references, strict=True):
        if original and (present := [text for text in wanted if text]):
            documents[name].append((original, output, present))
    rows = []
    for lines in documents.values():
        before, after, of_lines = zip(*lines, strict=True)
        count = max(map(len, of_lines))
        whole = [" ".join(own[n % len(own)] for own in of_lines) for n in range(count)]
        rows.append(d_sari(" ".join(before), " ".join(after), whole))
    return rows


def _parts(source: Ngrams, written: Ngrams, wanted: Sequence[Ngrams]) -> tuple[float, float, float]:
    before, ours, theirs = Counter(source), Counter(written), Counter(chain.from_iterable(wanted))
    added, welcome = ours.keys() - before.keys(), theirs.keys() - before.keys()
    precision, recall, deleting = [], [], []
    for ngram, times in before.items():
        votes = theirs.get(ngram, 0) / len(wanted)
        kept, worth_keeping = min(times, ours.get(ngram, 0)), min(times, votes)
        if kept:
            precision.append(min(kept, votes) / kept)
        if worth_keeping:
            recall.append(min(kept, votes) / worth_keeping)
        if deleted := times - kept:
            deleting.append(max(deleted - votes, 0) / deleted)
    right, found = _mean(precision), _mean(recall)
    keep = 2 * right * found / (right + found) if right else 0.0
    return 2 * len(added & welcome) / max(len(added) + len(welcome), 1), keep, _mean(deleting)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(len(values), 1)


def _sentences(text: str) -> int:
    """Tokenised text has no capitals to go by, but its stops stand alone."""
    tokens = text.split()
    stops = sum(token in (".", "!", "?") for token in tokens[:-1])
    return stops + 1 if stops else len(split_sentences(text))

"""Drops and moves subtrees, applies the editor's splits, and rewords as all three learners do."""

from collections.abc import Iterator, Sequence
from itertools import chain

from simplify.baselines import lexical, phrase, phrase_table, tree
from simplify.baselines.bold_splits import split_boldly
from simplify.baselines.grammar import Doc
from simplify.baselines.tokens import overlap, rewrite
from simplify.baselines.word_alignment import Aligned
from simplify.sentences.suggestions import Construction, simplify_sentences
from simplify.systems.interface import Progress
from simplify.systems.learned import Learned
from simplify.words.edits import Edit
from simplify.words.safe import safe_edits
from simplify.words.target_rows import TargetRow


def train(pairs: Sequence[Aligned], answers: Sequence[TargetRow], progress: Progress) -> Learned:
    parts = (
        tree.train(pairs, progress),
        phrase_table.train(pairs, progress),
        lexical.train(pairs, answers, progress),
    )
    return Learned(
        [rule for part in parts for rule in part.rules],
        {name: value for part in parts for name, value in part.parameters.items()},
    )


def _split(texts: list[str]) -> list[str]:
    """Apply every sentence rule, except where that would turn a passive round, which often errs."""
    results = dict(zip(texts, simplify_sentences(texts), strict=True))
    turned = [text for text in texts if Construction.PASSIVE in results[text].steps]
    results.update(zip(turned, simplify_sentences(turned, only_safe=True), strict=True))
    return [" ".join(results[text].sentences) for text in texts]


def _plain_links(doc: Doc) -> Iterator[Edit]:
    """Reword two links that editors often do, but that only a parse tells from their twins."""
    for word in doc:
        ending = doc[max(0, word.i - 2) : word.i + 1]
        if word.lower_ == "following" and word.dep_ == "prep":
            yield Edit(word.idx, ending.end_char, "after")
        elif ending.text == "as well as" and word.dep_ == "cc" and "subj" not in word.head.dep_:
            yield Edit(ending.start_char, ending.end_char, "and")


class Combined:
    def __init__(self, learned: Learned) -> None:
        self.tree, self.lexical = tree.Tree(learned), lexical.Lexical(learned)
        self.phrase = phrase.Phrase(learned)

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        # Dropping comes first: an aside that is split off is a sentence, and stays.
        pruned = [self.tree.drafts(doc, []) for doc in tree.parse(lines)]
        texts = list(dict.fromkeys(chain.from_iterable(pruned)))
        splits = _split([split_boldly(doc) for doc in tree.parse(texts)])
        finished = {
            text: self._reword(doc) for text, doc in zip(texts, tree.parse(splits), strict=True)
        }
        return [[*(finished[text] for text in drafts), drafts[1]] for drafts in pruned]

    def _reword(self, doc: Doc) -> str:
        line = doc.text
        edits = safe_edits(line)
        edits += [edit for edit in _plain_links(doc) if not overlap(edit, edits)]
        for proposed in (self.lexical.edits(line), self.phrase.edits(line, phrase.CAUTIOUS)):
            edits += [edit for edit in self.tree.fitting(doc, proposed) if not overlap(edit, edits)]
        return rewrite(line, self.tree.reworded(doc, edits))

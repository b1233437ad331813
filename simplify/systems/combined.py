"""The tree's drops and moves, then the editor's splits, then the rewordings of both learners."""

from collections.abc import Sequence
from itertools import chain

from simplify.sentences.suggestions import simplify_sentences
from simplify.systems import lexical, tree
from simplify.systems.interface import Progress
from simplify.systems.learned import Learned
from simplify.systems.tokens import rewrite
from simplify.systems.word_alignment import Aligned
from simplify.words.target_rows import TargetRow

SAFE = False


def train(pairs: Sequence[Aligned], answers: Sequence[TargetRow], progress: Progress) -> Learned:
    subtrees, single_words = tree.train(pairs, progress), lexical.train(pairs, answers, progress)
    return Learned(
        subtrees.rules + single_words.rules, subtrees.parameters | single_words.parameters
    )


class Combined:
    def __init__(self, learned: Learned) -> None:
        self.tree, self.lexical = tree.Tree(learned), lexical.Lexical(learned)

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        # Dropping comes first: an aside that is split off is a sentence, and stays.
        pruned = [self.tree.drafts(doc, []) for doc in tree.parse(lines)]
        texts = list(dict.fromkeys(chain.from_iterable(pruned)))
        splits = [
            " ".join(result.sentences) for result in simplify_sentences(texts, only_safe=SAFE)
        ]
        finished = {
            text: rewrite(doc.text, self.tree.reworded(doc, self.lexical.edits(doc.text)))
            for text, doc in zip(texts, tree.parse(splits), strict=True)
        }
        return [[*(finished[text] for text in drafts), drafts[1]] for drafts in pruned]

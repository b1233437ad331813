"""The editor's splits, then the tree's drops and moves, with the rewordings of both learners."""

from collections.abc import Sequence
from itertools import chain

from simplify.sentences.suggestions import simplify_sentences
from simplify.systems import lexical, tree
from simplify.systems.interface import Progress
from simplify.systems.learned import Learned
from simplify.systems.word_alignment import Aligned
from simplify.words.target_rows import TargetRow


def train(pairs: Sequence[Aligned], answers: Sequence[TargetRow], progress: Progress) -> Learned:
    subtrees, single_words = tree.train(pairs, progress), lexical.train(pairs, answers, progress)
    return Learned(
        subtrees.rules + single_words.rules, subtrees.parameters | single_words.parameters
    )


class Combined:
    def __init__(self, learned: Learned) -> None:
        self.tree, self.lexical = tree.Tree(learned), lexical.Lexical(learned)

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        splits = [result.sentences for result in simplify_sentences(lines)]
        sentences = list(dict.fromkeys(chain.from_iterable(splits)))
        drafts = {
            sentence: self.tree.drafts(doc, self.tree.reworded(doc, self.lexical.edits(sentence)))
            for sentence, doc in zip(sentences, tree.parse(sentences), strict=True)
        }
        return [
            [
                " ".join(drafts[sentence][0] for sentence in split),
                " ".join(drafts[sentence][-1] for sentence in split),
                " ".join(split),
            ]
            for split in splits
        ]

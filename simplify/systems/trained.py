"""Training a simplifier by name, and loading one that has been trained."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from simplify.baselines import combined, lexical, phrase, phrase_table, tree
from simplify.baselines.word_alignment import align_words
from simplify.systems import llm
from simplify.systems.catalogue import LLM, require_parser
from simplify.systems.examples import Example, NothingToLearn, usable_examples
from simplify.systems.folders import SUFFIX
from simplify.systems.interface import Progress, Simplifier, silently
from simplify.systems.learned import Learned
from simplify.systems.saved import built
from simplify.words.target_rows import TargetRow

_BUILDERS: dict[str, Callable[[Learned], Simplifier]] = {
    "lexical": lexical.Lexical,
    "phrase": phrase.Phrase,
    "tree": tree.Tree,
    "combined": combined.Combined,
}


def train(
    system: str,
    examples: Iterable[Example],
    answers: Sequence[TargetRow] = (),
    progress: Progress = silently,
) -> Learned:
    """`answers` teach the word ranker. Without them it keeps the editor's weights."""
    require_parser(system)
    usable = usable_examples(examples)
    learned = _learn(system, usable, answers, progress)
    if not (learned.rules or learned.parameters.get("examples")):
        raise NothingToLearn(
            f"The {len(usable):,} pairs teach nothing: a rule needs two rewrites that agree. "
            "Give more pairs."
        )
    return learned


def _learn(
    system: str, usable: list[Example], answers: Sequence[TargetRow], progress: Progress
) -> Learned:
    if system == LLM:
        return llm.train(progress(usable, "Choosing examples"))
    pairs = align_words(usable, progress)
    match system:
        case "lexical":
            return lexical.train(pairs, answers, progress)
        case "phrase":
            return phrase_table.train(pairs, progress)
        case "tree":
            return tree.train(pairs, progress)
        case "combined":
            return combined.train(pairs, answers, progress)
    raise ValueError(f"{system} learns nothing.")


def load_trained(path: Path) -> Simplifier:
    return built(path, _BUILDERS[path.name.removesuffix(SUFFIX)])

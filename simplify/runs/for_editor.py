"""What the editor takes from the simplifiers."""

from corpus_text.briefs import NO_BRIEF, Brief
from simplify.runs.stored import current_model
from simplify.systems.catalogue import LLM
from simplify.systems.folders import default_folder, find_model
from simplify.systems.learned import Learned, by_source
from simplify.systems.llm import Llm, SimilarPairs
from simplify.systems.saved import built
from simplify.words.vocabulary import Vocabulary

MAX_SUBSTITUTES = 5


def learned_substitutes(word: str) -> list[str]:
    """Return what people wrote for this form of a word, likeliest first. Empty until trained."""
    folder = default_folder()
    path = find_model(folder, "lexical") or find_model(folder, "combined")
    return built(path, _substitutes).get(word.lower(), []) if path else []


def _substitutes(learned: Learned) -> dict[str, list[str]]:
    return {
        word: [rule.target for rule in rules][:MAX_SUBSTITUTES]
        for word, rules in by_source(learned.rules, "word").items()
    }


def editors_llm(
    *, level: int | None, vocabulary: Vocabulary | None, restricted: bool, brief: Brief = NO_BRIEF
) -> Llm:
    """Somebody is waiting, so a request that fails is not made again.

    Raises InputError, with a message to show, if the model is off, or if the text is restricted
    and the operator has not allowed that.
    """
    path = current_model(LLM)
    pairs = built(path, SimilarPairs) if path else None
    return Llm(
        pairs,
        level=level,
        vocabulary=vocabulary,
        restricted=restricted,
        is_patient=False,
        brief=brief,
    )

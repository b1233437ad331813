"""Getting a simplifier ready to run.

Everything is imported on demand: the default needs none of the learners, and pages that only
list the simplifiers need nothing at all.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.errors import InputError
from corpus_text.models.store import fetch_default_models
from simplify.systems.catalogue import LLM, RULES, require_parser
from simplify.systems.interface import Simplifier

if TYPE_CHECKING:
    from simplify.words.vocabulary import Vocabulary


def load_simplifier(
    system: str,
    model: Path | None,
    *,
    level: int | None = None,
    vocabulary: "Vocabulary | None" = None,
    restricted: bool,
    is_patient: bool = True,
    brief: Brief = NO_BRIEF,
) -> Simplifier:
    """`model` is the file from `find_model`. `restricted` describes the lines to come.

    A caller that is not patient has somebody waiting, so no model is fetched, and a failing
    endpoint is not asked again.
    """
    if system == RULES:
        from simplify.systems.rules import Rules

        if is_patient:
            fetch_default_models()
        return Rules(vocabulary, brief)
    if system == LLM:
        from simplify.systems.llm import Llm, SimilarPairs
        from simplify.systems.saved import built

        pairs = built(model, SimilarPairs) if model else None
        return Llm(
            pairs,
            level=level,
            vocabulary=vocabulary,
            restricted=restricted,
            is_patient=is_patient,
            brief=brief,
        )
    from simplify.systems.trained import load_trained

    require_parser(system)
    if model is None:
        raise InputError(
            f"The {system} simplifier has not been trained. Run `corpus train_simplifier {system} "
            f"--release RELEASE.zip`, or `corpus train_simplifier {system} --pairs ORIGINALS "
            "SIMPLIFIED...`."
        )
    return load_trained(model)

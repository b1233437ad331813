"""The simplifiers by name."""

import os
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.models.parser import has_parser
from corpus_text.models.store import MASKED, has_model, models_are_on


class System(NamedTuple):
    description: str
    learns: bool = True
    needs_parser: bool = False
    is_baseline: bool = True  # For research: it may drop a condition or break the grammar.
    batch_lines: int = 50  # Progress is shown, and output written, after each batch.


MAX_LEVEL = 12
RULES, LLM = "rules", "llm"
SYSTEMS = {
    RULES: System(
        "Applies the editor's suggestions where they are safe.", learns=False, is_baseline=False
    ),
    "lexical": System("Replaces single words, by learned rules and a ranker."),
    "phrase": System("Rewords and deletes phrases, by a phrase table and a language model."),
    "tree": System("Drops, moves and rewords parts of the parse tree.", needs_parser=True),
    "combined": System("Applies those three, and the editor's splits.", needs_parser=True),
    LLM: System(
        "Asks the operator's language model, showing it similar pairs.",
        is_baseline=False,
        batch_lines=1,
    ),
}


def llm_is_on() -> bool:
    return bool(os.environ.get("CORPUS_LLM_URL", "").strip())


def notice(system: str) -> str:
    """Say what a simplifier lacks just now, or return "" if it lacks nothing."""
    if system != RULES or has_model(MASKED):
        return ""
    if models_are_on():
        return "The RoBERTa model is not installed, so rules replaces fewer words."
    return "Models are off, so rules replaces fewer words and checks meaning less well."


def require_parser(system: str) -> None:
    if SYSTEMS[system].needs_parser and not has_parser():
        raise InputError(
            f"The {system} simplifier needs the parser, which is not installed. "
            "Run `make install-models`, or choose another simplifier."
        )

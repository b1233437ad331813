"""The method of a version written in the editor: which suggestions are in its text."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from corpus_text.normalise import clean
from simplify.models import Draft, DraftLine

MAX_NAMED = 40


class Use(StrEnum):
    SUBSTITUTE = "substitute"
    EXPLANATION = "explanation"
    PASSIVE = "passive"
    READER = "reader"
    LLM = "llm"


def describe_method(
    draft: Draft, lines: Sequence[DraftLine], warned: Sequence[int], may_quote: bool
) -> str:
    """A method is public, so it names words only of a document that may be quoted."""
    found: dict[str, list[str]] = {use: [] for use in Use}
    splits = []
    for line in lines:
        if not line.work or line.text in ("", line.original):
            continue
        splits += [split["construction"] for split in line.work["splits"]]
        for used in line.work["used"]:
            before, after = clean(used["before"]), clean(used["after"])
            if after.lower() in line.text.lower():  # Or else the writer has typed over it.
                is_swap = used["kind"] == Use.SUBSTITUTE
                found[used["kind"]].append(f"{before} → {after}" if is_swap else before)
    models = f" ({', '.join(draft.llm_models)})" if draft.llm_models else ""
    uses = [
        _counted("Word substitutes", found[Use.SUBSTITUTE], named=may_quote),
        _counted("Explanations", found[Use.EXPLANATION], named=may_quote),
        _counted("Sentence splits", splits, named=True),
        _counted("Passives made active", found[Use.PASSIVE], named=False),
        _counted("Sentences addressed to the reader", found[Use.READER], named=False),
        _counted(f"Rewrites by a large language model{models}", found[Use.LLM], named=False),
    ]
    own = draft.vocabulary
    vocabulary = f"the writer’s own list of {own.size:,} words" if own else "the default list"
    opening = f"Written by a person in the editor, with {vocabulary}."
    closing = "Suggestions used:" if any(uses) else "No suggestions were used."
    warnings = _counted("Lines saved with an open warning", [f"line {n}" for n in warned], True)
    return "\n".join([f"{opening} {closing}", *filter(None, [*uses, warnings])])


def _counted(label: str, names: list[str], named: bool) -> str:
    if not names:
        return ""
    counts = Counter(names)
    shown = [name if n == 1 else f"{name} ×{n}" for name, n in counts.most_common(MAX_NAMED)]
    if len(counts) > MAX_NAMED:
        shown.append("and others")
    return f"{label}: {len(names):,}" + (f" ({', '.join(shown)})." if named else ".")

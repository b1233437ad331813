"""The few splits that are safe without a parser."""

import re

from simplify.sentences.scope import CONDITION, REPORT, TIME_LIMIT, is_statement
from simplify.sentences.wording import as_sentence, is_balanced

_AUXILIARY = (
    r"(?:is|are|was|were|has|have|had|do|does|did|must|may|might|can|cannot|could|will|would"
    r"|shall|should|(?:is|are|was|were|has|have|do|does|did|ca|wo|could|would|should)n['’]t)"
)
# A word that starts a clause or a phrase of its own cannot be part of a plain subject.
_NOUN = r"(?!(?:that|which|who|whose|whom|you|we|they|it|he|she|to|as|and|or|the|an?)\b)[\w'’-]+"
_CLAUSE = re.compile(
    r"(?:(?:however|therefore|instead|also|for example),? )?(?:"
    r"(?:I|we|they|he|she) (?!(?:and|or|who)\b)\w+"
    rf"|(?:you|it|there|this|these)(?: also| still)?(?: {_AUXILIARY}|['’](?:ll|re|s|ve))"
    r"|you (?:agree|need|own|keep)"
    rf"|(?:the|this|these|your|our|their|its|an?)(?: {_NOUN}){{1,4}} {_AUXILIARY}"
    r")\b",
    re.IGNORECASE,
)
_JOINT = re.compile(r"; (?:(and|but) )?|, (and|but) ")
_INNER_CLAUSE = re.compile(r"\b(?:that|which|who|whose|because|how|why|what|not only)\b|[:,]", re.I)


def split_at_joints(sentence: str) -> tuple[str, ...]:
    """Split where a plain subject and verb open both sides of "; ", ", and" or ", but"."""
    if not is_statement(sentence) or not _CLAUSE.match(sentence) or sentence.count(";") > 1:
        return (sentence,)
    for joint in _JOINT.finditer(sentence):
        first, second = sentence[: joint.start()], sentence[joint.end() :]
        conjunction = joint[1] or joint[2]
        if not (_CLAUSE.match(second) and is_balanced(first)):
            continue
        if CONDITION.search(first) or REPORT.search(first) or ":" in first:
            break
        if conjunction == "and" and (
            _INNER_CLAUSE.search(first) or CONDITION.search(second) or TIME_LIMIT.search(second)
        ):
            continue
        if "not only" not in first.lower():
            rest = as_sentence("But" if conjunction == "but" else "", second)
            return (as_sentence(first), *split_at_joints(rest))
    return (sentence,)

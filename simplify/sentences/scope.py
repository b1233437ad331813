"""Words whose reach a split must not cut short.

These tests read the words more than their tags, so that a wrong tag cannot hide a condition.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_text.qualifiers import (
    CIRCUMSTANCES,
    CONDITIONS,
    NEAR_NEGATIONS,
    NEGATIONS,
    PROHIBITIONS,
)
from simplify.sentences.clauses import FINITE, Clause, clause, is_complete
from simplify.sentences.spans import Span

# Past this, a line is a run-on list or a table, and its tags are not to be trusted.
MAX_SENTENCE_CHARACTERS = 700


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


# A needless doubt costs only a split, so these add what may be a condition or a negation.
CONDITION = _any_of(
    "|".join(sorted(CONDITIONS | CIRCUMSTANCES)) + r"|once(?! a\b)|otherwise|suppose|if so"
    r"|(?<!decide )(?<!determine )(?<!know )(?<!check )whether"
    r"|provid(?:ed|ing)(?: ?,)? (?:that|you|we|they|it|however)|(?<=, )provided|as soon as"
    r"|in (?:the|this|that|which) case|in event|to the (?:extent|degree)|for (?:the )?purposes of"
    r"|^should|should (?:we|they|he|she|it|there|any|the|an?)"
)
NEGATION = _any_of(
    "|".join(sorted(NEGATIONS | NEAR_NEGATIONS | PROHIBITIONS)) + r"|\w+n ?['’] ?t|prohibitions?"
)
REPORT = _any_of(
    r"sa(?:y|ys|id)|(?:states?|stated|claims?|claimed|reports?|reported|notes|noted|found) that"
    r"|(?:explain(?:s|ed)|indicate[sd]|testifie[sd]) that"
    r"|(?:claim|state|report)(?:s|ed) (?:you|he|she|it|they|we|the|your)"
    r"|told|tells|wrote (?:to|that)|informed (?:us|you|that)|warn(?:s|ed)|denie[sd]|suspects?"
    r"|alleg\w+|argue[sd]?|assert(?:s|ed)?|believe[sd]?|thinks?|thought|according to"
    r"|(?:agree|acknowledge|certify|declare|understand|warrant|represent|promise|confirm)s? that"
)
QUANTIFIER = _any_of(
    r"all|any|anyone|anybody|anything|each|every|everyone|everybody|everything|no|none|nobody"
    r"|nothing|few|(?<!the )most|only|either|neither|whoever|whatever|some|someone|something|many"
)
TIME_LIMIT = _any_of(
    r"within|before|after|upon|during|prior to|in advance|no later than"
    r"|by (?:the end|the time|\d\w*)"
)
# These cover each of several acts as readily as the last.
_SHARED_TERM = _any_of(
    r"(?:at|in) (?:any|no|our|its|your own)|for (?:any|no) (?:reason|purpose|charge|cause)"
    r"|without|free of|in order to|so that"
)
_CLOSING_TERM = _any_of(
    r"by|for|on|at|in|from|with|without|near|while|whilst|provided|providing|or"
    r"|against|over|through|around|inside|next|forthwith"
    r"|every|each|daily|twice|times|overnight|today|now|soon|immediately|promptly"
)
POINTS_BACK = r"it|its|they|them|their|he|she|his|her|th[eo]se|this|that|such|so"
RULE = _any_of(r"must|shall|should|needs?|required?|requires|may|can|only|ha(?:ve|s) to|entitled")


class Cut(NamedTuple):
    first: Span
    parts: Clause  # Of the first half
    joint: Span
    rest: Span

    @property
    def is_set_off(self) -> bool:
        return self.joint.has("^[,;-]")

    @property
    def word(self) -> str:
        return self.joint.trimmed().said


def cuts_at(joints: str, sentence: Span) -> Iterator[Cut]:
    """Yield each joint that follows a whole clause, unless what comes next may be reported."""
    for first, joint, rest in sentence.around(joints):
        parts = clause(first)
        if parts and rest and is_complete(first) and not REPORT.search(first.said):
            yield Cut(first, parts, joint, rest)


def is_statement(text: str) -> bool:
    """Return False for a question, or an item of a list that is no whole sentence."""
    return (
        0 < len(text) <= MAX_SENTENCE_CHARACTERS
        and not (text[0].islower() or text.isupper() or text.startswith("- "))
        and not re.search(r"(?:[?;,]\W{0,2}|\b(?:and|or))$", text)
    )


def is_conditional(span: Span) -> bool:
    return bool(CONDITION.search(span.said))


def is_denied(span: Span) -> bool:
    return bool(NEGATION.search(span.said))


def is_limited(span: Span) -> bool:
    return is_denied(span) or bool(QUANTIFIER.search(span.said))


def is_fact(span: Span) -> bool:
    """In a rule, closing words limit the duty, and the first half alone would overstate it."""
    return not (RULE.search(span.said) or is_conditional(span) or is_denied(span))


def has_limit(span: Span) -> bool:
    """Whether a condition, a deadline or a term here may also hold for an earlier verb."""
    return any(words.search(span.said) for words in (CONDITION, TIME_LIMIT, _SHARED_TERM))


def is_supposed(parts: Clause) -> bool:
    """Whether the clause opens with a case, to which "in that case" can point."""
    opening = parts.opening
    return (is_conditional(opening) and opening.has(FINITE)) or opening.says("if so|in that case")


def opens_with_term(parts: Clause) -> bool:
    """Return True for "On Sundays the office is shut", where Sundays may cover what follows."""
    return parts.opening.has("[^a,]") and not parts.is_past


def may_share_term(cut: Cut) -> bool:
    """Return True for "Rest and drink water for three days", where the term may cover both.

    A statement of fact with a term of its own needs no other: "It opened in May and shut in June".
    """
    first, parts, _, rest = cut
    is_duty = parts.predicate.has("^a*[mb]")
    if has_limit(rest) or (is_duty and first.says("or")) or not parts.complement:
        return True
    if first.says(r"for(?: \D\S*){1,3}$") and not parts.is_past:
        return True  # "The fee is waived for veterans, and the wait is shorter".
    has_own = _CLOSING_TERM.search(first.said) and not is_duty
    return bool(_CLOSING_TERM.search(rest.said)) and not has_own


def goes_on(rest: Span) -> bool:
    """Whether the main clause may go on after an aside or a reason."""
    is_one_series = rest.fits("[^;:]*,[^;:mzvyb]*,c[^;:mzvybc]*")
    has_joint = rest.has("[;:]|,c|c(?:k|a?r|d[jn]*[nsp][mzv])|^[^mzvy]*ca?[mzvy]|,a?[mzvy]")
    return has_joint and not is_one_series

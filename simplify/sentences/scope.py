"""Words whose reach a split must not cut short.

These tests read the words and not the parse, so that a wrong parse cannot hide a condition.
"""

import re

from corpus_text.qualifiers import (
    CIRCUMSTANCES,
    CONDITIONS,
    NEAR_NEGATIONS,
    NEGATIONS,
    PROHIBITIONS,
)

# Past this, a line is a run-on list or a table, and its parse is not to be trusted.
MAX_SENTENCE_CHARACTERS = 700

MODAL = r"(?:must|may|might|can|cannot|could|will|would|shall|should)"
PREPOSITION = r"(?:in|on|at|for|by|of|to|under|from|with|without|as|through)"
DETERMINER = r"(?:the|an?|this|these|your|our|their|its|his|her|any|all)"


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


# A needless doubt costs only a split, so these add what may be a condition or a negation.
CONDITION = _any_of(
    "|".join(sorted(CONDITIONS | CIRCUMSTANCES)) + r"|once(?! a\b)|otherwise|suppose"
    r"|(?<!decide )(?<!determine )(?<!know )(?<!check )whether"
    r"|provid(?:ed|ing),? (?:that|you|we|they|it|however)|(?<=, )provided|as soon as"
    r"|in (?:the|this|that|which) case|in event|to the (?:extent|degree)|for (?:the )?purposes of"
    r"|(?-i:^Should|^Had|^Were)|should (?:we|they|he|she|it|there|any|the|an?)"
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
TIME_LIMIT = _any_of(r"within|before|after|upon|during|no later than|by the (?:end|time)")
_CLOSING_TERM = _any_of(
    r"by|for|on|at|in|from|with|without|near|while|whilst|prior to|provided|providing|or"
    r"|against|over|through|around|inside|next|forthwith"
    r"|every|each|daily|twice|times|overnight|today|now|soon|immediately|promptly"
)
# After an aside or a reason, this may go on with the main clause.
FURTHER_CLAUSE = _any_of(r"(?:and|or|but) (?:else|I|we|you|he|she|it|they|there)")
HAS_MODAL = re.compile(rf"\b{MODAL}\b")
_OPENING_TERM = re.compile(rf"(?:{PREPOSITION}|{TIME_LIMIT.pattern}) ", re.IGNORECASE)
_GROUND = re.compile(r" for(?: [^\s\d]+){1,3}$")
_PAST = _any_of(r"was|were|had|did")
_MAY_TAKE_REASON = _any_of(
    rf"to (?!{DETERMINER} )\w+|(?:{PREPOSITION}|about) \w+ing|{MODAL} .* for|in part$|both$"
)


def is_statement(text: str) -> bool:
    """Return False for a question, the lead-in to a list, or an item that continues one."""
    return (
        0 < len(text) <= MAX_SENTENCE_CHARACTERS
        and not (text[0].islower() or text.isupper())
        and not re.search(r"(?:[?:;,]\W{0,2}|\b(?:and|or))$", text)
    )


def opens_with_term(first: str) -> bool:
    """Return True for "On Sundays the office is shut", where Sundays may cover what follows."""
    return bool(_OPENING_TERM.match(first)) and not _PAST.search(first)


def may_share_term(first: str, second: str, *, is_duty: bool) -> bool:
    """Return True for "Rest and drink water for three days", where the term may cover both.

    A statement of fact with a term of its own needs no other: "It opened in May and shut in June".
    """
    if first.endswith("ed") and " to " in second:
        return True  # "The agent is authorised and is required to collect it".
    if _GROUND.search(first) and not _PAST.search(first):
        return True  # "The fee is waived for veterans, and the wait is shorter".
    return bool(_CLOSING_TERM.search(second)) and (is_duty or not _CLOSING_TERM.search(first))


def is_limited(text: str) -> bool:
    return bool(NEGATION.search(text) or QUANTIFIER.search(text))


def may_hold_reason(main: str) -> bool:
    """Return True if "because" may explain only a part, as after "It is illegal to evict her"."""
    return bool(_MAY_TAKE_REASON.search(main))


def may_restrict(main: str, remark: str) -> bool:
    """Return True if the words after ", which" may pick out some: "items, which are lost"."""
    if remark.startswith("means "):
        return False
    is_rule_for_a_kind = HAS_MODAL.search(main) and re.search(r"\ban?(?: \S+){1,2}$", main)
    return is_limited(main) or remark.startswith(("are ", "have ")) or bool(is_rule_for_a_kind)


def governs_what_follows(text: str) -> bool:
    """Return True if words after this text may be only supposed, denied or reported."""
    return any(pattern.search(text) for pattern in (CONDITION, NEGATION, REPORT))

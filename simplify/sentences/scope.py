"""Words whose reach a split must not cut short.

These tests read the words and not the parse, so that a wrong parse cannot hide a condition.
"""

import re

# Past this, a line is a run-on list or a table, and its parse is not to be trusted.
MAX_SENTENCE_CHARACTERS = 700


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


CONDITION = _any_of(
    r"if|unless|until|when|whenever|wherever|where|once(?! a\b)|except|otherwise"
    r"|(?<!decide )(?<!determine )(?<!know )(?<!check )whether"
    r"|provid(?:ed|ing),? (?:that|you|we|they|it|however)|(?<=, )provided|assuming|suppose"
    r"|(?:as|so) (?:long|soon) as|in (?:the )?(?:event|case)|in (?:this|that|which) case"
    r"|on (?:the )?condition|subject to|to the extent|for (?:the )?purposes of"
    r"|(?-i:^Should|^Had|^Were)|should (?:you|we|they|he|she|it|there|any|the|an?)"
)
NEGATION = _any_of(
    r"not|no|never|none|nothing|nobody|neither|nor|cannot|\w+n ?['’] ?t|hardly|rarely|seldom"
    r"|prohibit\w*|forbid\w*|illegal|unlawful"
)
REPORT = _any_of(
    r"sa(?:y|ys|id)|(?:states?|stated|claims?|claimed|reports?|reported|notes|noted|found) that"
    r"|(?:explain(?:s|ed)|indicate[sd]|testifie[sd]) that"
    r"|alleg\w+|argue[sd]?|assert(?:s|ed)?|believe[sd]?|thinks?|thought|according to"
    r"|(?:agree|acknowledge|certify|declare|understand|warrant|represent|promise|confirm)s? that"
)
QUANTIFIER = _any_of(
    r"all|any|anyone|anybody|anything|each|every|everyone|everybody|everything|no|none|nobody"
    r"|nothing|few|(?<!the )most|only|either|neither|whoever|whatever|some|someone|something|many"
)
TIME_LIMIT = _any_of(r"within|before|after|upon|during|no later than|by the (?:end|time)")


def is_statement(text: str) -> bool:
    """Return False for a question, the lead-in to a list, or an item that continues one."""
    return (
        0 < len(text) <= MAX_SENTENCE_CHARACTERS
        and not (text[0].islower() or text.isupper())
        and not re.search(r"(?:[?:;,]\W{0,2}|\b(?:and|or))$", text)
    )


def governs_what_follows(text: str) -> bool:
    """Return True if words after this text may be only supposed, denied or reported."""
    return any(pattern.search(text) for pattern in (CONDITION, NEGATION, REPORT))

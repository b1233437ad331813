"""What a word is. Every package that reads words builds its pattern from these."""

import re

_CLITICS = r"(?:['’][^\W\d_]+)*"
# A number keeps its separators ("1,000.00") and a word its apostrophes ("don't").
WORD = re.compile(rf"\d+(?:[.,:]\d+)+|[^\W_]+{_CLITICS}")
# A word of letters alone, for patterns that read numbers in their own way.
SPELT = rf"[^\W\d_½¼¾⅓⅔]+{_CLITICS}"
# Words that are written as one: "co-pay", "and/or", "irs.gov".
COMPOUND = r"\w+(?:['’.,:&/@-]\w+)*"
# These part words as a space does. A hyphen does not, nor the dash of a range such as "10–15".
DASH = re.compile(r"—|―|…|--|–(?:(?<!\d–)|(?![\d$£€]))")
_COUNTED = re.compile(r"\w\S*")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set(
    """
    a about above after again against all also am an and any are as at be because been before
    being below between both but by can could did do does doing down during each few for from
    had has have having he her here hers herself him himself his how i if in into is it its itself
    just may me might more most must my myself no nor not now of off on once only or other our ours
    ourselves out over own same shall she should so some such than that the their theirs them
    themselves then there these they this those through to too under until up us very was we were
    what when where which while who whom whose why will with would you your yours yourself
    """
)


def words(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case, with straight apostrophes."""
    return WORD.findall(text.lower().replace("’", "'"))


def count_words(text: str) -> int:
    """Count as a word processor does, so "co-pay" and "and/or" are one word each."""
    return len(_COUNTED.findall(DASH.sub(" ", text)))

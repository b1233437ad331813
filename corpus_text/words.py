"""Words, as the checks, the aligner and the editor see them."""

import re

# A number keeps its separators ("1,000.00") and a word its apostrophes ("don't").
WORD = re.compile(r"\d+(?:[.,:]\d+)+|[^\W_]+(?:['’][^\W\d_]+)*")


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

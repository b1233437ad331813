"""The words that deny a statement or make it depend on something.

The checks notice when a rewrite loses one, and the splitter never parts one from what it governs.
"""

from corpus_text.word_classes import Tag, members


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


_CONTRACTED = {word for word in members(Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL) if "n't" in word}
_CONTRACTED |= {"needn't", "shan't", "ain't"}
NEGATIONS = _phrases(
    "not, no, never, none, neither, nor, nobody, nothing, nowhere, no one, no longer, cannot"
).union(_CONTRACTED, (word.replace("'", "") for word in _CONTRACTED))
NEAR_NEGATIONS = _phrases("hardly, barely, rarely, seldom")
PROHIBITIONS = _phrases(
    """prohibit, prohibits, prohibited, prohibiting, forbid, forbids, forbidden, forbidding, banned,
    illegal, unlawful, against the law, under no circumstances, restricted from"""
)
NEGATIVE_PREFIXES = ("non", "un", "in", "im", "il", "ir", "dis")

EXCEPTIONS = _phrases(
    "unless, except, excluding, other than, apart from, with the exception of, aside from"
)
CONDITIONS = EXCEPTIONS | _phrases(
    """if, provided that, providing that, provided you, provided the, provided it, provided they,
    provided your, provided there, contingent, contingent upon, conditional, conditional upon,
    as long as, so long as, on condition, on the condition, in the event, in case, in the case of,
    in cases where, in cases of, in the absence of, absent, only on, only by, only at, only during,
    only if, only when, only where, only after, only with, only in, only for, only while,
    should you, should your, assuming, failure to"""
)
# These open a condition in a rule, but only tell the time or place in a story.
CIRCUMSTANCES = _phrases("when, whenever, where, wherever, until, till, subject to")

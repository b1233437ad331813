"""Where English lets a replacement stand. A phrase cannot go everywhere that one word can."""

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB, forms
from corpus_text.word_classes import Tag, members
from corpus_text.words import word_set
from simplify.words.neighbours import (
    ARTICLES,
    DETERMINERS,
    OBJECT_STARTS,
    PREPOSITIONS,
    Neighbours,
    is_content_word,
    is_joined,
    neighbours,
)
from simplify.words.vetting import Swap, upsets_sentence

_PARTICLES = word_set("out up off back down away aside together")
_PRONOUNS = word_set("it them you us him me")
_COMPARING = word_set("more most less least very")
_UNCOUNTED = word_set(
    "permission proof advice help information pay work mail equipment housing trouble privacy "
    "knowledge money progress spending funding cleaning sharing"
)
_JOINERS = word_set("but so or")
_CLAUSE_ENDS = frozenset({"", ".", ";", ":", "?", "!", "(", ")", "-", "•"})
_LINKS = PREPOSITIONS | members(Tag.TO, Tag.RELATIVE, Tag.NOT, Tag.IF)


def can_stand(swap: Swap, part: str | None) -> bool:
    """`part` is the part of speech of the words that go. A set phrase has none."""
    if is_joined(*swap[:3]) or upsets_sentence(swap):
        return False
    pieces, around = swap.text.lower().split(), neighbours(*swap[:3])
    if swap.text.lower() in _JOINERS:  # "It has, therefore, agreed" is not "It has, so agreed".
        return around.previous in _CLAUSE_ENDS | {"and"}
    if part == NOUN and pieces[-1] in _UNCOUNTED and around.previous in ("a", "an"):
        return False
    if len(pieces) == 1:
        return True
    if part == VERB:
        return _takes_verb_phrase(pieces, around)
    return _LINKS.isdisjoint(pieces) or _takes_linked_phrase(part, around, swap)


def _takes_verb_phrase(pieces: list[str], around: Neighbours) -> bool:
    """Catch "force out them", "use again the form" and "the set aside amount"."""
    last, has_object = pieces[-1], around.following in OBJECT_STARTS or around.before_content_word
    if last in _PARTICLES and around.following in _PRONOUNS:
        return False
    if has_object and (last == "again" or any(form.tag == "JJR" for form in forms(last))):
        return False
    return around.governor not in ARTICLES


def _takes_linked_phrase(part: str | None, around: Neighbours, swap: Swap) -> bool:
    """Catch "easy to burn liquid", "is on purpose sent" and "the person who applies's form"."""
    if part == NOUN:
        is_owner = swap.sentence.startswith(("'s", "’s"), swap.end)
        goes_on = around.before_content_word or around.following == "of"
        return not (is_owner or goes_on or is_content_word(around.previous))
    if part == ADJECTIVE:
        return not (around.before_content_word or around.previous in DETERMINERS | _COMPARING)
    if part == ADVERB:
        return not around.before_content_word or around.previous in _CLAUSE_ENDS
    return True

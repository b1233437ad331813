"""Tells a rewording from the accidents of word alignment."""

from collections.abc import Sequence
from functools import lru_cache

from corpus_text.forms import forms, lemmas
from corpus_text.frequency import zipf
from corpus_text.words import STOP_WORDS, word_set
from simplify.baselines.tokens import ASIDE, Token
from simplify.systems.learned import Rule
from simplify.words.neighbours import ARTICLES, BE, HAVE
from simplify.words.offensive import is_offensive
from simplify.words.opposites import are_opposite
from simplify.words.vectors import MEANING, USAGE, space

# Adverbs and adjectives that a sentence cannot lose
NEEDED_WORDS = word_set(
    """
    not never no only as so too more most less least how when where why ago away back well long
    same other few many much such last next first own enough rather either neither both longer
    there here together apart far close due always following past about nearly almost
    """
)
_PLAIN_ZIPF = 5.3
_LEAST_SIMILARITY = 0.35
_TRUSTED_ORIGINALS = 3
_FORMAL_PREPOSITIONS = frozenset({"such as", "upon", "throughout", "towards", "amongst", "via"})
_PLAIN_PREPOSITIONS = frozenset({"like", "on", "in", "to", "among", "by", "through"})
_SUBJECTS = frozenset({"he", "she", "it", "they", "we", "you", "there"})
_PARTICLES = word_set("to of for with in on from as by at into upon up out off down that than")


def wording(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def is_content(word: str) -> bool:
    return word[0].isalpha() and word not in STOP_WORDS


def bound_particle(tokens: Sequence[Token], end: int) -> str:
    """Return the word after a phrase if the phrase may have chosen it, as in "consists of".

    A rewording must have been seen before that same word: "includes of" is not English.
    """
    following = tokens[end].text if end < len(tokens) else ""
    if following not in _PARTICLES:
        return ""
    own = tags(tokens[end - 1].text)
    if following == "by" and "VBN" in own:
        return ""
    is_plain_noun = own <= {"NN", "NNS"} or (end > 1 and tokens[end - 2].text in ARTICLES)
    return "" if is_plain_noun and following not in ("to", "that") else following


def suits_tense(tokens: Sequence[Token], end: int, target: str) -> bool:
    """Whether "saw" or "seen" is the right rewording of "observed" in this place."""
    both = {"VBD", "VBN"}
    new = tags(target.partition(" ")[0]) & both
    if not both <= tags(tokens[end - 1].text) or len(new) != 1:
        return True
    near = {token.text for token in tokens[max(0, end - 3) : end - 1]}
    is_participle = bool(near & (BE | HAVE)) or wording(tokens[end : end + 1]) == "by"
    return new == {"VBN"} if is_participle else new == {"VBD"} and not near & {",", *ARTICLES}


def can_reword(source: Sequence[Token], target: Sequence[Token]) -> bool:
    """Whether an aligned pair of phrases could stand for each other in another sentence."""
    if any(token.is_fixed or token.text == ASIDE for token in (*source, *target)):
        return False
    return bool(target) and _can_reword(wording(source), wording(target))


@lru_cache(maxsize=2**16)
def _can_reword(source: str, target: str) -> bool:
    if _is_split(source.split(), target.split()):
        return True
    if not all(word.isalpha() for word in f"{source} {target}".split()):
        return False
    if source in _FORMAL_PREPOSITIONS:
        return target in _PLAIN_PREPOSITIONS
    old, new = (list(filter(is_content, text.split())) for text in (source, target))
    if not old:
        return False  # Pronouns, tenses and conjunctions depend on the whole sentence.
    if source == old[0] and zipf(source) > _PLAIN_ZIPF:
        return False  # It is simple already, and has too many senses for one rule.
    if new and set(new) <= set(old[:-1]):
        return False  # "internet user" is no "internet".
    if target in ("has", "have", "had"):
        return bool(tags(source) & tags(target))
    if not new:  # "prior to" may become "before", but "located" must not become "the".
        return not tags(old[-1]) & {"VBZ", "VBD", "NN", "NNS"} or source.endswith((" to", " of"))
    if is_offensive(target) or any(are_opposite(a, b) for a in old for b in new):
        return False
    if len(new) == 1 and len(old) == 1 and not lemmas(old[0]).isdisjoint(lemmas(new[0])):
        return False  # A change of tense or number suits one sentence only.
    first, new_first = source.split()[0], target.split()[0]
    if (first in STOP_WORDS) != (new_first in STOP_WORDS) and {first, new_first} & ARTICLES:
        return False
    if {"NN", "NNS"} == tags(old[-1]):
        return False  # "species" may need "type" or "types".
    return bool(tags(old[0]) & tags(new[0]) or tags(old[-1]) & tags(new[-1]))


def _is_split(source: list[str], target: list[str]) -> bool:
    """Whether a joint became a full stop, before a subject: ", and he" to ". he"."""
    is_joint = bool({";", "and", "but"} & set(source[:2])) and set(target[1:]) <= set(source)
    return is_joint and target[0] == "." and source[-1] == target[-1] and source[-1] in _SUBJECTS


def tags(word: str) -> set[str]:
    return {form.tag for form in forms(word)}


def is_credible(rule: Rule) -> bool:
    """A rule from few sentences may hold only there, unless its two sides are close in meaning."""
    if rule.originals >= _TRUSTED_ORIGINALS:
        return True
    old, new = (list(filter(is_content, text.split())) for text in (rule.source, rule.target))
    for vectors in map(space, (USAGE, MEANING)):
        ours, theirs = vectors.centre(old), vectors.centre(new)
        if ours is not None and theirs is not None:
            return float(ours @ theirs) >= _LEAST_SIMILARITY
    return False

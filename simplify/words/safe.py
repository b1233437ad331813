"""Replacements that the plain-language list vouches for by itself, with no model."""

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.forms import ADJECTIVE, NOUN, VERB
from corpus_text.words import words
from simplify.words.edits import Edit, replace_span
from simplify.words.neighbours import (
    ARTICLES,
    BE,
    DETERMINERS,
    HAVE,
    MODALS,
    OBJECT_STARTS,
    SUBJECTS,
    Neighbours,
    is_content_word,
    known_forms,
    neighbours,
)
from simplify.words.phrases import Match, find_phrases
from simplify.words.vetting import Swap, is_fixed, is_misplaced
from simplify.words.vocabulary import Vocabulary

_WORD_CLASSES = {"OBJECT": OBJECT_STARTS, "ARTICLE": ARTICLES, "BE": BE}
_CLAUSE_CHARACTERS = 120


def safe_edits(
    sentence: str, vocabulary: Vocabulary | None = None, brief: Brief = NO_BRIEF
) -> list[Edit]:
    """Return edits in order and without overlaps, ready for `apply_edits`.

    With a list, a replacement must be on it, and a single word that is on it stays.
    """
    edits: list[Edit] = []
    covered = 0
    for match in find_phrases(sentence):
        if match.start < covered:
            continue
        original = sentence[match.start : match.end]
        if " " in original:  # The words of a phrase mean something else on their own.
            covered = match.end
        text = _safe_replacement(sentence, match, brief)
        if text is None or (vocabulary is not None and not helps(original, text, vocabulary)):
            continue
        edit = replace_span(sentence, match.start, match.end, text)
        if not edits or edits[-1].end <= edit.start:
            edits.append(edit)
            covered = match.end
    return edits


def helps(original: str, text: str, vocabulary: Vocabulary) -> bool:
    return text in vocabulary and (" " in original or original not in vocabulary)


def _safe_replacement(sentence: str, match: Match, brief: Brief) -> str | None:
    if not match.phrase.safe_when or is_fixed(sentence, match.start, match.end, brief):
        return None
    around = neighbours(sentence, match.start, match.end)
    if around.previous == around.following == ",":  # A list may name words rather than use them.
        return None
    tags = _certain_tags(sentence, match, around)
    texts = {match.replacements(tag)[0] for tag in tags}
    if len(texts) != 1 or not all(_holds(c, around, tags) for c in match.phrase.safe_when):
        return None
    text = texts.pop()
    return None if is_misplaced(Swap(sentence, match.start, match.end, text)) else text


def _certain_tags(sentence: str, match: Match, around: Neighbours) -> set[str | None]:
    """Return the tags that the match may have, or none if its part of speech is in doubt."""
    part = match.phrase.part
    if part is None:
        return {None}
    wording = sentence[match.start : match.end].lower()
    rivals = {form.part for form in known_forms(wording)} - {part}
    if part == VERB:
        earlier = set(words(sentence[max(0, match.start - _CLAUSE_CHARACTERS) : match.start]))
        return {tag for tag in match.tags if _is_verb(tag, around, bool(rivals), earlier)}
    if part == NOUN and rivals:
        heads_phrase = around.previous in ARTICLES and not around.before_content_word
        return set(match.tags) if heads_phrase else set()
    if part == ADJECTIVE and around.previous in ("more", "most", "less", "least"):
        return set()
    return set(match.tags[:1])


def _is_verb(tag: str, around: Neighbours, has_rivals: bool, earlier: set[str]) -> bool:
    governor = around.governor
    has_object = around.following in OBJECT_STARTS
    if governor in ARTICLES:
        return False
    if tag == "VBN":
        return (
            governor in BE | HAVE
            or around.following == "by"
            or _may_be_late_participle(around, earlier)
        )
    if tag == "VBD":
        return governor not in BE | HAVE and (governor in SUBJECTS or has_object)
    if tag == "VBG":
        return has_object or (governor in BE and not has_rivals)
    if governor in MODALS | SUBJECTS or not has_rivals:
        return True
    return has_object and governor in ("", "to")


def _may_be_late_participle(around: Neighbours, earlier: set[str]) -> bool:
    """In "Have you notified them?" the auxiliary is further back than the governor."""
    is_finite = around.governor in SUBJECTS or around.following in DETERMINERS
    return is_finite and not HAVE.isdisjoint(earlier)


def _holds(condition: str, around: Neighbours, tags: set[str | None]) -> bool:
    if condition.startswith("not "):
        return not _holds(condition.removeprefix("not "), around, tags)
    match condition.split():
        case ["always"]:
            return True
        case ["vetted"]:
            return False
        case ["active"]:
            return "VBN" not in tags
        case ["singular"]:
            return "NNS" not in tags
        case ["before", *options]:
            return any(_is(around.following, option) for option in options)
        case ["after", *options]:
            return any(_is(around.governor, o) or _is(around.previous, o) for o in options)
    raise ValueError(f"The phrase list has an unknown condition: {condition}")


def _is(token: str, option: str) -> bool:
    match option:
        case "END":
            return token in ("", ".", ",", ";", ":", "?", "!", ")", "•")
        case "NUMBER":
            return token[:1].isdigit() or token in ("$", "£", "€")
        case "WORD":
            return is_content_word(token)
    return token in _WORD_CLASSES.get(option, (option,))

"""Changed, dropped and invented names.

A name may be shortened, abbreviated, replaced by a pronoun, or left out if it is an aside.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from corpus_text.english import english_words
from corpus_text.word_classes import Tag, word_class
from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.passage import REACH, Passage, Term
from quality.checks.finding import Finding

NOT_NAMES = ("months", "weekdays", "unit", "numbers", "quantity", "digits")
SENTENCE_OPENERS = {"the", "it", "he", "she", "they", "this", "you", "we", "if", "in"}
JOINERS = {"of", "for", "de", "the"}
NATIONALITY_ENDINGS = ("an", "ans", "ese", "ish", "ch", "ic", "i", "ss", "ek")
# Everyday short forms, which a rewrite may use for words that had no capitals.
COMMON_SHORT_FORMS = {"id", "ids", "ok", "tv", "atm", "pin", "er", "gp", "pdf", "i", "internet"}
CODE_LABELS = {"form", "forms", "schedule", "route", "vitamin"}  # "Form W-4" is "the W-4".
MAX_COMPARED = 100  # Names in one line.


class Name(NamedTuple):
    start: int
    end: int
    parts: tuple[Term, ...]


def check_names(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    lost, new = _missing(original, rewrite), _missing(rewrite, original)
    if not (lost or new):
        return
    for old, old_parts in lost:
        for name, parts in new:
            if _takes_place(original, old, old_parts, rewrite, name, parts):
                was, now = original.text(old.start, old.end), rewrite.text(name.start, name.end)
                yield changed("changed_name", [was], [now])
                return
    gone = [
        name
        for name, parts in lost
        # A name may be shortened, but not by the "B" of "Medicare Part B".
        if _is_whole(original, name, parts) or (len(parts[-1].word) == 1 and original.binds)
    ]
    added = [name for name, parts in new if _is_whole(rewrite, name, parts)]
    if gone and added:
        yield changed("changed_name", _texts(original, gone), _texts(rewrite, added))
    elif added:
        yield invented("added_name", _texts(rewrite, added))
    elif needed := [name for name in gone if not _may_go(original, name, rewrite)]:
        yield dropped("dropped_name", _texts(original, needed))


def _texts(line: Passage, names: list[Name]) -> list[str]:
    return [line.text(name.start, name.end) for name in names]


@lru_cache(maxsize=512)
def _names(line: Passage) -> list[Name]:
    places = [place for place in line.marked("capital") if _is_name_word(line, place)]
    if places and _is_caption(line, len(places)):
        places = [place for place in places if _is_name_anywhere(line.terms[place])]
    runs: list[list[int]] = []
    for place in sorted({*places, *line.marked("medicine")}):
        gap = place - runs[-1][-1] if runs else 0
        if gap == 1 or (gap == 2 and line[place - 1].word in JOINERS):
            runs[-1].append(place)
        else:
            runs.append([place])
    return [Name(run[0], run[-1] + 1, tuple(line.terms[p] for p in run)) for run in runs]


def _is_caption(line: Passage, capitals: int) -> bool:
    """Whether every word has a capital, as in "Other Income (optional)". An address is none."""
    for place, term in enumerate(line.terms):
        is_house_number = len(term.word) > 1 and term.word.isdecimal() and line[place + 1].content
        if (is_house_number or (term.content and term.text.islower())) and (
            place not in line.brackets
        ):
            return False
    return capitals > 3 or line.source.isupper() or line.terms[-1].word != "."


def _is_name_anywhere(term: Term) -> bool:
    """Whether a word is a name even where any word would have a capital."""
    is_short_form = term.text.isupper() and term.word not in english_words()
    return len(term.word) == 1 or is_short_form or _is_proper(_spelling(term))


def _is_name_word(line: Passage, place: int) -> bool:
    term = line.terms[place]
    if len(term.word) == 1:  # "Part B", "Class A"
        is_article = term.word == "a" and line[place + 1].text.isupper()  # "PARK A CAR"
        return term.word != "i" and line[place - 1].content and not is_article
    if not (term.content or "." in term.word or term.text == "US"):
        return False
    if "code" in line[place + 1].marks and term.word in CODE_LABELS:
        return False
    if not term.marks.isdisjoint(NOT_NAMES) or term.word in COMMON_SHORT_FORMS:
        return False
    if term.text.isupper():
        return len(term.word) <= 4 or term.word not in english_words()
    opens = line.starts_sentence(place) or line[place - 1].word in ("(", "[", "—")
    # A form's numbered line, "3 Enter the total", but not an address, "12 Maple Street".
    opens |= place == 1 and line[0].word[:1].isdecimal() and line[2].text.islower()
    return not opens or _is_proper(_spelling(term))


def _spelling(term: Term) -> str:
    return term.word.removesuffix("'s").replace(".", "")


def _missing(line: Passage, other: Passage) -> list[tuple[Name, list[Term]]]:
    """Return each name that has words which the other passage lacks, with those words."""
    if not _may_lack_name(line, other):
        return []
    missing = []
    for name in _names(line)[:MAX_COMPARED]:
        parts = [part for part in name.parts[:REACH] if not _is_kept(part, line, other)]
        if parts and not _is_abbreviated(name, other):
            missing.append((name, parts))
    return missing


def _may_lack_name(line: Passage, other: Passage) -> bool:
    """A quick test, which spares most lines the search for names."""
    for place in (*line.marked("capital"), *line.marked("medicine")):
        word = line.terms[place].word
        if word == "a" or not (word in other.words or word in SENTENCE_OPENERS):
            return True
    return False


def _is_kept(part: Term, line: Passage, other: Passage) -> bool:
    if part.word == "a":  # The "A" of "Class A" is not the article.
        return any(part in name.parts for name in _names(other))
    return part.word in other.words or part.key in other.content or _is_respelt(part, line, other)


def _is_respelt(part: Term, line: Passage, other: Passage) -> bool:
    """Whether the word is there as a slip, a nationality, or spelt out from its initials."""
    word = _spelling(part)
    candidates = [t for t in other.terms[:200] if t.word not in line.words and t.word[0] == word[0]]
    for twin in map(_spelling, candidates):
        shared = Prefix.similarity(word, twin)
        one_is_unknown = word not in english_words() or twin not in english_words()
        if twin == word or (one_is_unknown and len(word) > 4 and OSA.distance(word, twin) <= 1):
            return True
        if word.endswith(NATIONALITY_ENDINGS) != twin.endswith(NATIONALITY_ENDINGS):
            if shared >= max(3, min(len(word), len(twin)) - 3):
                return True
        elif shared == min(len(word), len(twin)) >= 4:
            return True
    if part.text.removesuffix("s").isupper() and len(word) > 1:
        letters = part.text.removesuffix("s").replace(".", "").lower()
        return letters.replace("usa", "us") in _initials(other)
    return False


@lru_cache(maxsize=64)
def _initials(line: Passage) -> str:
    words = (word for term in line.terms for word in term.word.split())
    return "".join(word[0] for word in words if word not in JOINERS and word != "and")


def _is_abbreviated(name: Name, other: Passage) -> bool:
    initials = "".join(part.word[0] for part in name.parts)
    short_forms = (other[place] for place in other.marked("capital")[:99])
    return len(initials) > 1 and any(
        term.text.removesuffix("s").isupper()
        and len(short := _spelling(term)) > 1
        and (short in initials or initials in short)
        for term in short_forms
    )


def _takes_place(
    original: Passage, old: Name, lost: list[Term], rewrite: Passage, name: Name, new: list[Term]
) -> bool:
    """Whether part of a name was replaced: "Maple Street" by "Market Street"."""
    kept = {part.key for part in old.parts if part not in lost}
    if any(part.key in kept for part in name.parts if part not in new):
        return True
    return len(lost[0].word) == 1 == len(new[0].word) and (
        original[old.start - 1].key == rewrite[name.start - 1].key
    )


def _is_whole(line: Passage, name: Name, missing: list[Term]) -> bool:
    """Whether all of a true name is missing. Contracts also capitalise "the Premises"."""
    if len(missing) < len(name.parts):
        return False
    first = name.parts[0]
    if len(name.parts) > 1 or first.text.isupper() or "medicine" in first.marks:
        return True
    if line.starts_sentence(name.start) and first.word.endswith(("ed", "ing", "ly")):
        return False
    if first.party:
        return False
    defined = "determiner" in line[name.start - 1].marks and _spelling(first) in english_words()
    return not defined or first.word.endswith(("an", "ese", "ish"))


def _may_go(original: Passage, name: Name, rewrite: Passage) -> bool:
    """Whether a name was only an aside or an example, or has become a pronoun."""
    earlier = original.terms[max(name.start - REACH, 0) : name.start]
    if name.start in original.brackets or any("example" in term.marks for term in earlier):
        return True
    pronouns = {term.word for term in rewrite.new("pronoun", original)} - {"you", "your"}
    return bool(pronouns & {"we", "us", "our"} or (pronouns and name.start <= 2))


def _is_proper(word: str) -> bool:
    """Whether a word is a name even where a capital proves nothing, as at a sentence's start."""
    if word in ("medicare", "medicaid"):  # The table of forms has them as common nouns.
        return True
    if word.endswith(("tion", "tions", "ment", "ments", "ness", "ity", "able", "ship")):
        return False
    is_short_or_derived = len(word) < 4 or word.endswith(("ed", "ing", "ly", "s"))
    return word_class(word) == Tag.UNLISTED and not (
        is_short_or_derived and word in english_words()
    )

"""Tests the conditions of the plain-language list. The head of data/phrases.txt describes them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import takewhile

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB, lemmas
from corpus_text.word_classes import Tag, members
from corpus_text.words import word_set
from simplify.sentences.tagger import Word, tagged, verb_share
from simplify.sentences.wording import BRACKETS
from simplify.words.neighbours import (
    ARTICLES,
    BE,
    HAVE,
    OBJECT_STARTS,
    is_content_word,
    known_forms,
    neighbours,
    tokens,
)
from simplify.words.phrases import Match, word_classes

VETTED, COMPOUND, BASE = "vetted", "compound", "base"
_PENN_TAGS = {
    VERB: {"b": "VB", "v": "VB", "z": "VBZ", "y": "VBD", "e": "VBN", "g": "VBG"},
    NOUN: {"n": "NN", "s": "NNS"},
    ADJECTIVE: {"j": "JJ"},
    ADVERB: {"a": "RB"},
}
_STARTS = frozenset(("", ".", "?", "!", ":", "•"))
_CLOSED_CLASSES = {
    "OBJECT": OBJECT_STARTS,
    "ARTICLE": ARTICLES,
    "BE": BE,
    "HAVE": HAVE,
    "DO": members(Tag.DO),
    "MODAL": members(Tag.MODAL) | word_set("we'll you'll"),
    "SEMICOLON": {";"},
    "START": _STARTS,
    "END": _STARTS | {",", ";", ")"},
}
_OPEN_CLASSES: dict[str, Callable[[str], bool]] = {
    "NUMBER": lambda token: token[:1].isdigit() or token[:1] in ("$", "£", "€"),
    "WORD": is_content_word,
    "VERB": lambda token: _may_be(token, "VB") and verb_share(token) > 0.5,
    "GERUND": lambda token: _may_be(token, "VBG"),
    "PARTICIPLE": lambda token: _may_be(token, "VBN"),
    "ADJECTIVE": lambda token: _may_be(token, "JJ"),
    "PLURAL": lambda token: _may_be(token, "NNS") or token == "people",
}
_EARLIER_SENTENCES = re.compile(r".*\w{3}[.?!][\"”’)]? (?=[A-Z])|\(?\w{1,3}[.)] ", re.DOTALL)
_MARKS = frozenset(",;:.?!")
_OPENS_CLAUSE = members(Tag.RELATIVE, Tag.THAT, Tag.WH, Tag.IF, Tag.SUBORDINATOR)
_ALSO_CONJUNCTIONS = word_set("after before until as once since")
_NOUN_PHRASE = re.compile(r"r|[do0]*(?:a?[jeg][c,]?)*[nspo0j]*[nsp]|[d0]")
_INFINITIVE = re.compile(r"[^mzvykw;:]*[tu]")
_UNTAGGED = word_set("before after opens clause later earlier rest with")
_REACH = 400  # Characters


class Place:
    """A match in its sentence, with what the conditions ask about it."""

    def __init__(self, sentence: str, match: Match) -> None:
        self.sentence, self.match = sentence, match
        self.around = neighbours(sentence, match.start, match.end)

    @cached_property
    def _tagged(self) -> tuple[Sequence[Word], str, Sequence[Word]]:
        """The words before the match, the tag of its first word, and the words after it."""
        text, start, end = self.sentence, self.match.start, self.match.end
        for remark in BRACKETS.finditer(text):  # The tagger skips these, so it gets one alone.
            if remark.start() < start < remark.end():
                skip = text.index("(", remark.start()) + 1
                text, start, end = text[skip : remark.end() - 1], start - skip, end - skip
                break
        own = tagged(text)
        tag = next((word.tag for word in own if word.start == start), "")
        return [w for w in own if w.end <= start], tag, [w for w in own if w.start >= end]

    @cached_property
    def tag(self) -> str | None:
        """The Penn tag, if the match surely has the list's part of speech."""
        part = self.match.phrase.part
        written = self.sentence[self.match.start : self.match.end].lower()
        if part != VERB and {form.part for form in known_forms(written)} == {part}:
            return self.match.tags[0]
        tag = _PENN_TAGS[part].get(self._tagged[1]) if part else None
        if tag not in self.match.tags:
            return None
        if part == NOUN:  # "Personnel" is its own plural, but must not become "staffs".
            return self.match.tags[0]
        return tag if part != VERB or self._acts_as_verb(tag) else None

    def _acts_as_verb(self, tag: str) -> bool:
        """A participle may be an adjective, and the tagger may take it for a past tense."""
        previous = "".join(word.tag for word in self._tagged[0]).rstrip("a")[-1:]
        if previous in ("d", "o", "j") and self.around.governor not in ("this", "these", "that"):
            return False
        if tag == "VBN":
            return self.around.governor in BE | HAVE or not self._next_noun
        if tag == "VBD":
            has_object = bool(self._next_noun) or self.around.following == "that"
            return previous == "r" or (previous in tuple("nspwc") and has_object)
        return True

    @cached_property
    def _next_noun(self) -> str:
        after = self._tagged[2]
        found = _NOUN_PHRASE.match("".join(word.tag for word in after))
        return after[found.end() - 1].text if found and self.around.following[:1] != "." else ""

    @property
    def is_passive(self) -> bool:
        return self.tag == "VBN" and self.around.governor not in HAVE

    @cached_property
    def subject(self) -> str:
        """The head of the subject: "proof" in "proof from the tenant must be given"."""
        before = list(self._tagged[0])
        while before and _helps_verb(before[-1]):
            before.pop()
        if before and before[-1].text in ("that", "which"):
            before.pop()
        while before and before[-1].tag in "nsprwd":
            head = before.pop()
            while head.tag in "nsp" and before and before[-1].tag in "nspjdo0":
                before.pop()
            if not before or before[-1].tag != "i" or before[-1].text in _ALSO_CONJUNCTIONS:
                return head.text
            before.pop()
        return ""

    @cached_property
    def earlier(self) -> list[str]:
        text = self.sentence[max(0, self.match.start - _REACH) : self.match.start]
        done = _EARLIER_SENTENCES.match(text)
        return tokens(text[done.end() if done else 0 :])

    @cached_property
    def rest(self) -> list[str]:
        return tokens(self.sentence[self.match.end : self.match.end + _REACH])

    @cached_property
    def verbs(self) -> list[str]:
        """The two words that follow, but for adverbs and a remark between commas."""
        after = [word.text for word in self._tagged[2] if word.tag != "a"]
        return after[after.index(",", 1) + 1 :][:2] if _is_aside(after) else after[:2]

    def looks_at(self, keyword: str) -> Sequence[str]:
        """Return the words that a condition is about."""
        match keyword:
            case "before":
                return [self.around.following]
            case "after":
                return [self.around.previous, self.around.governor]
            case "subject":
                return [self.subject]
            case "object":
                return [self.subject if self.is_passive else self._next_noun]
            case "verb":
                return self.verbs[:1]
            case "be":
                return self.verbs[1:] if self.verbs[:1] == ["be"] else []
            case "opens":
                return self.earlier[:1]
            case "clause":
                return list(takewhile(lambda token: token not in _MARKS, self.earlier[::-1]))
            case "lead":
                said = takewhile(lambda word: word.tag not in "mzvy,;:", self._tagged[0][::-1])
                return [word.text for word in said]
            case "later":
                ends = (at for at, t in enumerate(self.rest) if t in _MARKS or t in _OPENS_CLAUSE)
                return self.rest[: next(ends, len(self.rest)) + 1]
            case "earlier":
                return self.earlier
            case "rest":
                return self.rest
            case "with":
                return self.earlier + self.rest
        raise ValueError(f"The phrase list has an unknown condition: {keyword}")

    def meets_all(self, conditions: Sequence[str]) -> bool:
        """Tagging is the slow part, so the conditions that need it come last."""
        return all(map(self.meets, sorted(conditions, key=_needs_tags)))

    def meets(self, condition: str) -> bool:
        if condition.startswith("not "):
            return not self.meets(condition.removeprefix("not "))
        match condition.split():
            case ["always" | "vetted" | "compound"]:
                return True
            case ["active"]:
                return not self.is_passive
            case ["passive"]:
                return self.is_passive
            case ["transitive"]:
                return not self.is_passive and bool(self._next_noun)
            case ["infinitive"]:
                return bool(_INFINITIVE.match("".join(word.tag for word in self._tagged[2])))
            case ["base"]:  # A second gerund may be joined to the first.
                gerunds = [word for word in self._tagged[2] if _may_be(word.text, "VBG")]
                return [word.start for word in gerunds] == [self.match.end + 1]
            case ["singular"]:
                return self.tag == "NN"
            case ["plural"]:
                return self.tag == "NNS"
            case ["tag", *tags]:
                return self.tag in tags
        keyword, _, options = condition.partition(" ")
        return any(_is_among(token, options) for token in self.looks_at(keyword))


@cache
def _needs_tags(condition: str) -> bool:
    return condition.removeprefix("not ").split()[0] not in _UNTAGGED


def _is_aside(after: list[str]) -> bool:
    return after[:1] == [","] and "," in after[1:]


def _helps_verb(word: Word) -> bool:
    return word.tag in "am" or word.text in BE | HAVE | _CLOSED_CLASSES["DO"]


def _may_be(token: str, tag: str) -> bool:
    return any(form.tag == tag for form in known_forms(token))


@lru_cache(maxsize=2**16)
def _is_among(token: str, options: str) -> bool:
    listed, tests = _expanded(options)
    spellings = lemmas(token) if is_content_word(token) else {token}
    return not listed.isdisjoint(spellings) or any(test(token) for test in tests)


@cache
def _expanded(options: str) -> tuple[frozenset[str], list[Callable[[str], bool]]]:
    named = options.split()
    classes = _CLOSED_CLASSES | word_classes()
    listed = (
        word
        for option in named
        if option not in _OPEN_CLASSES
        for word in (classes[option] if option.isupper() else [option])
    )
    return frozenset(listed), [_OPEN_CLASSES[name] for name in named if name in _OPEN_CLASSES]

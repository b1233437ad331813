"""A line as the fact checks see it: a list of terms, each a word, a set phrase or a sign."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise

from corpus_text.forms import is_base_verb, stem
from corpus_text.qualifiers import NEGATIVE_PREFIXES
from corpus_text.words import SPELT, STOP_WORDS
from quality.checks.facts.vocabulary import Pole, Sense, Unit, vocabulary

# Numbers, codes and signs are facts, so they are read more finely than `words` reads them.
# Hyphens and slashes are passed over, so "twenty-four" is "twenty four" and "10-day" is "10 day".
TOKEN = re.compile(
    r"""
    (?:[A-Za-z]\.){2,6} | [ap]\.m\b                     # U.S., p.m.
    | \b (?:[A-Za-z]-|[A-Za-wyz]) \d+ \b (?![.,:/]\d)   # A code, such as W-4. "x2" is none.
    | WORD
    | \d{4}-\d\d-\d\d\b
    | \d{1,3} (?:,\d{3})+ (?!\d) (?:\.\d+)? (?:th\b)?
    | (?:(?<![\w.])\.)? \d+ (?::\d\d\b(?!,\d))? (?:[./]\d+)* (?:(?i:st|nd|rd|th|'?s)\b)?
    | (?<![^\s(]) [-−] (?=[\d.]{1,5}(?:°|deg|(?!\S)))     # The minus sign of -5 or -5°F
    | [$£€¢%°½¼¾⅓⅔.,;:!?()\[\]—]
    """.replace("WORD", SPELT),
    re.VERBOSE,
)
# Spaces that tokenised or extracted text leaves inside a word: "can ' t", "U. S.", "5: 30".
STRAY_SPACE = re.compile(
    r" (?:(?=' ?(?:s|t|re|ll|ve)\b|n't)|(?<=' )(?=(?:s|t|re|ll|ve)\b)"
    r"|(?<=\b[A-Za-z]\. )(?=[A-Za-z]\.)|(?<=\d: )(?=\d\d\b)|(?=@ )|(?<=@ ))"
)
# The World Health Organization's stems for families of medicines, whose names have no capital.
MEDICINE_ENDING = re.compile(
    r"(?:cillin|mycin|cycline|oxacin|profen|proxen|statin|pril|sartan|olol|azole|azepam|formin"
    r"|oxetine|codone|caine|dipine|isone|minophen|cetamol|spirin|farin|insulin|codeine|morphine)$"
)
FUNCTION_WORDS = STOP_WORDS.union(
    ("every", "much", "many", "please", "ever", "yet", "still", "even", "per", "upon", "s")
)
GRAMMATICAL = {"not", "must", "should", "may", "will", "if", "when", "break", "idiom", "example"}
SENTENCE_ENDS = {".", "!", "?", ":", ";"}
# No check looks further than this from a term, which keeps the time linear in a very long line.
REACH = 14
MAX_PHRASE_WORDS = 6


@dataclass(frozen=True, slots=True)
class Term:
    """`word` is the text in lower case. `key` is equal for forms of one word, or for one party."""

    text: str
    word: str
    key: str
    marks: frozenset[str]
    content: bool
    poles: tuple[Pole, ...] = ()
    party: Pole | None = None
    value: float = 0
    unit: Unit | None = None


EDGE = Term("", "", "", frozenset({"break"}), content=False)


class Passage:
    """Passages are cached and shared, so nothing may change one."""

    def __init__(self, text: str) -> None:
        self.source = STRAY_SPACE.sub("", text.replace("’", "'"))
        self.terms = _with_phrases(list(chain.from_iterable(map(_terms, self.source.split()))))
        self.words = {term.word for term in self.terms}
        self.content = {term.key for term in self.terms if term.content}
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for place, term in enumerate(self.terms):
            for mark in term.marks:
                self._places[mark].append(place)

    def __getitem__(self, place: int) -> Term:
        """Return the term at a place. Beyond either end there is a break."""
        return self.terms[place] if 0 <= place < len(self.terms) else EDGE

    def marked(self, mark: str) -> Sequence[int]:
        """Return the places of the terms with this mark."""
        return self._places.get(mark, ())

    def marked_any(self, marks: Sequence[str]) -> list[int]:
        """Return the places of the terms with any of these marks, in order."""
        places = self._places
        return sorted({place for mark in marks if mark in places for place in places[mark]})

    def has(self, *marks: str) -> bool:
        """Whether any term has one of these marks."""
        return not self._places.keys().isdisjoint(marks)

    def new(self, mark: str, other: "Passage") -> list[Term]:
        """Return the terms with this mark that the other passage lacks."""
        terms = map(self.terms.__getitem__, self.marked(mark))
        return [t for t in terms if t.word not in other.words and t.key not in other.content]

    def text(self, start: int, end: int) -> str:
        """Return some terms as they were written, to quote in a message."""
        return self.source[slice(*self.span(start, end))]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where some terms begin and end in the source."""
        spans = self._spans[max(start, 0) : end]
        return (spans[0][0], spans[-1][1]) if spans else (0, 0)

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        tokens = [token.span() for token in TOKEN.finditer(self.source)]
        if len(tokens) == len(self.terms):
            return tokens
        firsts = accumulate([term.text.count(" ") + 1 for term in self.terms], initial=0)
        return [(tokens[first][0], tokens[end - 1][1]) for first, end in pairwise(firsts)]

    def starts_sentence(self, place: int) -> bool:
        """Whether a term opens a sentence, or an item after a label such as "(1)" or "b)"."""
        if self[place - 1].word == ")" and len(self[place - 2].word) <= 2:
            place -= 3 if self[place - 3].word == "(" else 2
        return place <= 0 or self[place - 1].word in SENTENCE_ENDS

    def clause_end(self, place: int) -> int:
        """Return where the clause of this term ends: at a sign, or where a condition begins."""
        end = place + 1
        for term in self.terms[end : place + REACH]:
            if "break" in term.marks or "if" in term.marks:
                break
            end += 1
        return end

    def clause_start(self, place: int) -> int:
        start = place
        while (
            place - start < REACH
            and "break" not in self[start - 1].marks
            and "if" not in self[start].marks
        ):
            start -= 1
        return start

    def keys(self, start: int, end: int) -> list[str]:
        return [term.key for term in self.terms[start:end] if term.content]

    def following(self, place: int) -> list[str]:
        """Return the content of the rest of a term's clause."""
        return self.keys(place + 1, self.clause_end(place))

    def preceding(self, place: int) -> list[str]:
        return self.keys(self.clause_start(place), place)

    @cached_property
    def brackets(self) -> dict[int, int]:
        """Map each place inside brackets to the place of the opening bracket."""
        inside = {}
        opening = None
        for place, term in enumerate(self.terms if self.words & {"(", "["} else ()):
            if term.word in ("(", "["):
                opening = place
            elif term.word in (")", "]"):
                opening = None
            elif opening is not None:
                inside[place] = opening
        return inside

    @cached_property
    def wording(self) -> list[str]:
        """The keys of the words and numbers, in order."""
        return [term.key for term in self.terms if term.word[0].isalnum()]

    @cached_property
    def opening(self) -> int:
        """The place of the first word, after any label such as "2." or "(b)"."""
        if self[0].word != "(" and self[1].word not in (".", ")"):
            return 0
        return next((p for p in (2, 3) if self.starts_sentence(p) and len(self[p - 2].word) < 3), 0)

    @cached_property
    def is_order(self) -> bool:
        """Whether the line opens like "Bring your card" or "Do not park"."""
        first, second = self[self.opening], self[self.opening + 1]
        if first.word in ("do", "don't", "never", "always"):
            return True
        if first.word.startswith(("thank", "welcome")):  # The writer does these, not the reader.
            return False
        if self.has("past") or not is_base_verb(first.word.partition(" ")[0]):
            return False
        has_object = not second.marks.isdisjoint(("determiner", "pronoun", "numbers"))
        has_other_verb = any(p < self.clause_end(self.opening) for p in self.marked("present")[:1])
        return has_object or not (second.content or second.word == "of" or has_other_verb)

    @cached_property
    def binds(self) -> bool:
        """Whether the line plainly tells someone what to do, or what they will get."""
        return not self.words.isdisjoint(("you", "your", "must", "shall")) or self.is_order

    @cached_property
    def is_rule(self) -> bool:
        """Whether the line speaks to the reader, or says what is required or allowed."""
        if self.binds or not self.words.isdisjoint(("should", "may", "will", "please")):
            return True
        return not self.has("past") and self.has("must", "may", "forbid", "if")

    @cached_property
    def is_story(self) -> bool:
        """Whether the line tells what happened, rather than what holds or what to do."""
        if self.is_rule:
            return False
        return self.has("past") or any(
            (self.marked("year") and not self.marked("present"))
            or self[place - 1].word in ("he", "she", "they", "it")
            or (place > 1 and "capital" in self[place - 1].marks)
            for place in self.marked("participle")
        )


@lru_cache(maxsize=512)
def passage(text: str) -> Passage:
    """Analyse a line. An original is analysed once for all its answers."""
    return Passage(text)


@lru_cache(maxsize=2**16)
def _terms(chunk: str) -> tuple[Term, ...]:
    """Return the terms between two spaces. The same chunks recur, so few need the pattern."""
    return tuple(map(_term, TOKEN.findall(chunk)))


def _with_phrases(terms: list[Term]) -> list[Term]:
    """Make one term of each set phrase, such as "no later than"."""
    senses, beginnings = vocabulary()
    words = tuple([term.word for term in terms])
    if beginnings.isdisjoint(pairwise(words)):
        return terms
    merged: list[Term] = []
    done = 0
    for start, pair in enumerate(pairwise(words)):
        if pair not in beginnings or start < done:
            continue
        ends = range(min(start + MAX_PHRASE_WORDS, len(words)), start + 1, -1)
        if end := next((end for end in ends if words[start:end] in senses), 0):
            phrase = " ".join(term.text for term in terms[start:end])
            merged += [*terms[done:start], _term(phrase)]
            done = end
    return merged + terms[done:]


@lru_cache(maxsize=2**16)
def _term(text: str) -> Term:
    senses = vocabulary().senses
    word = text.lower()
    parts = tuple(word.split())
    base, _, clitic = word.partition("'")
    sense = senses.get(parts) or senses.get((base,)) or Sense()
    marks = set(sense.marks)
    is_code = len(parts) == 1 and word[0].isalpha() and word[-1].isdecimal()
    shapes = {
        "medicine": bool(MEDICINE_ENDING.search(word)) and word != "april",
        "affixed": len(word) > 4 and (word.startswith(NEGATIVE_PREFIXES) or word.endswith("less")),
        "year": len(word) == 4 and word.isdecimal() and "1000" <= word < "2100",
        "digits": text.lstrip(".")[:1].isnumeric() and not text[0].isalpha(),
        "code": is_code,
        "capital": text[0].isupper() and len(parts) == 1 and not is_code,
        "possessive": clitic == "s",
        "participle": len(word) > 4 and word.endswith("ed") and not word.endswith("eed"),
    }
    marks.update(shape for shape, holds in shapes.items() if holds)
    meaningful = [part for part in parts if part.partition("'")[0] not in FUNCTION_WORDS]
    content = bool(meaningful) and word[-1].isalnum() and marks.isdisjoint(GRAMMATICAL)
    key = stem(meaningful[0]) if meaningful else base
    if is_code:
        key = word.replace("-", "")
    elif sense.party:
        key = f"{sense.party.axis[:12]}:{sense.party.side}"
    return Term(
        text,
        word,
        key,
        frozenset(marks),
        content,
        tuple(sense.poles),
        sense.party,
        sense.value,
        sense.unit,
    )

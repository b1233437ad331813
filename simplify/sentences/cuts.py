"""What the plain splits share: where a sentence can be cut, and how the halves are written."""

import re
from collections.abc import Iterator

from corpus_text.words import count_words
from simplify.sentences.clauses import (
    Clause,
    clause,
    masked,
)
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.scope import (
    CONDITION,
    MODAL,
    PREPOSITION,
    REPORT,
    TIME_LIMIT,
)
from simplify.sentences.wording import as_sentence
from simplify.words.neighbours import known_forms

INNER_CLAUSE = re.compile(
    r"\b(?:that|which|who|whose|because|how|why|what|not only|so|while|whilst|since|sure|ensure"
    r"|check|possible|likely|hope|know|means?|feel|expect|both|between)\b|:| (?:we|they|he|she) "
    rf"| you (?:{MODAL}|are|have|do)\b",
    re.IGNORECASE,
)
# A verb that waits for the object of the next: "shall maintain and shall repair the fence".
_UNFINISHED = re.compile(
    rf"\b(?:{PREPOSITION}|not|{MODAL}(?: not| also| \w+ly| at all times)* \w+)$"
)
# A short sentence is easy already, and a short half would be a stump.
LEAST_HALF_WORDS = 5


def cuts_at(
    joints: re.Pattern[str], sentence: str
) -> Iterator[tuple[re.Match[str], str, Clause, str]]:
    """Yield each joint that follows a whole clause, with that clause and the rest."""
    for joint in joints.finditer(masked(sentence)):
        first, rest = sentence[: joint.start()], sentence[joint.end() :]
        is_open = _UNFINISHED.search(first) or REPORT.search(first) or "not only" in first.lower()
        if is_open or not (parts := clause(first)) or count_words(parts.predicate) < 2:
            continue
        # In "If you own work you will sell, tell us", the first comma closes the condition.
        if not (joint[0] == ", " and parts.opening and "," not in parts.opening):
            yield joint, first, parts, rest


def as_split(construction: Construction, first: str, *second: str, safe: bool) -> Suggestion:
    return Suggestion(construction, (as_sentence(first), as_sentence(*second)), safe)


def lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def tags_of(word: str) -> set[str]:
    return {form.tag for form in known_forms(word)}


def is_long(half: str) -> bool:
    return count_words(half) >= LEAST_HALF_WORDS


def has_limit(text: str) -> bool:
    return bool(CONDITION.search(text) or TIME_LIMIT.search(text))

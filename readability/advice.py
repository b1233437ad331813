"""Says why a line is hard, and what to do about it."""

import re

from corpus_text.forms import forms
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import WORD, count_words
from readability.constructions import pattern_of
from readability.word_difficulty import word_difficulty

LONG_WORDS = 25
HARD_WORD = 0.35
MANY = 3  # Of clauses, or of abstract nouns.
MAX_QUOTED = 4
_CLAUSE_OPENERS = re.compile(f"[{Tag.RELATIVE}{Tag.THAT}{Tag.SUBORDINATOR}{Tag.IF}]")
_ABSTRACT_NOUN = re.compile(Tag.NOMINALISATION)


def advice_on(text: str) -> list[str]:
    """Return a sentence or two for each fault, with the words at fault."""
    written = WORD.findall(text)
    tags = "".join(word_class(word.lower().replace("’", "'")) for word in written)

    def found(pattern: re.Pattern[str]) -> list[str]:
        return [" ".join(written[match.start() : match.end()]) for match in pattern.finditer(tags)]

    # A capital inside a sentence shows a name, which has to stay.
    ordinary = [w for i, w in enumerate(written) if w.islower() or (i == 0 and forms(w.lower()))]
    hard = [w for w in ordinary if w[0].isalpha() and word_difficulty(w.lower()) > HARD_WORD]
    nouns = [word for word in found(_ABSTRACT_NOUN) if word in ordinary]
    advice = []
    if (length := count_words(text)) >= LONG_WORDS:
        advice.append(f"It has {length} words. Split it, or set it out as a list.")
    if len(openers := found(_CLAUSE_OPENERS)) >= MANY:
        advice.append(f"It has many clauses: {_quoted(openers)}. Give each idea its own sentence.")
    if hard:
        advice.append(f"Hard words: {_quoted(hard)}. Use everyday words, or explain them.")
    if len(nouns) >= MANY:
        advice.append(f"Abstract nouns: {_quoted(nouns)}. Say who does what, with verbs.")
    if passives := found(pattern_of("passive")):
        advice.append(f"Passive: {_quoted(passives)}. If someone does this, say who.")
    if "shall" in map(str.lower, written):
        advice.append("“Shall” is unclear. Write “must” for a duty, and “will” for the future.")
    return advice


def _quoted(phrases: list[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in list(dict.fromkeys(phrases))[:MAX_QUOTED])

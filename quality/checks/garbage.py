"""Empty and garbage answers, which are refused at submit."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse, pairwise

from corpus_text.english import NOT_ENGLISH, NOT_ENGLISH_MESSAGE, english_words, is_foreign
from corpus_text.forms import stem
from corpus_text.spelling import american_guesses
from corpus_text.words import SPELT, STOP_WORDS, count_words, word_set, words
from quality.checks.finding import Finding, quote

MAX_UNKNOWN_SHARE = 0.15  # Pellow and Eskenazi (2014), section 5.2.2
MAX_QUOTED_LENGTH = 30
MAX_REPEATED_WORDS = 3
MIN_SENTENCE_WORDS = 7
MAX_STRAY_LETTERS = 6  # Mashing hits a real word this short now and then.

# The dictionary has most letters and many pairs of them, and so does a mashed keyboard.
SHORT_WORDS = word_set(
    """
    a i ad am an as at be by do go he id if in is it me my no of oh ok on or so to tv up us we
    cm dr er ex ft gp hr kg km lb mg ml mm mr ms oz pm st uk vs
    """
)
# Everyday words that the dictionary lacks.
EVERYDAY_WORDS = word_set(
    """
    app apps apr atm autopay carpool caseworker checkbox childcare copay copays coinsurance covid
    daycare dmv dui ebt etc faq healthcare helpline hiv hmo inbox irs kerb lbs login mcg medicaid
    medicare meds mph mrs nhs paperless paystub pdf photocopy roommate smartphone ssi ssn tbsp
    telehealth texted texting tsp usa username voicemail webpage website wifi wwi wwii
    """
)
NUMBER = re.compile(r"[\d.,:]+(?:st|nd|rd|th|'?s|k|m|x|[ap]m|m[glm]|k[gm]|g|l|cm|ft|lbs?|oz|mph)?")
INITIALS = re.compile(r"\b(?:[A-Za-z]\.){2,}|\b[ap]\.m\b|\b[A-Z]\.")


def check_garbage(original: str, answer: str) -> Finding | None:
    """Return a finding if the answer is empty, is not English, or has too many unknown words."""
    if not answer.strip():
        return Finding("empty", "Write your answer in the box.")
    if answer == original:
        return None
    if is_foreign(answer):
        return Finding(NOT_ENGLISH, NOT_ENGLISH_MESSAGE.format("This answer"))
    written = words(answer)
    unknown = list(filterfalse(_is_known, written))
    if unknown:
        # Forms are full of names and jargon. Keeping them is not garbage.
        allowed = _own_words(original).union(words(" ".join(INITIALS.findall(answer))))
        unknown = [word for word in unknown if word not in allowed and _bare(word) not in allowed]
    if len(unknown) > MAX_UNKNOWN_SHARE * len(written):
        shown = tuple(dict.fromkeys(word[:MAX_QUOTED_LENGTH] for word in unknown))
        return Finding("garbage", f"Check the spelling of {quote(shown)}.", shown)
    if _is_noise(written, original):
        shown = (answer[:MAX_QUOTED_LENGTH],)
        return Finding(
            "garbage", f"{quote(shown)} says too little. Say all that the line says.", shown
        )
    return None


def _is_noise(written: list[str], original: str) -> bool:
    """Whether known words still say nothing: signs, numbers, a stray word, or one word repeated."""
    distinct = set(written)
    if len(written) >= 3 * len(distinct) and len(distinct) <= MAX_REPEATED_WORDS:
        return True
    spelt = "".join(filterfalse(str.isdigit, distinct))
    if len(spelt) > MAX_STRAY_LETTERS:
        return False
    is_sentence = count_words(original) >= MIN_SENTENCE_WORDS
    shared = _own_words(original).intersection(written) - STOP_WORDS
    return not shared and (is_sentence or len(spelt) < 2)


@lru_cache(maxsize=2**16)
def _is_known(word: str) -> bool:
    if word[0].isdigit():
        return bool(NUMBER.fullmatch(word))
    if len(word) <= 2:
        return word in SHORT_WORDS
    known = english_words()
    if word in known or word.removesuffix("s") in EVERYDAY_WORDS or word in EVERYDAY_WORDS:
        return True
    if word.endswith("'s"):
        return _is_known(word[:-2])
    return any(guess in known for guess in american_guesses(word))


def _bare(word: str) -> str:
    """Return a word without its accents and its ending."""
    letters = unicodedata.normalize("NFKD", word)
    return stem("".join(letter for letter in letters if not unicodedata.combining(letter)))


@lru_cache(maxsize=512)
def _own_words(original: str) -> frozenset[str]:
    """Return the original's words, also joined or parted as in "co-pay" and "10mg"."""
    own = words(original)
    joined = map("".join, pairwise(own))
    parted = re.findall(SPELT, original.lower())
    return frozenset([*own, *map(_bare, own), *joined, *parted])

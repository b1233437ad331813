"""A document's brief: who "you" and "we" are, and the terms that a rewrite must keep."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.forms import stem
from corpus_text.normalise import clean
from corpus_text.screening import personal_data
from corpus_text.words import STOP_WORDS, words

MAX_CHARACTERS = 100
MAX_TERMS = 50
SUGGESTION_LINES = 2000  # Parties and terms are introduced early.
MAX_SUGGESTED_TERMS = 8
MIN_USES = 3

# The one who is handed a standard document, and the one who wrote it.
_SIDES = {
    "tenant": ("landlord", "owner"),
    "resident": ("landlord", "owner", "management"),
    "renter": ("landlord", "owner"),
    "lessee": ("lessor",),
    "borrower": ("lender", "bank"),
    "cardholder": ("issuer", "bank"),
    "buyer": ("seller",),
    "purchaser": ("seller",),
    "customer": ("company", "bank", "provider"),
    "employee": ("employer", "company"),
    "policyholder": ("insurer", "company"),
    "licensee": ("licensor",),
    "applicant": (),
    "claimant": (),
    "driver": (),
}
_BOUND = re.compile(
    r"\b([a-z]+) (?:shall|must|agrees?|may not|(?:is|are) (?:required|prohibited|responsible))\b"
)
_QUOTED = re.compile(r'[“"]([^“”"]{1,60}?)[,.]?[”"]')
_ALIASES = re.compile(r'(?:[“"][^“”"]{1,40}[”"][,( ]*(?:(?:and|or) )?)+')
_MEANS = re.compile(
    r"\)? ?(?:shall )?(?:means?|refers? to) ((?:[\w&'’-]+ ){0,5}?[\w&'’-]+)"
    r"(?=[,.;(]| (?:who|that|which|and|named|listed)\b| \(|$)"
)
_NAMED = re.compile(r"((?:[A-Z][\w&'’-]*,? ){0,4}[A-Z][\w&'’.-]*) \((?:the )?$")
_SPELT_OUT = re.compile(r"((?:[A-Z][a-z]+ (?:(?:of|for|and) )?){2,6})\(([A-Z]{2,6})\)")
_DEFINES = re.compile(r"\)|,? (?:shall )?(?:means?|refers? to|is|are)\b")
_CALLS = re.compile(r"\b(?:called|known as|call (?:it|this)) (?:an? |the )?$")
_ARTICLE = re.compile(r"^(?:the|an?|each|any) ", re.IGNORECASE)
_READER_WORDS, _SENDER_WORDS = {"you", "your"}, {"we", "us", "our"}


class Brief(NamedTuple):
    """A party is empty if nobody knows it. Commas part its names: "the tenant, the resident"."""

    reader: str = ""
    sender: str = ""
    terms: tuple[str, ...] = ()


NO_BRIEF = Brief()


def clean_brief(reader: str = "", sender: str = "", terms: Iterable[str] = ()) -> Brief:
    unquoted = (clean(term).strip('“”"') for term in terms)
    kept = {term.casefold(): term for term in unquoted if words(term)}
    brief = Brief(clean(reader), clean(sender), tuple(kept.values()))
    if len(brief.terms) > MAX_TERMS:
        raise InputError(f"Give at most {MAX_TERMS} terms to keep.")
    for text in (brief.reader, brief.sender, *brief.terms):
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"“{text[:30]}…” is over {MAX_CHARACTERS} characters. Shorten it.")
        if kinds := personal_data(text):
            raise InputError(f"The brief seems to hold a personal {kinds[0]}. Take it out.")
    if {*map(stems, names(brief.reader))} & {*map(stems, names(brief.sender))}:
        raise InputError("The reader and the sender are the same. Change one, or leave it empty.")
    return brief


def names(party: str) -> list[str]:
    """Return a party's names, without their articles."""
    parts = (_ARTICLE.sub("", part.strip()) for part in re.split(r"[,;/]| or ", party))
    return [part for part in parts if words(part)]


@lru_cache(maxsize=512)
def stems(text: str) -> str:
    """One text holds another's words, in any of their forms, if it holds its stems."""
    return f" {' '.join(stem(word.partition(chr(39))[0]) for word in words(text))} "


def absent(phrases: Iterable[str], texts: Iterable[str]) -> list[str]:
    """Return the phrases that none of the texts has."""
    missing = list(phrases)
    for text in texts:
        if not missing:
            break
        missing = [phrase for phrase in missing if stems(phrase) not in stems(text)]
    return missing


def suggest_brief(texts: Sequence[str]) -> Brief:
    """Name a party only where the text defines it, or plainly binds it. A guess would mislead."""
    texts = texts[:SUGGESTION_LINES]
    whole = "\n".join(texts)
    reader, sender = _defined(whole, _READER_WORDS), _defined(whole, _SENDER_WORDS)
    if not reader:
        reader, other = _bound(whole.lower())
        sender = sender or other
    try:
        return clean_brief(reader, sender, _terms(whole, f"{reader} {sender}"))
    except InputError:
        return NO_BRIEF


def _defined(text: str, pronouns: set[str]) -> str:
    """Read `"We" means Acme Bank`, `Acme Bank ("we")` and `"the User," "You" ... refer to`."""
    for run in _ALIASES.finditer(text):
        quoted = _QUOTED.findall(run[0])
        others = [name for name in quoted if name.lower() not in pronouns]
        if len(others) == len(quoted) or not STOP_WORDS.isdisjoint(map(str.lower, others)):
            continue
        meant = _MEANS.match(text, run.end())
        named = _NAMED.search(text[max(run.start() - 80, 0) : run.start()])
        if found := meant or named:
            return others[0] if others else found[1]
    return ""


def _bound(text: str) -> tuple[str, str]:
    """Find the party that has most of the duties, in a text that seldom lays one on "you"."""
    duties = Counter(word.removesuffix("s") for word in _BOUND.findall(text))
    ranked = [(name, count) for name, count in duties.most_common() if name in _SIDES]
    if not ranked:
        return "", ""
    (reader, count), rival = ranked[0], sum(count for _, count in ranked[1:])
    # A text that says "you" far more often than it names the party may mean someone else by it.
    is_third_person = text.count(reader) >= len(re.findall(r"\byou\b", text)) / 2
    if count < 2 or count < max(duties["you"], 2 * rival + 1) or not is_third_person:
        return "", ""
    sender = next((name for name in _SIDES[reader] if duties[name]), "")
    return f"the {reader}", sender and f"the {sender}"


def _terms(text: str, parties: str) -> list[str]:
    """Phrases that the text defines or abbreviates, and then goes on using."""
    found = [
        quoted[1]
        for quoted in _QUOTED.finditer(text)
        if _DEFINES.match(text, quoted.end())
        or _CALLS.search(text[max(quoted.start() - 20, 0) : quoted.start()])
    ]
    found += [name for name, _ in _SPELT_OUT.findall(text)]
    phrases = dict.fromkeys(_ARTICLE.sub("", phrase.strip()) for phrase in found[:200])
    lower = text.lower()
    uses = Counter(
        {
            phrase: lower.count(phrase.lower())
            for phrase in phrases
            if 2 <= len(said := words(phrase)) <= 6
            and STOP_WORDS.isdisjoint((said[0], said[-1]))
            and stems(phrase) not in stems(parties)
        }
    )
    return [phrase for phrase, n in uses.most_common(MAX_SUGGESTED_TERMS) if n >= MIN_USES]

"""Finds a clause's opening, subject and verb from the tags of its words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from corpus_text.forms import forms
from corpus_text.word_classes import Tag, members
from simplify.sentences.spans import Span
from simplify.sentences.tagger import verb_share

FINITE = "[mzvy]"
NOUN_PHRASE = r"(?:d*(?:a?[jeg]c?|[0onsp])*[nsp0]|r)"
BE = members(Tag.BE) | {"'re", "'m", "'s"}
HAVE = members(Tag.HAVE) | {"'ve"}
_HELPERS = BE | HAVE | members(Tag.DO)
# These link a sentence to the last, and limit nothing in it.
_LINK = re.compile(
    r"(?:(?:but|and|so|however|therefore|also|similarly|finally|alternatively|instead|furthermore"
    r"|in addition|for example|for instance|as a result|in particular|thereafter|generally"
    r"|normally|consequently|moreover)(?: ,)? )*"
)
_SUBJECT_PRONOUNS = ("i", "we", "you", "he", "she", "it", "they", "there")
_INNER_SUBJECT = r"[wk]|[nsp][rd]"
_MAY_OPEN_A_CLAUSE = r"before|after|until|since|as(?! well)(?<!well as)(?<!such as)"
_LONGEST_SUBJECT = 24  # Words
_MOSTLY_A_VERB = 0.6


class Clause(NamedTuple):
    link: Span  # "However,"
    opening: Span  # "if you move,"
    subject: Span  # An order has none.
    predicate: Span

    @property
    def helpers(self) -> Span:
        """Return "will not be" of "will not be paid"."""
        own, size = self.predicate, 0
        for place, (word, tag) in enumerate(zip(own.words, own.tags, strict=True)):
            if tag == "m" or (word in _HELPERS and own[place + 1 :].has("^a*[beg]")):
                size = place + 1
            elif word in ("not", "never") and size == place:
                size += 1
            elif tag != "a":
                break
        return own[:size]

    @property
    def verb(self) -> Span:
        rest = self.predicate[len(self.helpers) :]
        return rest[len(rest) - len(rest.tags.lstrip("a")) :][:1]

    @property
    def complement(self) -> Span:
        """All that follows the main verb."""
        return self.predicate.between(self.verb.end, self.predicate.end)

    @property
    def is_simple(self) -> bool:
        """Whether no other clause starts after the verb."""
        return not (self.complement.has(f"{FINITE}|[kw;:]") or self.complement.says("that"))

    @property
    def tense(self) -> str:
        """The tag of the first verb."""
        return self.predicate.tags.lstrip("a")[:1]

    @property
    def is_past(self) -> bool:
        return self.tense == "y"


@lru_cache(maxsize=64)  # Many rules cut a sentence at the same places.
def clause(span: Span) -> Clause | None:
    """Return the parts of a span that can stand as a sentence."""
    return next(readings(span), None)


def readings(span: Span) -> Iterator[Clause]:
    """Yield a clause for each place at which the opening could end. Orders come last."""
    if not span.has(f"{FINITE}|b") and span.first != "please":
        return
    link = _LINK.match(span.said)
    assert link is not None
    lead, own = span[: link[0].count(" ")], span[link[0].count(" ") :]
    found = [
        Clause(lead, own[:start], own[start : start + verb].trimmed(), own[start + verb :])
        for start in _starts(own)
        if (verb := _verb_position(own[start:])) is not None
    ]
    yield from sorted(found, key=lambda parts: not parts.subject)


def _starts(span: Span) -> Iterator[int]:
    if not span.has("^(?:[iktwe]|a(?![bj0])|[jg][i,]|g.*,[rd])"):
        yield 0
        return
    needs_verb = span.has("^a?[kw](?![aje]+,)") and not span.has("^[kw][eg]")
    for place in range(1, len(span)):
        word = span.words[place]
        if (
            span.tags[place] not in "dr"
            and word != "please"
            and span.words[place - 1] not in (",", "then")
        ):
            continue
        before = span[:place]
        if needs_verb and not before.has(FINITE):
            continue
        # Where the comma was left out, a pronoun shows the start: "In May we will write".
        is_shown = word in (*_SUBJECT_PRONOUNS, "please") and before.has("[nsp0rjae]$")
        is_shown |= span[place - 1 :].has("^[np0]d") and not before.has(FINITE)
        if before.last == "then" or (word != "then" and before.last == ",") or is_shown:
            yield place


def _verb_position(span: Span) -> int | None:
    if span.first == "please" or span.has("^a?b") or span.says("^(?:do not|don't)"):
        return 0
    verbs = [found.start() for found in re.finditer(FINITE, span.tags[:_LONGEST_SUBJECT])]
    if not verbs or not span.has("^a?[drjnspo0g]"):
        return None
    verb = verbs[0]
    if span[:verb].has(_INNER_SUBJECT):  # "People who apply late must wait"
        is_aside = span[:verb].has("[,-]")
        later = (at for at in verbs[1:] if span[:at].has("[,-]a?$" if is_aside else "[^ca]a*$"))
        verb, inner = next(later, 0), verb
        if span[inner:verb].has(_INNER_SUBJECT) and not is_aside:
            return None
    subject = span[:verb].tags.rstrip("a")
    is_closed = re.fullmatch(r"[^,-]*|.*,.*,|.*-.*-|.*,.*c[^,]*", subject)
    is_noun = re.search("[nspr0]", subject) and not re.search("[;:]|[dcot]$", subject)
    # In "the area before it closes", the verb is that of another clause.
    is_own = "," in subject or not span[:verb].says(_MAY_OPEN_A_CLAUSE)
    return len(subject) if is_closed and is_noun and is_own else None


def lemma(word: str, tag: str) -> str:
    """Return the verb of which the word is this form in the Penn Treebank's tags, or ""."""
    return next((form.lemma for form in forms(word) if form.tag == tag), "")


def opens_with_verb(span: Span) -> bool:
    """Whether the words could follow "you must". The tagger often takes such a verb for a noun."""
    own = span[span.has("^a") :]
    return own.has("^[bvnj].") and bool(lemma(own.first, "VB")) and acts_as_verb(own)


def acts_as_verb(span: Span) -> bool:
    """Tell "costs the city" from "costs of repair", where the tags alone would be a guess."""
    if span.has("^m") or span.first in _HELPERS:
        return True
    is_usual = span.has("^[bvzy]") and verb_share(span.first) > _MOSTLY_A_VERB
    return span.has("^.[dr]") or is_usual


def is_complete(span: Span) -> bool:
    """Return False for "shall maintain" in "shall maintain and shall repair the fence"."""
    is_cut = span.trimmed().has("[itdckwmo]$|[mt]a*b$")
    return not (is_cut or span.says(r"not only|(?:not|is|are)$|between(?: \S+){1,4}$"))

"""What a document's brief adds to the checks: who "you" and "we" are, and the terms to keep."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief, absent, names, stems
from corpus_text.forms import inflect, is_base_verb
from corpus_text.rewrites import one_line
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import words
from quality.checks.facts import check_facts
from quality.checks.facts.passage import Passage, passage
from quality.checks.finding import Finding, quote

_SERVICE = {"served", "serving"}
_CLITICS = {"re": "are", "ve": "have", "ll": "will", "d": "would"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_SINGULAR |= {f"{plural}n't": f"{singular}n't" for plural, singular in _SINGULAR.items()}


class Voice(NamedTuple):
    role: str
    pronouns: tuple[str, ...]  # The possessive is last.
    party: str
    other_party: str


def check_with_brief(original: str, rewrite: str, brief: Brief = NO_BRIEF) -> list[Finding]:
    """Like `check_facts`, for a rewrite that may have line breaks and a brief."""
    original, rewrite = one_line(original), one_line(rewrite)
    facts = check_facts(original, with_names(original, rewrite, brief))
    return merged(check_brief(original, rewrite, brief), facts)


def merged(*findings: list[Finding]) -> list[Finding]:
    """Keep the first finding of each check."""
    first: dict[str, Finding] = {}
    for each in findings:
        for finding in each:
            first.setdefault(finding.check, finding)
    return list(first.values())


def check_brief(original: str, rewrite: str, brief: Brief) -> list[Finding]:
    found = [
        finding
        for voice in _voices(brief)
        for named, voiced in ((original, rewrite), (rewrite, original))
        if _said(voiced, voice)
        for finding in _wrong_party(passage(named), passage(voiced), voice)
    ][:1]
    used = [term for term in brief.terms if stems(term) in stems(original)]
    if lost := absent(used, [rewrite]):
        message = f"Keep {quote(lost)}: readers need these exact words. You may explain them."
        found.append(Finding("dropped_term", message, tuple(lost)))
    return found


def with_names(original: str, rewrite: str, brief: Brief) -> str:
    """Put back the names that the original uses, where the rewrite says "you" or "we"."""
    for voice in _voices(brief):
        is_new = voice.party and _said(rewrite, voice) and not _said(original, voice)
        if is_new and (named := _naming(voice.party).search(original)):
            rewrite = _named(rewrite, voice, re.sub("^(The|An?) ", "the ", named[0]))
    return rewrite


@lru_cache(maxsize=512)
def _naming(party: str) -> re.Pattern[str]:
    spelt = "|".join(re.escape(name.removesuffix("s")) for name in names(party)) or "(?!)"
    return re.compile(rf"\b(?:(?:the|an?) )?(?:{spelt})s?\b", re.IGNORECASE)


def _voices(brief: Brief) -> list[Voice]:
    reader, sender, _ = brief
    you = Voice("reader", ("you", "your"), reader, sender)
    return [you, Voice("sender", ("we", "us", "our"), sender, reader)] if reader or sender else []


def _said(text: str, voice: Voice) -> bool:
    return bool(re.search(rf"\b(?:{'|'.join(voice.pronouns)})\b", text.lower()))


def _named(text: str, voice: Voice, name: str) -> str:
    def replace(found: re.Match[str]) -> str:
        pronoun, clitic, following = found.groups("")
        if pronoun == "US":
            return found[0]
        before = text[: found.start()].rstrip()
        said = name[0].upper() + name[1:] if before[-1:] in ".!?" else name
        if pronoun.lower() == voice.pronouns[-1]:
            return f"{said}'{'' if name.endswith('s') else 's'}{following}"
        verb = _CLITICS.get(clitic) or following.strip().replace("’", "'")
        lead = word_class(words(before)[-1]) if before[-1:].isalpha() else Tag.START
        is_subject = lead in (Tag.START, Tag.IF, Tag.SUBORDINATOR, Tag.AND, Tag.THAT, Tag.WH)
        if (is_subject or lead == Tag.PREPOSITION) and not name.endswith("s"):
            is_open = word_class(verb) in (Tag.VERB, Tag.NOUN_OR_VERB) and is_base_verb(verb)
            verb = _SINGULAR.get(verb) or (inflect(verb, "VBZ") if is_open else verb)
        return f"{said} {verb}".rstrip() + (following if clitic else "")

    pronouns = "|".join(voice.pronouns)
    pattern = rf"(?i)\b({pronouns})(?:['’](re|ve|ll|d))?\b( (?!(?:{pronouns})\b)[\w'’]+)?"
    return re.sub(pattern, replace, text)


def _wrong_party(named: Passage, voiced: Passage, voice: Voice) -> Iterator[Finding]:
    """Find a party, not the pronoun's own, that one text names where the other has the pronoun."""
    own, other = _keys(voice.party), _keys(voice.other_party)
    suspects = [
        place
        for place, term in enumerate(named.terms)
        if term.key not in voiced.content and term.key not in own
        if term.key in other or (own and term.content and (term.party or term.marks & _SERVICE))
    ]
    if not suspects:
        return
    settings = _settings(voiced, set(voice.pronouns)) - _settings(named, {*own, *voice.pronouns})
    for term in (named[place] for place in suspects if _setting(named, place) & settings):
        pronoun, who = voice.pronouns[0], f" ({voice.party})" if voice.party else ""
        message = f"“{pronoun.title()}” is the {voice.role}{who}, and not “{term.text}”."
        yield Finding("swapped_parties", message, (term.text, pronoun))


@lru_cache(maxsize=512)
def _keys(party: str) -> set[str]:
    return {key for name in names(party) for key in passage(name).content}


def _settings(line: Passage, wanted: set[str]) -> set[str]:
    places = (
        place
        for place, term in enumerate(line.terms)
        if term.key in wanted or term.word.partition("'")[0] in wanted
    )
    return {mark for place in places for mark in _setting(line, place)}


def _setting(line: Passage, place: int) -> set[str]:
    """What a party does or has, or what is done to it."""
    if "possessive" in line[place].marks or line[place].word in ("your", "our"):
        return {f"has {line[place + 1].key}"}
    before = line[place - 1 - ("determiner" in line[place - 1].marks)]
    setting = {f"after {before.key}"} if before.content else set()
    for after in range(place + 1, line.clause_end(place)):
        term = line[after]
        if term.content and not term.marks & {"must", "may", "forbid"}:
            is_passive = "be" in line[after - 1].marks and word_class(term.word) == Tag.PARTICIPLE
            if is_passive or "receive" in term.marks:
                return {mark for mark in setting if mark.startswith("after")}
            return setting | {f"does {term.key}"}
        if not term.marks & {"must", "may", "forbid", "will", "should", "not", "be"}:
            break
        setting |= term.marks & {"must", "may"}
    return setting

"""Turns a passive clause that names its agent into an active one."""

import re
from collections.abc import Iterator

from corpus_text.forms import inflect
from corpus_text.words import word_set
from simplify.sentences.clauses import BE, NOUN_PHRASE, Clause, clause, lemma
from simplify.sentences.constructions import Construction, Suggestion, as_split
from simplify.sentences.mentions import be, head_of, is_plural, mid_sentence
from simplify.sentences.scope import QUANTIFIER, is_denied
from simplify.sentences.spans import Span

MAX_SAFE_WORDS = 8
_AS_OBJECT = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_AS_SUBJECT = {"me": "I", "him": "he", "her": "she", "us": "we", "ourselves": "we", "them": "they"}
# "By" also gives a deadline, an amount or a means.
_NOT_AGENTS = word_set(
    """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december date deadline day week month year end time
    noon midnight spring summer autumn winter century percent amount factor half mail post email
    phone telephone fax cheque check card debit order transfer hand means way default mistake
    accident use name number letter itself themselves yourself
    """
)
_NO_NATURAL_ACTIVE = word_set("follow bind mean know multiply divide bear access refer")
_AGENT = re.compile(
    rf"{NOUN_PHRASE}(?:[ic]{NOUN_PHRASE})*(?:(?:,{NOUN_PHRASE})+,?c{NOUN_PHRASE}$)?"
)


def make_active(sentence: Span) -> Iterator[Suggestion]:
    parts = clause(sentence)
    if not parts or not parts.verb.has("e") or not set(parts.helpers.words) & BE:
        return
    verb, patient = lemma(parts.verb.first, "VBN"), parts.subject
    if not verb or verb in _NO_NATURAL_ACTIVE or patient.has("[,k]"):
        return
    for between, _, rest in list(parts.complement.around("by"))[:1]:
        agent = _agent(rest)
        after = rest[len(agent) :]
        # Swapping two quantifiers, or one and a negation, changes which covers which.
        limits = [QUANTIFIER.search(patient.said), QUANTIFIER.search(agent.said)]
        is_swapped = all(limits) or (is_denied(parts.helpers) and any(limits))
        if not agent or is_swapped or not between.fits(f"a?|i{NOUN_PHRASE}"):
            continue
        if not after.fits("|[itk].*") or after.has("^[ik]e|c[ae]?[ezvym]") or after.says("by"):
            continue  # More may be said of the agent, or another verb may lean on the subject.
        doer = _AS_SUBJECT.get(agent.said, agent.text)
        done_to = _AS_OBJECT.get(patient.said, mid_sentence(patient))
        pieces: list[Span | str] = [sentence[: patient.start], doer, _active(parts, verb, agent)]
        is_plain = not (
            between or after or is_denied(parts.helpers) or agent.has("[c0]") or patient.has("w")
        )
        safe = is_plain and max(len(agent), len(patient)) <= MAX_SAFE_WORDS
        yield as_split(Construction.PASSIVE, [*pieces, done_to, between, after], safe=safe)


def _agent(rest: Span) -> Span:
    """Return the words after "by", up to a preposition that starts something else."""
    found = _AGENT.match(rest.tags)
    agent = rest[: found.end() if found else 0]
    ends = (at for at, word in enumerate(agent.words) if agent.tags[at] == "i" and word != "of")
    agent = agent[: next(ends, None)]
    head = head_of(agent)
    # A singular noun with no article gives a means, as in "by bus".
    is_means = head.has("n$") and not agent.has("^d|o")
    return agent[:0] if not head or is_means or set(head.words) & _NOT_AGENTS else agent


def _active(parts: Clause, verb: str, agent: Span) -> str:
    """Return "has not paid" for "have not been paid", to agree with the agent."""
    group = parts.predicate[: parts.verb.start - parts.predicate.start]
    said = re.sub(r"(?<=[sed])n't", " not", group.said).split()
    adverbs = [word for word in said if word == "not" or word in _adverbs(group)]
    *helpers, passive = (word for word in said if word not in adverbs)
    is_third = not (is_plural(agent) or agent.said == "me")

    def tensed(base: str) -> str:
        return inflect(base, "VBD" if parts.is_past else "VBZ" if is_third else "VB")

    if not helpers:
        return " ".join(
            [tensed("do"), *adverbs, verb] if "not" in adverbs else [*adverbs, tensed(verb)]
        )
    first = helpers[0]
    if not group.has("^a*m"):
        first = be(agent, past=parts.is_past) if first in BE else tensed("have")
    main = {"been": parts.verb.first, "being": inflect(verb, "VBG")}.get(passive, verb)
    return " ".join([first, *adverbs, *helpers[1:], main])


def _adverbs(span: Span) -> list[str]:
    return [word for word, tag in zip(span.words, span.tags, strict=True) if tag == "a"]

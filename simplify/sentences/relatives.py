"""Closing words that describe a noun. "This" can point at whatever "which" could."""

from collections.abc import Iterator

from simplify.sentences.asides import PREPOSITIONAL
from simplify.sentences.clauses import BE, FINITE, clause, lemma
from simplify.sentences.constructions import Construction, Suggestion, as_split
from simplify.sentences.mentions import (
    be,
    closing_phrase,
    is_indefinite,
    is_nested,
    pointer,
    second_mention,
)
from simplify.sentences.scope import (
    Cut,
    cuts_at,
    goes_on,
    is_conditional,
    is_denied,
    is_fact,
    is_limited,
)
from simplify.sentences.spans import Span
from simplify.sentences.tails import RESULT_VERBS

_LINKS = {"after which": "After that,", "at which point": "At that point,", "where": "There,"}
_LINKS |= {"at which time": "At that time,", "in which case": "In that case,"}
_NEAR_WORDS = 8


def before_remark(sentence: Span) -> Iterator[Suggestion]:
    """Split off a closing ", which is ..." or ", who will ..."."""
    for cut in cuts_at(", (?:which|who)", sentence):
        first, parts, _, rest = cut
        noun = closing_phrase(first)
        if not _is_closing(cut) or is_conditional(parts.predicate):
            continue
        is_result = lemma(rest.first, "VBZ") in RESULT_VERBS or rest[1:].first in RESULT_VERBS
        is_many = _is_plural_verb(rest, noun.has("s$") and not is_result)
        # "Items, which are lost" and "a tenant, who is late" may pick out some, despite the comma.
        is_kind = is_indefinite(noun) or not noun.has("^[do]|p")
        may_restrict = rest.first != "means" and (
            is_limited(first) or (is_kind and not is_fact(first)) or rest.says("^(?:are|have)")
        )
        if cut.word == "who":
            opening = "They" if is_many or rest.has("^m") else second_mention(noun) * noun.has("p$")
            if opening and not (is_kind or may_restrict):
                yield as_split(Construction.RELATIVE, [first], [opening, rest])
        elif not (may_restrict and is_denied(parts.predicate)):
            is_clear = not (rest.has(",") or first[-7:].has(",") or (is_many and rest.has("^[my]")))
            # After many nouns, "this" would seem to point at the whole sentence.
            is_named = noun.fits("d?p+") and not (is_result or is_many or is_nested(noun))
            is_clear &= is_named or is_result or len(parts.complement) <= _NEAR_WORDS
            yield as_split(
                Construction.RELATIVE,
                [first],
                [noun if is_named else "These" if is_many else "This", rest],
                safe=is_clear and not may_restrict,
            )


def before_link(sentence: Span) -> Iterator[Suggestion]:
    """Split off a closing ", after which ..." or ", where ..."."""
    for cut in cuts_at(f", (?:{'|'.join(_LINKS)})", sentence):
        first, _, _, rest = cut
        is_place = cut.word != "where" or (first.has("id?p+$") and is_fact(first))
        if is_place and (inner := clause(rest)) and inner.subject and not goes_on(rest):
            yield as_split(Construction.RELATIVE, [first], [_LINKS[cut.word], rest])


def before_description(sentence: Span) -> Iterator[Suggestion]:
    """Split "We have a plan that covers ...", where the clause tells more of something new.

    One that picks out members of a class ("We help tenants who ...") stays whole.
    """
    for cut in cuts_at("that|which|who", sentence):
        first, parts, _, rest = cut
        noun, before = closing_phrase(first), parts.complement
        is_rule = not is_fact(first) or is_limited(first) or not parts.subject
        is_generic = not parts.subject.has("^[dr]|p")
        is_definition = is_generic and parts.verb.says("is|are|means?|includes?")
        if is_rule or is_definition or is_indefinite(parts.subject) or not _is_closing(cut):
            continue
        if not (noun and parts.is_simple) or before.says("such as|including"):
            continue
        is_new = is_indefinite(noun) or noun.has("^0")
        lead = before[: len(before) - len(noun)]
        # In "We aim to build a park that floods less", there is no such park yet.
        if lead.has("[bg]") or _is_plural_verb(rest, noun.has("s$")) != noun.has("s$"):
            continue
        if is_new and not (is_nested(noun) or (lead and cut.word == "who")):
            is_subject = not lead and parts.verb.first == "is" and cut.word != "who"
            safe = not lead and cut.word == "which" and not rest.has("[,c]")
            opening = "It" if is_subject and parts.subject.first != "there" else pointer(noun)
            yield as_split(Construction.RELATIVE, [first], [opening, rest], safe=safe)
        elif cut.word == "which" and (noun.has("p$") or (noun.has("n$") and is_indefinite(before))):
            yield as_split(Construction.RELATIVE, [first], ["This", rest])


def before_setting(sentence: Span) -> Iterator[Suggestion]:
    """Split "We tested a letter in which readers found errors"."""
    for first, parts, joint, rest in cuts_at("(?:, )?(?:in|under) which", sentence):
        noun, inner = closing_phrase(first), clause(rest)
        is_new = is_indefinite(noun) and len(noun) == len(parts.complement)
        if is_new and inner and inner.subject and is_fact(first) and not goes_on(rest):
            yield as_split(
                Construction.RELATIVE, [first], [joint.trimmed().first, f"{pointer(noun)},", rest]
            )


def before_label(sentence: Span) -> Iterator[Suggestion]:
    """Split "We met Peter, a friend" and "It is run by a board, chaired by Peter"."""
    for first, parts, _, rest in cuts_at("[,-]", sentence):
        noun = closing_phrase(first)
        is_alone = not (parts.complement.has("[,-]") or rest.has(f"[,;:-]|^[^w]*{FINITE}|iw"))
        if not (is_alone and noun and is_fact(first) and len(rest) > 2) or noun.has("s$"):
            continue
        verb = be(noun, past=parts.is_past or rest.says(r"in (?:1\d|20)\d\d$"))
        if is_indefinite(rest) and not rest.has("^d[^iw]*c") and not is_nested(noun):
            name = noun if noun.fits("d?p+") else "This"
            yield as_split(Construction.APPOSITIVE, [first], [name, verb, rest])
        is_about_thing = is_indefinite(noun) or (parts.verb.first in BE and not noun.fits("p+"))
        if is_about_thing and rest.has("^e[it]") and rest.first not in PREPOSITIONAL:
            yield as_split(Construction.PARTICIPIAL, [first], ["This", verb, rest])


def _is_closing(cut: Cut) -> bool:
    """Whether a verb opens the clause, and the main clause does not go on after it."""
    rest = cut.rest
    resumes = goes_on(rest) or rest.has(",[itk]|cw")
    return rest.has(f"^a?{FINITE}") and len(rest) > 2 and not resumes


def _is_plural_verb(predicate: Span, otherwise: bool) -> bool:
    own = predicate[predicate.has("^a") :]
    if own.first in BE:
        return own.first in ("are", "were")
    return own.has("^v") or (otherwise and not own.has("^z"))

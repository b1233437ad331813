"""Relative clauses that commas set off as extra information."""

import re
from collections.abc import Iterator
from functools import partial

from simplify.sentences.asides import RESULT_VERBS, detach, is_only_candidate, name_before
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    children,
    ends_sentence,
    is_finite,
    is_past,
    is_plural,
    is_set_off,
    phrase,
    subject_of,
    tensed,
)
from simplify.sentences.mentions import is_indefinite
from simplify.sentences.scope import FURTHER_CLAUSE, PREPOSITION, may_restrict

TIME_LINKS = {
    "after which": "After that,",
    "after which time": "After that time,",
    "at which point": "At that point,",
    "at which time": "At that time,",
}


def split_relatives(doc: Doc) -> Iterator[Suggestion]:
    for verb in doc:
        if verb.dep_ in ("relcl", "advcl", "ccomp") and is_finite(verb):
            clause = phrase(verb)
            if is_set_off(clause):
                yield from _remark(verb, clause)


def _remark(verb: Token, clause: Doc) -> Iterator[Suggestion]:
    noun = verb.head
    is_adjacent = verb.dep_ == "relcl" and noun.i < clause.start
    name = name_before(noun, clause) if is_adjacent else None
    is_sure = name is not None and is_only_candidate(noun, clause) and agrees(noun, verb)
    is_sure_name = is_sure and is_name(noun) and verb.lemma_ not in RESULT_VERBS
    if ends_sentence(clause) and not is_sure_name and (opening := _pointer(verb, clause)):
        rest = clause[len(opening.split()) :].text
        safe = clause[0].lower_ == "which" and _points_clearly(verb, clause, is_sure)
        safe = safe and not may_restrict(verb.doc[: clause.start].text, rest)
        yield from detach(Construction.RELATIVE, noun, clause, opening, rest, safe=safe)
    elif name is not None:
        yield from _with_name(verb, clause, name, is_sure)


def _pointer(verb: Token, clause: Doc) -> str | None:
    """Reword the opening with "this" or "these", which can point wherever "which" did."""
    pointer = "these" if _is_plural_verb(verb, verb.head) else "this"
    if clause[0].lower_ == "which" and subject_of(verb) == clause[0]:
        return pointer
    if clause[1:3].text in ("of which", "of whom"):
        is_one_of_many = is_plural(verb.head) and clause[0].lower_ in ("one", "each", "none")
        return f"{clause[0].text} of {'these' if is_one_of_many else pointer}"
    return TIME_LINKS.get(clause[:3].text) or TIME_LINKS.get(clause[:2].text)


def _points_clearly(verb: Token, clause: Doc, is_sure: bool) -> bool:
    has_number = tensed(verb).tag_ in ("VBZ", "VBP") or tensed(verb).lemma_ == "be"
    follows_aside = "," in verb.doc[max(0, clause.start - 9) : clause.start - 1].text
    is_clear = has_number or is_sure or verb.lemma_ in RESULT_VERBS
    return is_clear and not follows_aside and not _may_end_early(clause)


def _may_end_early(clause: Doc) -> bool:
    """Return True for "which is online, by 1 June", where the main clause may have gone on."""
    resumes = re.search(rf", (?:and|or|but|{PREPOSITION}|within|before|after) ", clause.text)
    return bool(resumes or FURTHER_CLAUSE.search(clause.text))


def _with_name(verb: Token, clause: Doc, name: str, is_sure: bool) -> Iterator[Suggestion]:
    doc, noun, opener, rest = verb.doc, verb.head, clause[0], clause[1:].text
    if noun.tag_ == "NNS" and noun.dep_ == "pobj" and not children(noun, "det", "poss", "nummod"):
        return  # "Help for people, who claim benefits" restricts, in spite of its comma.
    if opener.lower_ == "who" and is_indefinite(noun) and not is_past(verb):
        return  # So does "the death of a tenant, who has no heir".
    if opener.lower_ == "who" and noun.pos_ != "PROPN" and noun.i != clause.start - 2:
        return
    take_out = partial(detach, Construction.RELATIVE, noun, clause)
    if opener.lower_ in ("which", "who") and opener == subject_of(verb) and agrees(noun, verb):
        yield from take_out(None, rest, safe=is_sure and not _may_end_early(clause))
    elif opener.lower_ in ("which", "who", "whom") and opener in children(verb, "dobj"):
        before, after = doc[opener.i + 1 : verb.i + 1], doc[verb.i + 1 : clause.end]
        yield from take_out(before.text, name, after.text)
    elif opener.lower_ == "whose":
        ending = "'" if name.endswith("s") and is_plural(noun) else "'s"
        yield from take_out(name + ending, rest)
    elif opener.lower_ == "where" and ends_sentence(clause) and _is_place(noun):
        yield from take_out("There,", rest)
    elif (
        noun.i == clause.start - 2
        and clause[1:2].text in ("which", "whom")
        and (opener.pos_ == "ADP" and clause[1].head == opener)
    ):
        yield from take_out(f"{opener.text} {name},", clause[2:].text)


def _is_plural_verb(verb: Token, noun: Token) -> bool:
    word = tensed(verb)
    if word.tag_ == "VBZ" or word.lower_ == "was":
        return False
    if word.tag_ == "VBP" or word.lower_ == "were":
        return True
    return verb.lemma_ not in RESULT_VERBS and (is_plural(noun) or noun.dep_ == "conj")


def agrees(noun: Token, verb: Token) -> bool:
    return _is_plural_verb(verb, noun) == is_plural(noun)


def is_name(noun: Token) -> bool:
    return noun.pos_ == "PROPN" and not children(noun, "nummod")  # Not a date.


def _is_place(noun: Token) -> bool:
    preposition = noun.head.lower_ if noun.dep_ == "pobj" else ""
    return preposition in ("in", "at", "to", "on") or noun.head.lemma_ == "visit"

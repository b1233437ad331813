"""Gives the second of two joined verbs the subject and auxiliaries that it shared."""

import re

from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    auxiliaries,
    children,
    has_modal,
    in_full,
    inflect,
    is_finite,
    is_imperative,
    is_past,
    length,
    subject_of,
    tensed,
)
from simplify.sentences.mentions import second_mention
from simplify.sentences.scope import NEGATION, TIME_LIMIT

MIN_PREDICATE_WORDS = 3
_SHARED_TERMS = re.compile(
    r"\b(?:(?:at|in) (?:any|no|our|its|your own)|for (?:any|no) (?:reason|purpose|charge|cause)"
    r"|without|free of)\b"
)
_LINKING = ("then", "so", "therefore", "instead", "thus")
_NEVER_PASSIVE = ("die", "remain", "occur", "arrive", "last", "live", "stay", "expire")
_COMPLEMENTS = ("dobj", "attr", "acomp", "xcomp", "ccomp", "oprd")


def with_subject(restored: str, second: Doc, verb: Token) -> tuple[str, str]:
    """Put the subject after an opening such as "then" or "in addition", but before "also"."""
    lead = second.doc[second.start : tensed(verb).i]
    if any(word.pos_ == "ADP" or word.text == "," or word.lower_ in _LINKING for word in lead):
        return f"{lead.text} {restored}".rstrip(), second[len(lead) :].text
    return restored, second.text


def opening_of(verb: Token) -> Doc:
    """Return what comes before the subject, or before the verb of an order."""
    subject = subject_of(verb)
    return verb.doc[: subject.left_edge.i if subject else verb.i]


def setting_of(verb: Token) -> str:
    """Return an opening such as "Since 2013,", which holds for a second verb too."""
    opening = opening_of(verb)
    is_setting = length(opening) > 1 and opening[0].pos_ in ("ADP", "SCONJ")
    return opening.text if is_setting and opening[0].dep_ == "prep" else ""


def predicates_stand_alone(head: Token, verb: Token, first: Doc, second: Doc) -> bool:
    """Return False where the verbs share an object or a deadline, as in "sign and date it"."""
    predicate = [word for word in first[head.i :] if not word.is_punct]
    outside = [word for word in head.rights if word.i >= second.start and not word.is_punct]
    return (
        all(word.dep_ in ("conj", "cc") for word in outside)
        and children(head, "conj")[0] == verb
        and (len(predicate) > 1 or (is_finite(verb) and bool(children(head, "auxpass"))))
        and predicate[-1].pos_ not in ("ADP", "AUX", "PART")
        and not (predicate[-1].pos_ == "ADJ" and predicate[-1].nbor(-1).text == ",")
        and not has_stranded_preposition(second)
        and length(second) >= MIN_PREDICATE_WORDS
        and not shares_a_limit(head, verb, second)
        and second[1].lower_ != "of"  # A noun taken for a verb: "the look and feel of".
    )


def has_stranded_preposition(second: Doc) -> bool:
    """Return True for the second verb of "offer, and charge a fee for, support"."""
    return any(word.pos_ == "ADP" and word.nbor().text == "," for word in second[:-1])


def shares_a_limit(head: Token, verb: Token, second: Doc) -> bool:
    """Return True if a closing deadline or term may hold for both verbs of one duty."""
    is_one_duty = has_modal(head) or is_imperative(head) or not is_finite(verb)
    return is_one_duty and bool(TIME_LIMIT.search(second.text) or _SHARED_TERMS.search(second.text))


def is_plain_pair(head: Token, verb: Token, first: Doc) -> bool:
    if len(children(head, "conj")) > 1:
        return False
    if children(verb, "dobj") and not children(head, *_COMPLEMENTS, "auxpass"):
        return False
    if not auxiliaries(verb) and (verb.tag_ != head.tag_ or not children(verb, *_COMPLEMENTS)):
        return False
    # A bare verb could as well continue an infinitive: "We want to help and give advice".
    if not is_finite(verb) or verb.tag_ == "VBP":
        return not any(word.pos_ == "VERB" for word in first[head.i + 1 :])
    return True


def shared_words(
    head: Token, verb: Token, first: Doc, contrasts: bool, name: str | None = None
) -> str | None:
    """Return the subject and auxiliaries that the second verb borrows from the first."""
    form = _form(verb, head)
    stands_alone = bool(auxiliaries(verb)) or form in ("VBZ", "VBD")
    if NEGATION.search(first.text) and not (form in FINITE_TAGS and (stands_alone or contrasts)):
        return None
    if is_imperative(head):
        return "" if form == "VB" or is_imperative(verb) else None
    subject = subject_of(head)
    if name is None and subject is not None and subject.dep_ != "expl":
        name = second_mention(subject)
    if name is None or _continues_inner_clause(head, form, first):
        return None
    if form in FINITE_TAGS:
        return name
    borrowed = _borrowed_auxiliaries(head, verb, form)
    return " ".join([name, *map(in_full, borrowed)]) if borrowed else None


def _form(verb: Token, head: Token) -> str:
    """Return the tag of the second verb. Forms that are spelt alike follow the first verb."""
    word = tensed(verb)
    takes_base_form = has_modal(head) or is_imperative(head)
    if word.tag_ == "VBP" and takes_base_form and word.lower_ == word.lemma_ != "do":
        return "VB"
    if verb == word and word.tag_ == "VB" and head.tag_ == "VBP" and word.lower_ != "be":
        return "VB" if any(other.tag_ == "TO" for other in head.doc[head.i : verb.i]) else "VBP"
    if verb == word and word.tag_ == "VBD" and word.lower_ == inflect(verb, "VBN"):
        if children(verb, "dobj") and _perfect_auxiliaries(head):
            return "VBN"
        if children(verb, "dobj"):
            return "VBD" if is_past(head) else ""  # An adjective: "are sold at discounted rates".
        if head.lemma_ == "be" and has_modal(head):
            return "VBN"  # "It must be in writing and served on us".
        if children(head, "auxpass") and verb.lemma_ not in _NEVER_PASSIVE:
            return "" if is_past(head) else "VBN"  # "Was seen and moved" could be either.
    return word.tag_


def _continues_inner_clause(head: Token, form: str, first: Doc) -> bool:
    """Return True for "allowed" in "It is a design which relied on it, and allowed it"."""
    inner = [word.tag_ for word in first[head.i + 1 :] if word.tag_ in FINITE_TAGS]
    return inner[-1:] == [form] and tensed(head).tag_ != form


def _borrowed_auxiliaries(head: Token, verb: Token, form: str) -> list[Token]:
    helpers = auxiliaries(head)
    if form == "VB":
        # After "will be able to apply", the verb may need "be able to" as well.
        is_open = any(children(word, "xcomp") for word in children(head, "acomp"))
        return helpers[:1] if has_modal(head) and not is_open else []
    if form == "VBN" and children(verb, "dobj"):
        return _perfect_auxiliaries(head)
    if form == "VBN" and head.lemma_ == "be":
        return [*helpers, head]
    return helpers if form == head.tag_ else []


def _perfect_auxiliaries(verb: Token) -> list[Token]:
    helpers = [word for word in auxiliaries(verb) if word.lemma_ != "be"]
    return helpers if any(word.lemma_ == "have" for word in helpers) else []

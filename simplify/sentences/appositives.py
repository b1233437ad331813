"""Appositives: “Peter, my friend, ...”."""

from collections.abc import Iterator

from simplify.sentences.asides import detach, name_before
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    be,
    children,
    ends_sentence,
    follows_comma,
    is_past,
    is_plural,
    is_set_off,
    phrase,
    root_of,
    subject_of,
)
from simplify.sentences.mentions import is_indefinite


def split_appositives(doc: Doc) -> Iterator[Suggestion]:
    for token in doc:
        noun, aside = token.head, phrase(token)
        if token.dep_ != "appos" or not is_set_off(aside) or _is_in_list(noun, token, aside):
            continue
        if noun.i != aside.start - 2 and noun.pos_ != "PROPN" and noun != subject_of(noun.head):
            continue
        if is_plural(noun) != is_plural(token):
            continue
        describes = token.pos_ != "PRON" and (
            aside[0].lower_ in ("a", "an", "the", "one", "part") or bool(children(token, "poss"))
        )
        if token.pos_ == "PROPN" and any(word.pos_ == "PROPN" for word in children(token, "poss")):
            continue  # "Tampa, Florida's stadium"
        names = token.pos_ == "PROPN" and noun.pos_ == "NOUN" and not is_indefinite(noun)
        if (describes or (names and children(noun, "det", "poss"))) and name_before(noun, aside):
            verb = be(noun, is_past(root_of(doc)))
            safe = (
                describes
                and noun.pos_ == "PROPN"
                and noun == subject_of(root_of(doc))
                and not ends_sentence(aside)
            )
            yield from detach(
                Construction.APPOSITIVE, noun, aside, None, verb, aside.text, safe=safe
            )


def _is_in_list(noun: Token, token: Token, aside: Doc) -> bool:
    following = aside.doc[aside.end + 1 : aside.end + 2]
    return (
        bool(children(token, "conj", "appos") or noun.conjuncts)
        or noun.dep_ == "appos"
        or any(
            word.dep_ == "appos"
            for word in (*noun.ancestors, *aside)
            if word != token and follows_comma(phrase(word))
        )
        or len(children(noun, "appos")) > 1
        or any(
            word.lower_ in ("and", "or", "etc") and word.head.pos_ != "VERB" for word in following
        )
    )

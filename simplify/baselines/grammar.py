"""Questions about a parsed English sentence, in the labels of spaCy's English pipelines."""

from collections.abc import Iterable
from typing import Any

from corpus_text import forms
from corpus_text.words import words

# spaCy is optional, so its types cannot be imported.
Token = Any
Doc = Any

FINITE_TAGS = frozenset({"VBZ", "VBP", "VBD", "MD"})


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def root_of(doc: Doc) -> Token:
    return next(token for token in doc if token.dep_ == "ROOT")


def phrase(token: Token) -> Doc:
    """Return the span that the token heads, without commas or a full stop at its ends."""
    doc, start, end = token.doc, token.left_edge.i, token.right_edge.i
    while start < token.i and doc[start].text in ",;:–—":
        start += 1
    while end > token.i and doc[end].text in ",;:.!–—":
        end -= 1
    return doc[start : end + 1]


def length(span: Doc) -> int:
    return len(words(span.text))


def mid_sentence(tokens: Iterable[Token]) -> str:
    """Return the tokens' text, without a capital that only marked the start of the sentence."""
    return "".join(
        token.text_with_ws.lower() if _has_opening_capital(token) else token.text_with_ws
        for token in tokens
    ).strip()


def _has_opening_capital(token: Token) -> bool:
    if token.i > 0 or not token.text.istitle() or token.pos_ == "PROPN" or token.text == "I":
        return False
    if token.pos_ not in ("NOUN", "ADJ"):
        return True
    # The tagger takes some names for nouns, but the table of forms lacks them.
    return not token.doc[1:2].text.istitle() and bool(forms.forms(token.lower_))


def subject_of(verb: Token) -> Token | None:
    return next(iter(children(verb, "nsubj", "nsubjpass", "expl", "csubj", "csubjpass")), None)


def auxiliaries(verb: Token) -> list[Token]:
    return [child for child in children(verb, "aux", "auxpass") if child.i < verb.i]


def tensed(verb: Token) -> Token:
    """Return the word that carries the tense: "has" in "has been paid"."""
    return [*auxiliaries(verb), verb][0]


def is_finite(verb: Token) -> bool:
    return tensed(verb).tag_ in FINITE_TAGS


def is_past(verb: Token) -> bool:
    return tensed(verb).tag_ == "VBD"


def is_imperative(verb: Token) -> bool:
    return (
        verb.tag_ == "VB"
        and subject_of(verb) is None
        and all(auxiliary.lower_ == "do" for auxiliary in auxiliaries(verb))
    )


def is_clause(verb: Token) -> bool:
    subject = subject_of(verb)
    is_inverted = verb.i > 0 and verb.nbor(-1).lower_ == "here"
    return subject is not None and (subject.i < verb.i or is_inverted) and is_finite(verb)


def is_sentence(doc: Doc) -> bool:
    root = root_of(doc)
    if words(doc.text)[-1:] in (["and"], ["or"], ["but"], ["the"]):
        return False
    opener = doc[1] if doc[0].dep_ == "cc" and len(doc) > 1 else doc[0]
    if opener.tag_ == "WRB" or opener.dep_ == "mark":
        leads_in = opener.head.dep_ in ("advcl", "csubj") and opener.head.i < root.i
        if not leads_in:
            return False
    return (is_clause(root) or is_imperative(root)) and not children(root, "mark")


def is_plural(noun: Token) -> bool:
    if noun.pos_ == "PROPN" and noun == subject_of(noun.head):
        # A name's ending says little ("Leeds is"), so its verb decides where it can.
        verb = tensed(noun.head)
        if verb.tag_ in ("VBZ", "VBP") or verb.lower_ in ("was", "were"):
            return verb.tag_ == "VBP" or verb.lower_ == "were"
    return (
        noun.tag_ in ("NNS", "NNPS")
        or noun.lower_ in ("we", "us", "ourselves", "you", "they", "them", "these", "those", "both")
        or any(word.lower_ == "and" for word in children(noun, "cc"))
    )

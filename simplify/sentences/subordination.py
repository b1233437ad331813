"""Clauses of cause, contrast and past time. A clause that sets a condition stays whole."""

from collections.abc import Iterator
from typing import NamedTuple

from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    auxiliaries,
    children,
    ends_sentence,
    follows_comma,
    has_modal,
    is_clause,
    is_imperative,
    is_past,
    is_state,
    length,
    phrase,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.scope import CONDITION, FURTHER_CLAUSE, REPORT, is_limited, may_hold_reason
from simplify.sentences.wording import as_sentence


class Link(NamedTuple):
    """How the second sentence opens, when the clause came first and when it came last."""

    clause_first: str | None
    clause_last: str | None
    safe: bool


_CONTRAST = Link("But", "But", safe=True)
_LINKS = {
    "because": Link("So,", "This is because", safe=True),
    "since": Link("So,", "This is because", safe=False),
    "as": Link("So,", "This is because", safe=False),
    "so that": Link(None, "This is so that", safe=False),
    "so": Link(None, "This is so", safe=False),
    "now that": Link("So,", None, safe=False),
    "although": _CONTRAST,
    "though": _CONTRAST,
    "even though": Link("Even so,", "This is true even though", safe=True),
    "whereas": Link("In contrast,", "In contrast,", safe=True),
    "while": Link("But", "Meanwhile,", safe=False),
    "whilst": Link("But", "Meanwhile,", safe=False),
}
# In the present or future, these clauses are conditions or deadlines.
_PAST_LINKS = {
    "after": Link("After that,", "This was after", safe=False),
    "before": Link(None, "After that,", safe=False),
    "when": Link("At that time,", "This was when", safe=False),
}
# In "Buildings are listed because ...", the reason is the whole point.
MIN_MAIN_WORDS = 4


def split_subordination(doc: Doc) -> Iterator[Suggestion]:
    root = root_of(doc)
    if not (is_clause(root) or is_imperative(root)):
        return
    for verb in doc:
        if verb.dep_ == "advcl" and is_clause(verb) and _modifies_main_clause(verb, root):
            yield from _split_at(verb, root)


def _in_tense(opener: str, verb: Token, root: Token) -> str:
    return opener.replace("This is", "This was") if is_past(root) and is_past(verb) else opener


def _modifies_main_clause(verb: Token, root: Token) -> bool:
    head = verb.head
    while head.dep_ in ("xcomp", "acomp", "conj"):
        head = head.head
    return head == root


def _split_at(verb: Token, root: Token) -> Iterator[Suggestion]:
    doc, clause = verb.doc, phrase(verb)
    size = 2 if clause[:2].text.lower() in _LINKS else 1
    marker, body = clause[:size].text.lower(), clause[size:]
    comes_first = verb.i < root.i
    main = doc[clause.end :] if comes_first else doc[: clause.start]
    is_time = marker in _PAST_LINKS and is_past(verb) and is_past(root)
    link = _PAST_LINKS[marker] if is_time else _LINKS.get(marker)
    if link is None or not _has_that_sense(marker, verb, root):
        return
    if CONDITION.search(main.text) or REPORT.search(main.text):
        return
    if comes_first:
        if clause.start > 0 or main[0].text != "," or _points_forward(verb, root):
            return
        first, opener, second = body, link.clause_first, main[1:]
    else:
        if not ends_sentence(clause) or _depends_on_main(marker, clause, main, root):
            return
        first, opener, second = main, link.clause_last, doc[body.start :]
    if opener:
        opener = _in_tense(opener, verb, root)
        is_doubtful = CONDITION.search(body.text) or (
            opener.startswith("This")
            and (may_hold_reason(main.text) or FURTHER_CLAUSE.search(body.text))
        )
        yield Suggestion(
            Construction.ADVERBIAL if is_time else Construction.SUBORDINATION,
            (as_sentence(first.text), as_sentence(opener, second.text)),
            safe=link.safe and verb.head == root and not is_doubtful,
        )


def _has_that_sense(marker: str, verb: Token, root: Token) -> bool:
    """Tell a cause or a contrast from the other senses of "since", "as" and "while"."""
    if marker == "so":
        modal = tensed(verb).lower_
        is_aim = not (so_gives_result(root) or is_past(root) or modal in ("may", "must", "should"))
        return (modal in ("can", "could", "ca") or is_aim) and not follows_comma(phrase(verb))
    if marker == "since":
        return not (is_past(verb) and any(word.lemma_ == "have" for word in auxiliaries(root)))
    if marker == "as":
        is_result = bool(auxiliaries(verb)) and verb.tag_ == "VBN" and not is_past(verb)
        is_lasting = is_state(verb) or has_modal(verb) or is_result
        is_whole = bool(children(verb, "dobj", "attr", "acomp", "xcomp", "ccomp", "prep"))
        is_comparison = any(
            word.lower_ in ("as", "such", "same") for word in verb.doc[: verb.left_edge.i]
        )
        return is_lasting and is_whole and not is_comparison
    if marker in ("while", "whilst"):
        if verb.i > root.i:
            return follows_comma(phrase(verb)) and verb.tag_ != "VBG"
        # "While you are away, we hold your post" is a condition.
        return has_modal(verb) or bool(children(verb, "neg", "expl")) or _differ(verb, root)
    return True


def so_gives_result(main_verb: Token) -> bool:
    """After a state, "so" gives a result. After an action or a wish, it may give a purpose."""
    return is_state(main_verb) and main_verb.lemma_ not in ("need", "want")


def _differ(verb: Token, root: Token) -> bool:
    subject = subject_of(verb)
    person = "" if subject is None else subject.lower_
    if person == "you" or verb.tag_ == "VBG" or is_past(root):
        return False
    is_denial = bool(children(root, "neg")) and root.lemma_ == "be" and not has_modal(root)
    return (
        verb.lemma_ != "be" or person in ("we", "there", "this") or is_denial or root.lemma_ == "be"
    )


def _points_forward(verb: Token, root: Token) -> bool:
    """Return True for "Although it is old, the car runs": "it" would come before its noun."""
    inner, outer = subject_of(verb), subject_of(root)
    return (
        inner is not None
        and outer is not None
        and inner.lower_ in ("it", "he", "she", "they")
        and outer.pos_ != "PRON"
    )


def _depends_on_main(marker: str, clause: Doc, main: Doc, root: Token) -> bool:
    if main[-1].lower_ in ("only", "just", "simply", "partly", "mainly", "is", "was", "and", "or"):
        return True
    if follows_comma(clause) or marker in ("although", "though", "whereas"):
        return False
    # "We may refuse you because you paid late" does not say that you paid late.
    is_possible = tensed(root).lower_ in ("may", "might", "can", "could", "would")
    return (
        (is_possible and not marker.startswith("so"))
        or is_limited(main.text)
        or length(main) < MIN_MAIN_WORDS
    )

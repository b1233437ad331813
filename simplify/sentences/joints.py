"""Coordination found from the words: cut at each joint, and see whether both halves stand alone.

The parser is right far more often about two short sentences than about the long one.
"""

import re
from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.coordination import (
    CONNECTIVES,
    differ_in_mood,
    may_be_participle,
)
from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    children,
    is_imperative,
    is_past,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.halves import parse_half
from simplify.sentences.scope import CONDITION, REPORT, TIME_LIMIT
from simplify.sentences.second_predicate import as_predicate, has_open_clause
from simplify.sentences.subordination import so_gives_result
from simplify.sentences.wording import BRACKETS, as_sentence

_DASHES = ("–", "—", "-")
_MARKS = (",", ";", ":", *_DASHES)
_ADVERBIAL_JOINTS = word_set("however therefore")
_POINTERS = word_set("this these")
_NO_NEW_SENTENCE = word_set("or nor that which who whose where provided except unless then as with")
_AWAITS_MORE = re.compile(
    r"[a-z]: |, however, |\b(?:both|between)\b(?!.* and )|\beither\b(?!.* or )"
)
_SUBJECT_OPENERS = frozenset({"DT", "PRP", "PRP$", "EX", "CD"})


def split_at_any_joint(doc: Doc) -> Iterator[Suggestion]:
    if re.search(r"\bnot only\b|; (?:or|nor)\b", doc.text, re.IGNORECASE):
        return
    for joint in sorted(filter(_is_joint, doc[2:-3]), key=_doubt):
        word = joint.lower_ if joint.lower_ in CONNECTIVES else ""
        first = doc[: joint.i]
        second = doc[joint.i + (joint.lower_ not in _ADVERBIAL_JOINTS) :]
        second = second[1:] if second[0].text == "," else second
        opens_sentence = second[0].lower_ not in _NO_NEW_SENTENCE or (word, second[0].lower_) == (
            "and",
            "then",
        )
        if not (_has_verb(first) and _has_verb(second) and opens_sentence):
            continue
        if _AWAITS_MORE.search(first.text):
            continue
        left = parse_half(first)
        if left is None or may_govern(left, word) or _is_unfinished_list(left):
            continue
        predicate = as_predicate(left, joint, second) if word in ("and", "but", "yet") else None
        if rest := predicate or _as_clause(left, joint, second):
            sentences = (left.text, as_sentence(CONNECTIVES.get(word, ""), rest))
            yield Suggestion(Construction.COORDINATION, sentences, safe=False)
            return


def _is_joint(token: Token) -> bool:
    before, after = token.nbor(-1), token.nbor()
    if token.text in _MARKS:
        is_beside_link = after.lower_ in CONNECTIVES or before.lower_ in _ADVERBIAL_JOINTS
        return bool(token.whitespace_) and not is_beside_link
    if token.lower_ in _ADVERBIAL_JOINTS:
        return before.text == "," or before.pos_ in ("NOUN", "PROPN", "ADJ", "NUM")
    if token.lower_ == "so":
        return before.lower_ != "and" and before.lemma_ != "do"
    return token.lower_ in CONNECTIVES and after.text != "/"


def _doubt(joint: Token) -> int:
    """Rank the joints, as a plain "and" or comma more often joins two nouns."""
    if joint.text == ",":
        return 3
    if joint.lower_ != "and":
        return 0
    return 1 if joint.nbor(-1).text == "," or joint.nbor().tag_ in _SUBJECT_OPENERS else 2


def _has_verb(span: Doc) -> bool:
    return any(word.pos_ in ("VERB", "AUX") for word in span)


def may_govern(left: Doc, conjunction: str) -> bool:
    """Return True if a condition or deadline in the first half may cover the second."""
    opening = left[: root_of(left).i].text
    closing = (word.text for word in left if (word.lower_, word.dep_) != ("until", "prep"))
    reach = opening if conjunction in ("but", "yet", "so") else BRACKETS.sub("", " ".join(closing))
    reach = re.sub(r"\b(?:is|are) subject to\b", "", reach)
    if left[0].lower_ in ("while", "whilst") and conjunction == "and":
        return True
    is_deadline = TIME_LIMIT.search(opening) and not is_past(root_of(left))
    return bool(CONDITION.search(reach) or is_deadline)


def _is_unfinished_list(left: Doc) -> bool:
    verbs = [root_of(left), *root_of(left).conjuncts]
    return len(verbs) > 1 and not any(children(verb, "cc") for verb in verbs)


def _as_clause(left: Doc, joint: Token, second: Doc) -> str | None:
    """Return the second half, if it is a sentence in its own right."""
    is_order = second[0].lower_ == "please" or (
        joint.text in _DASHES and is_imperative(root_of(left))
    )
    has_tense = any(word.tag_ in FINITE_TAGS for word in second)
    right = parse_half(second) if is_order or has_tense else None
    if right is None or REPORT.search(left.text):
        return None
    if (subject := subject_of(root_of(right))) is None:
        return second.text if is_order else None
    is_whole = _opens_cleanly(joint, second, subject) and not _leans_on(left, joint, subject)
    return second.text if is_whole else None


def _opens_cleanly(joint: Token, second: Doc, subject: Token) -> bool:
    """Return False if the supposed subject may be the end of a list in the first half."""
    verb, opener = subject.head, subject.left_edge
    lead, before_verb = subject.doc[: opener.i], subject.doc[: verb.i]
    if lead and lead[0].pos_ not in ("ADP", "ADV", "SCONJ") and lead[0].dep_ != "prep":
        return False  # "... and the services we offer".
    is_bare = opener.tag_ not in _SUBJECT_OPENERS
    if any(word.text in _MARKS[1:] for word in before_verb):
        return False
    if (joint.text == "," and (is_bare or "," in before_verb.text)) or (
        is_bare and ", and " in before_verb.text
    ):
        return False
    if is_bare and verb.i > 0 and verb.nbor(-1).lower_ == "and":
        return False  # "... names and numbers and suggested schedules"
    if opener.lower_ in _POINTERS or opener.tag_ in ("PRP", "EX"):
        return True
    if (may_be_participle(verb) and not children(verb, "xcomp")) or _may_be_noun(verb, second):
        return False
    is_plain_and = joint.lower_ == "and" and joint.nbor(-1).text not in _MARKS
    return not (is_plain_and and is_bare and not lead and _may_pair_nouns(joint, subject))


def _leans_on(left: Doc, joint: Token, subject: Token) -> bool:
    """Return True if the second clause may share a condition, or go on with an inner clause."""
    head, verb = root_of(left), subject.head
    has_comma = joint.nbor(-1).text in _MARKS
    if joint.lower_ == "so":  # It may give a purpose, and not a result.
        word = tensed(verb).lower_
        is_result = has_comma or word in ("may", "must", "should") or so_gives_result(head)
        return word in ("can", "could") or not is_result
    if joint.lower_ not in ("and", ",") or subject.left_edge.lower_ in _POINTERS:
        return False
    if is_imperative(head) or has_open_clause(left):
        return True  # "Pay late and we charge a fee" is a condition.
    closing = subject.doc[verb.i :]
    return bool(CONDITION.search(closing.text)) and not (
        has_comma or differ_in_mood(head, verb, closing)
    )


def _may_pair_nouns(joint: Token, subject: Token) -> bool:
    """Return True for "England and Wales are", and "the riot and meetings and marches were"."""
    before = joint.doc[max(0, joint.i - 3) : joint.i]
    is_like_last = subject.i == 0 and before[-1].pos_ == joint.nbor().pos_ == "PROPN"
    return bool(subject.conjuncts) or is_like_last or any(word.lower_ == "and" for word in before)


def _may_be_noun(verb: Token, second: Doc) -> bool:
    """A parser that is shown only "council tax benefits" makes a verb of the last word."""
    word = tensed(verb).text
    return not any(other.text == word and other.tag_ in FINITE_TAGS for other in second)

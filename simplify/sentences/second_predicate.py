"""Makes a sentence of the verb after a joint, with the subject of the half before it."""

import re

from corpus_text.words import word_set
from simplify.sentences.coordination import (
    TAKES_A_CLAUSE,
    are_bound_together,
)
from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    children,
    is_clause,
    is_finite,
    is_imperative,
    length,
    mid_sentence,
    phrase,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.halves import parse_alone
from simplify.sentences.mentions import second_mention
from simplify.sentences.scope import CONDITION, NEGATION, QUANTIFIER, TIME_LIMIT
from simplify.sentences.shared_subject import (
    MIN_PREDICATE_WORDS,
    has_stranded_preposition,
    setting_of,
    shared_words,
    shares_a_limit,
    with_subject,
)
from simplify.sentences.wording import BRACKETS

MAX_WHOLE_SUBJECT_WORDS = 12
_LEADS_TO_INFINITIVE = word_set(
    "need have require expect want like aim plan intend hope seek try work continue agree help "
    "allow enable encourage ask able"
)


def as_predicate(left: Doc, joint: Token, second: Doc) -> str | None:
    """Return the second half with its subject restored, if its verb pairs with the main one."""
    head = root_of(left)
    word = next((word for word in second if word.pos_ != "ADV"), second[0])
    verb = word.head if word.dep_ in ("aux", "auxpass") else word
    contrasts = joint.lower_ in ("but", "yet")
    if not _opens_predicate(head, word, second) or _lacks_object(left, word):
        return None
    if are_bound_together([head, *head.conjuncts]) or has_stranded_preposition(second):
        return None
    if not contrasts and _ends_on_shared_term(head, verb, second):
        return None
    rivals = [inner for inner in _open_verbs(left, joint) if _could_pair(inner, word)]
    infinitive = _shared_infinitive(left, word)
    if rivals not in ([], [infinitive]):
        return None
    if contrasts and is_imperative(head) and word.tag_ == "VB":
        return second.text  # "Don't number them, but list them".
    if infinitive is not None and (rivals or tensed(head).tag_ in ("VBZ", "VBD")):
        return None if contrasts else _after_infinitive(head, infinitive, second)
    restored = shared_words(head, verb, left[:], contrasts, _whole_subject(head))
    if restored is None:
        return None
    rest = " ".join(with_subject(restored, second, verb))
    right = parse_alone(rest)
    if right is None or root_of(right).lower_ != verb.lower_:
        return None
    return rest if contrasts else f"{setting_of(head)} {rest}"


def _opens_predicate(head: Token, word: Token, second: Doc) -> bool:
    if (
        word.pos_ not in ("VERB", "AUX")
        or word.tag_ == "VBG"
        or length(second) < MIN_PREDICATE_WORDS
    ):
        return False
    # As "lists" is in "Use headings, tables, and lists".
    is_plural_noun = (
        word.tag_ == "VBZ" and word.pos_ != "AUX" and tensed(head).tag_ in ("VB", "VBP", "MD")
    )
    return not is_plural_noun and second[1].lower_ != "of"


def _ends_on_shared_term(head: Token, verb: Token, second: Doc) -> bool:
    """Return True if a closing deadline or condition may hold for both verbs."""
    modal = tensed(verb)
    has_own_duty = modal.tag_ == "MD" and (
        modal.lower_ != tensed(head).lower_ or bool(children(head, "neg"))
    )
    is_limited = shares_a_limit(head, verb, second) and not has_own_duty
    return is_limited or _ends_on_condition(verb, second)


def _open_verbs(left: Doc, joint: Token) -> list[Token]:
    """Return the inner verbs whose clauses may go on past the joint."""
    head, mark = root_of(left), joint.nbor(-1).text
    is_next_step = is_imperative(head) and joint.nbor().lower_ == "then"
    if is_next_step or (mark == ";" and ";" not in left.text):
        return []
    # A lone comma closes an infinitive: "They are easy to read, and help you".
    is_lone_comma = mark == "," and "," not in joint.doc[head.i : joint.i - 1].text
    is_closed = is_lone_comma and not has_open_clause(left)
    return [inner for inner in _inner_verbs(left) if is_finite(inner) or not is_closed]


def _shared_infinitive(left: Doc, word: Token) -> Token | None:
    """Return "build" for "You need to build trust", if the word can go on with it."""
    head = root_of(left)
    leader = next(iter(children(head, "acomp")), head)
    if leader.lemma_ not in _LEADS_TO_INFINITIVE or word.tag_ not in ("VB", "VBP"):
        return None
    if word.lower_ != word.lemma_ or word.lemma_ == head.lemma_ or NEGATION.search(left.text):
        return None
    inner = (verb for verb in children(leader, "xcomp", "ccomp") if not is_finite(verb))
    return next((verb for verb in inner if verb.tag_ == "VB" and verb != left[-2]), None)


def _after_infinitive(head: Token, infinitive: Token, second: Doc) -> str | None:
    """Repeat "you need to" before the second verb."""
    left, subject = head.doc, subject_of(head)
    if subject is None or CONDITION.search(left.text) or TIME_LIMIT.search(second.text):
        return None
    name = second_mention(subject) or _whole_subject(head)
    shared = left[phrase(subject).end : infinitive.i].text
    return name and f"{setting_of(head)} {name} {shared} {second.text}"


def _whole_subject(head: Token) -> str | None:
    """Return a subject that has no shorter name but can be said twice: "all bids", not "some"."""
    subject = subject_of(head)
    if subject is None or subject.dep_ == "expl" or second_mention(subject):
        return None
    name = mid_sentence(phrase(subject))
    is_partial = QUANTIFIER.search(re.sub(r"^(?:all|each|every|any)\b", "", name))
    is_short = len(name.split()) <= MAX_WHOLE_SUBJECT_WORDS and "," not in name
    return name if is_short and not is_partial else None


def _could_pair(inner: Token, word: Token) -> bool:
    """Return True if the word after "and" could as well go on with this inner verb."""
    other = tensed(inner)
    if word.tag_ in ("VB", "VBP") and word.pos_ != "AUX":
        return inner.tag_ in ("VB", "VBP")
    if word.tag_ in ("VBD", "VBN") and word.pos_ != "AUX":
        return inner.tag_ in ("VBD", "VBN")
    if word.tag_ == "VB":
        return inner.tag_ == "VB"
    return other.tag_ in FINITE_TAGS and {other.tag_, word.tag_} != {"VBZ", "VBP"}


def _lacks_object(left: Doc, word: Token) -> bool:
    """Return True for "We collect" in "We collect and store your data"."""
    head, last = root_of(left), left[-2]
    if last == head or (last.head == head and last.pos_ == "ADV" and last.i == head.i + 1):
        return not (word.pos_ == "AUX" and children(head, "auxpass"))
    return last.pos_ in ("ADP", "AUX", "PART")


def _ends_on_condition(verb: Token, second: Doc) -> bool:
    """Return True for a condition that may cover both verbs, and not just an inner clause."""
    inner = (word.i for word in second if word.i > verb.i and word.dep_ in ("ccomp", "relcl"))
    text = second.doc[second.start - 1 : next(inner, second.end)].text
    return bool(CONDITION.search(re.sub(rf"{BRACKETS.pattern}(?= \w)", "", text)))


def _inner_verbs(left: Doc) -> list[Token]:
    """Return the verbs after the main one that head a clause of their own."""
    root = root_of(left)
    return [
        word
        for word in left[root.i + 1 :]
        if word.pos_ in ("VERB", "AUX")
        and word.dep_ not in ("aux", "auxpass", "amod")
        and (word not in root.conjuncts or subject_of(word) is not None)
    ]


def has_open_clause(left: Doc) -> bool:
    """Return True if the second half could go on with "... ensure that A", or "... because A"."""
    return any(
        word.lemma_ in TAKES_A_CLAUSE
        or (word.dep_ == "mark" and word.lower_ != "for")
        or word.tag_ == "WRB"
        or (word.dep_ in ("ccomp", "conj") and is_clause(word))
        for word in left[root_of(left).i :]
    )

"""Makes a sentence of the verb after a joint, with the subject of the half before it."""

import re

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
    word_set,
)
from simplify.sentences.halves import parse_alone
from simplify.sentences.mentions import second_mention
from simplify.sentences.scope import CONDITION, NEGATION, QUANTIFIER, TIME_LIMIT
from simplify.sentences.shared_subject import (
    MIN_PREDICATE_WORDS,
    has_stranded_preposition,
    shared_words,
    shares_a_limit,
    with_subject,
)
from simplify.sentences.wording import BRACKETS

MAX_WHOLE_SUBJECT_WORDS = 12
_LEADS_TO_INFINITIVE = word_set(
    "need have require expect want like aim plan intend hope seek try work continue agree help "
    "allow enable encourage ask"
)


def as_predicate(left: Doc, joint: Token, second: Doc) -> str | None:
    """Return the second half with its subject restored, if its verb pairs with the main one."""
    head = root_of(left)
    word = next((word for word in second if word.pos_ != "ADV"), second[0])
    if joint.lower_ not in ("and", "but", "yet", ",") or word.pos_ not in ("VERB", "AUX"):
        return None
    if joint.text == "," and not _may_go_on_a_list(joint, word):
        return None
    verb = word.head if word.dep_ in ("aux", "auxpass") else word
    contrasts = joint.lower_ in ("but", "yet")
    if word.tag_ == "VBG" or length(second) < MIN_PREDICATE_WORDS or second[1].lower_ == "of":
        return None
    # A lone comma closes an infinitive: "They are easy to read, and help you".
    is_closed = joint.nbor(-1).text == "," and "," not in left[head.i :].text
    is_closed = is_closed and not has_open_clause(left)
    rivals = [inner for inner in _inner_verbs(left) if is_finite(inner) or not is_closed]
    if joint.nbor(-1).text == ";" and ";" not in left.text:
        rivals = []
    rivals = [inner for inner in rivals if _could_pair(inner, word)]
    infinitive = _shared_infinitive(left, word)
    if rivals not in ([], [infinitive]) or _lacks_object(left, word):
        return None
    if are_bound_together([head, *head.conjuncts]) or has_stranded_preposition(second):
        return None
    has_own_duty = word.tag_ == "MD" and (
        word.lower_ != tensed(head).lower_ or children(head, "neg")
    )
    is_limited = shares_a_limit(head, verb, second) and not has_own_duty
    if not contrasts and (is_limited or _ends_on_condition(verb, second)):
        return None
    if word.tag_ == "VBZ" and tensed(head).tag_ in ("VB", "VBP", "MD") and word.pos_ != "AUX":
        return None  # A plural noun: "use headings, tables, and lists".
    if contrasts and is_imperative(head) and word.tag_ == "VB":
        return second.text  # "Don't number them, but list them".
    if infinitive is not None and (rivals or tensed(head).tag_ in ("VBZ", "VBD")):
        return None if contrasts else _after_infinitive(infinitive, second)
    restored = shared_words(head, verb, left[:], contrasts, _whole_subject(head))
    if restored is None:
        return None
    rest = " ".join(with_subject(restored, second, verb))
    right = parse_alone(rest)
    return rest if right is not None and root_of(right).lower_ == verb.lower_ else None


def _may_go_on_a_list(comma: Token, word: Token) -> bool:
    """A comma joins verbs only in a list. A participle after it more often describes a noun."""
    return word.tag_ != "VBN" and any(later.lower_ == "and" for later in comma.doc[word.i :])


def _shared_infinitive(left: Doc, word: Token) -> Token | None:
    """Return "build" for "You need to build trust", if the word can go on with it."""
    head = root_of(left)
    if head.lemma_ not in _LEADS_TO_INFINITIVE or word.tag_ not in ("VB", "VBP"):
        return None
    if word.lower_ != word.lemma_ or word.lemma_ == head.lemma_ or NEGATION.search(left.text):
        return None
    inner = (verb for verb in children(head, "xcomp", "ccomp") if not is_finite(verb))
    return next((verb for verb in inner if verb.tag_ == "VB" and verb != left[-2]), None)


def _after_infinitive(infinitive: Token, second: Doc) -> str | None:
    """Repeat "you need to" before the second verb."""
    head, left = infinitive.head, infinitive.doc
    subject = subject_of(head)
    if subject is None or CONDITION.search(left.text) or TIME_LIMIT.search(second.text):
        return None
    name = second_mention(subject) or _whole_subject(head)
    return name and f"{name} {left[phrase(subject).end : infinitive.i].text} {second.text}"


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

"""The splits that are safe without a parser. Each rests on words that have only one reading."""

import re

from simplify.sentences.scope import (
    CONDITION,
    DETERMINER,
    FURTHER_CLAUSE,
    HAS_MODAL,
    MODAL,
    PREPOSITION,
    QUANTIFIER,
    REPORT,
    TIME_LIMIT,
    is_limited,
    is_statement,
    may_hold_reason,
    may_restrict,
    may_share_term,
    opens_with_term,
)
from simplify.sentences.wording import BRACKETS, as_sentence, is_balanced

Halves = tuple[str, str]

_AUXILIARY = (
    rf"(?:is|are|was|were|has|have|had|do|does|did|{MODAL}"
    r"|(?:is|are|was|were|has|have|do|does|did|ca|wo|could|would|should)n['’]t)"
)
# A word that starts a clause or a phrase of its own cannot be part of a plain subject.
_NOUN = (
    r"(?!(?:that|which|who|whose|whom|you|we|they|it|he|she|to|as|and|or|the|an?|if|when|where"
    r"|while|although|though|because|since|unless|once|what|how)\b)[\w'’-]+"
)
_CLAUSE = re.compile(
    r"(?:(?:however|therefore|instead|also|for example|in addition),? )?(?:"
    r"(?:I|we|they|he|she) (?!(?:and|or|who)\b)\w+"
    rf"|(?:you|it|there|this|these)(?: also| still)?(?: {_AUXILIARY}|['’](?:ll|re|s|ve))"
    r"|you (?:agree|need|own|keep)"
    rf"|(?:the|this|these|your|our|their|its|an?)(?: {_NOUN}){{1,4}} {_AUXILIARY}"
    r")\b",
    re.IGNORECASE,
)
# At the start of a sentence, nothing earlier can own the words, so the subject may be any name.
# Inside it, a determiner needs a preposition: "Check the seal is whole" opens with an order.
_OPENING_CLAUSE = re.compile(
    rf"(?:But |So |{PREPOSITION} [^,;:]+, )?(?:{_CLAUSE.pattern}|(?:the |an? )?{_NOUN}"
    rf"(?: {PREPOSITION} {DETERMINER}| (?!{DETERMINER} ){_NOUN}){{0,8}} {_AUXILIARY}\b)",
    re.IGNORECASE,
)
_SHORT_SUBJECT = re.compile(
    rf"(?:We|You|They|It|(?:The|This|These|Your|Our)(?: {_NOUN}){{0,3}}?)(?= {_AUXILIARY} )"
)
_INNER_CLAUSE = re.compile(
    r"\b(?:that|which|who|whose|because|how|why|what|not only|so|while|whilst|since|sure|ensure"
    r"|check|possible|likely|hope|know|means?|feel|expect)\b|[:,]| (?:we|they|he|she) "
    rf"| you (?!(?:{PREPOSITION}|{DETERMINER}|about|next)\b)",
    re.IGNORECASE,
)
# A verb that waits for the object of the next: "shall maintain and shall repair the fence".
_UNFINISHED = re.compile(
    rf"\b(?:{PREPOSITION}|not|{MODAL}(?: not| also| \w+ly| at all times)* \w+)$"
)
_HAS_AUXILIARY = re.compile(rf"\b{_AUXILIARY}\b")
_CONNECTIVES = {"but": "But", "although": "But", "so": "So"}
_JOINT = re.compile(
    r"; (?:(and|but) )?|, (and|but|although|so) | (and|but) (?=we |you |it |they |there )"
)
_CONCESSION = re.compile(r"(?:Although|Though) ([^,;:]+), ([^;]+)")
_SECOND_VERB = re.compile(
    rf",? (and|but) (?=(?:{MODAL}(?! {PREPOSITION} )|is|are|was|were|does|has) \w+ \w+)"
)
_REASON = re.compile(r",? because (?!of\b)")
_REMARK = re.compile(
    r", which (?=(?:also )?(?:(are|were|have|include)|is|was|has|includes|means|makes|allows|gives"
    r"|helps|provides|requires|causes|results|covers|aims|enables|reduces|increases) [^,;:]+$)"
)
_INCLUSION = re.compile(rf", including (?!(?:but|{PREPOSITION})\b)")
_OPENING_CONDITION = re.compile(r"^(?:If|When|Where) [^,]+, (?=you |we |it |they |the )")
_CLOSED_LIST = re.compile(
    # Two items take no comma, so "wages, and send us proof" is no list.
    r"[^,;:]+|(?:[^,;:]+, )+[^,;:]+,? (?:and|or) [^,;:]+"
)
# A short sentence is easy already, and a short half would be a stump.
_LEAST_HALF_WORDS = 5
_LONGEST_SUBJECT_WORDS = 12


def split_at_joints(sentence: str) -> tuple[str, ...]:
    if is_statement(sentence) and sentence.count(";") <= 1:
        for rule in (_at_joint, _after_concession, _at_second_verb, _at_reason, _at_aside):
            halves = rule(sentence)
            if halves and all(map(is_balanced, halves)):
                return (*split_at_joints(halves[0]), *split_at_joints(halves[1]))
    return (sentence,)


def _at_joint(sentence: str) -> Halves | None:
    """Split where a plain subject and verb open both sides of ";", ", and" or ", but"."""
    if not _OPENING_CLAUSE.match(sentence):
        return None
    for joint in _JOINT.finditer(sentence):
        first, second = sentence[: joint.start()], sentence[joint.end() :]
        conjunction = joint[1] or joint[2] or joint[3] or ""
        if not (_CLAUSE.match(second) and is_balanced(first)):
            continue
        if _may_govern(first) or "not only" in first.lower():
            break
        if conjunction in ("and", "") and opens_with_term(first):
            break
        if conjunction == "and" and (_INNER_CLAUSE.search(first) or _may_share(first, second)):
            continue
        if joint[3] and not _is_one_clause(first):
            continue
        if conjunction == "so" and _may_be_purpose(first, second):
            continue
        return as_sentence(first), as_sentence(_CONNECTIVES.get(conjunction, ""), second)
    return None


def _may_be_purpose(first: str, second: str) -> bool:
    """Return True for "You must signal, so we know", where "so" gives no result."""
    return bool(HAS_MODAL.search(first) or re.search(r"\b(?:can|could)\b", second))


def _after_concession(sentence: str) -> Halves | None:
    """Split "Although it is free, you need a photo"."""
    found = _CONCESSION.fullmatch(sentence)
    if not found or not all(map(_CLAUSE.match, found.groups())) or _may_govern(found[1]):
        return None
    points_forward = found[1].startswith(("it ", "they ", "he ", "she "))
    return None if points_forward else (as_sentence(found[1]), as_sentence("But", found[2]))


def _at_second_verb(sentence: str) -> Halves | None:
    """Repeat the subject in "We will read your file and will call you"."""
    subject, joint = _SHORT_SUBJECT.match(sentence), _SECOND_VERB.search(sentence)
    if not (subject and joint) or QUANTIFIER.search(subject[0]):
        return None
    first, second = sentence[: joint.start()], sentence[joint.end() :]
    if not _is_one_clause(first) or _may_govern(first) or _may_share(first, second):
        return None
    again = subject[0][0].lower() + subject[0][1:]
    return as_sentence(first), as_sentence(_CONNECTIVES.get(joint[1], ""), again, second)


def _at_reason(sentence: str) -> Halves | None:
    """Split "We closed it because you moved", but not "We may close it because you moved"."""
    joint = _REASON.search(sentence)
    if joint is None:
        return None
    first, second = sentence[: joint.start()], sentence[joint.end() :]
    if not (_is_whole(first) and _CLAUSE.match(second)) or _INNER_CLAUSE.search(first):
        return None
    is_open = re.search(
        r"\b(?:may|might|can|could|would)\b|\b(?:is|was|just|\w+ly|\w+ed|sent|paid)$", first
    )
    if is_open or may_hold_reason(first) or is_limited(first):
        return None
    if re.search("[,;]", second) or FURTHER_CLAUSE.search(second):
        return None
    return as_sentence(first), as_sentence("This is because", second)


def _at_aside(sentence: str) -> Halves | None:
    """Split off a closing ", which is ..." or ", including ..."."""
    if remark := _REMARK.search(sentence):
        first, rest = sentence[: remark.start()], sentence[remark.end() :]
        opening = "These" if remark[1] else "This"
        is_closing = "," not in first[-40:] and not may_restrict(first, rest)
    elif inclusion := _INCLUSION.search(sentence):
        first, rest = sentence[: inclusion.start()], sentence[inclusion.end() :]
        opening, is_closing = "This includes", _is_plain_list(rest)
    else:
        return None
    # "This" keeps the aside within an opening condition: "If late, you pay a fee. This is $5."
    main = _OPENING_CONDITION.sub("", first)
    # With no later comma, the main verb cannot be still to come.
    has_had_verb = "," not in rest and len(main.split()) >= _LONGEST_SUBJECT_WORDS
    is_whole = _is_whole(main) or (has_had_verb and not (_may_govern(main) or is_limited(main)))
    if is_closing and is_whole and _is_long(rest) and not FURTHER_CLAUSE.search(rest):
        return as_sentence(first), as_sentence(opening, rest)
    return None


def _is_plain_list(text: str) -> bool:
    """Return False if the main clause may go on after the list."""
    text = BRACKETS.sub("", text)
    resumes = re.search(rf", (?:and |or )?(?:{PREPOSITION}|that|which)\b", text)
    ends_early = re.search(r" (?:and|or) .*(?:,| to )", text)
    is_open = resumes or ends_early or _HAS_AUXILIARY.search(text) or _has_limit(text)
    return not is_open and _CLOSED_LIST.fullmatch(text) is not None


def _is_whole(first: str) -> bool:
    return bool(_OPENING_CLAUSE.match(first)) and _is_long(first) and not _may_govern(first)


def _is_one_clause(first: str) -> bool:
    verbs = re.findall(rf"\b{_AUXILIARY}(?: not)?(?: have)?\b", first)
    is_open = _INNER_CLAUSE.search(first) or _UNFINISHED.search(first)
    return len(verbs) <= 1 and _is_long(first) and not is_open


def _is_long(half: str) -> bool:
    return len(half.split()) >= _LEAST_HALF_WORDS


def _may_govern(first: str) -> bool:
    return bool(CONDITION.search(first) or REPORT.search(first) or ":" in first)


def _may_share(first: str, second: str) -> bool:
    """Return True if a closing term, or an "or" in either half, may reach over the joint."""
    is_duty = bool(HAS_MODAL.search(first))
    has_choice = is_duty and " or " in first
    return has_choice or _has_limit(second) or may_share_term(first, second, is_duty=is_duty)


def _has_limit(text: str) -> bool:
    return bool(CONDITION.search(text) or TIME_LIMIT.search(text))

"""The splits that are safe without a parser. Each rests on words that have only one reading."""

import re

from simplify.sentences.scope import (
    CONDITION,
    NEGATION,
    QUANTIFIER,
    REPORT,
    TIME_LIMIT,
    is_statement,
)
from simplify.sentences.wording import BRACKETS, as_sentence, is_balanced

Halves = tuple[str, str]

_MODAL = r"(?:must|may|might|can|cannot|could|will|would|shall|should)"
_AUXILIARY = (
    rf"(?:is|are|was|were|has|have|had|do|does|did|{_MODAL}"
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
_OPENING_CLAUSE = re.compile(
    r"(?:(?:in|on|at|for|by|under|from|with|as) [^,;:]+, )?"
    rf"(?:{_CLAUSE.pattern}|(?:the |an? )?{_NOUN}(?: (?:the )?{_NOUN}){{0,7}} {_AUXILIARY}\b)",
    re.IGNORECASE,
)
_SHORT_SUBJECT = re.compile(
    rf"(?:We|You|They|It|(?:The|This|These|Your|Our)(?: {_NOUN}){{0,3}}?)(?= {_AUXILIARY} )"
)
_INNER_CLAUSE = re.compile(
    r"\b(?:that|which|who|whose|because|how|why|what|not only|so|while|whilst|since|sure|ensure"
    r"|hope|know|means?|feel|expect)\b|[:,]| (?:we|they|he|she) ",
    re.IGNORECASE,
)
_HAS_AUXILIARY = re.compile(rf"\b{_AUXILIARY}\b")
_CONNECTIVES = {"but": "But", "although": "But", "so": "So"}
_JOINT = re.compile(
    r"; (?:(and|but) )?|, (and|but|although|so) | (and|but) (?=we |you |it |they |there )"
)
_CONCESSION = re.compile(r"(?:Although|Though) ([^,;:]+), ([^;]+)")
_SECOND_VERB = re.compile(rf",? (and|but) (?=(?:{_MODAL}|is|are|was|were|does|has) \w+ \w+)")
_REASON = re.compile(r",? because (?!of\b)")
_REMARK = re.compile(
    r", which (?=(?:also )?(?:(are|were|have|include)|is|was|has|includes|means|makes|allows|gives"
    r"|helps|provides|requires|causes|results|covers|aims|enables|reduces|increases) [^,;:]+$)"
)
_INCLUSION = re.compile(r", including (?!(?:but|without|by|in|on|for|to|through|as|at|with)\b)")
_OPENING_CONDITION = re.compile(r"^(?:If|When|Where) [^,]+, (?=you |we |it |they |the )")
_CLOSED_LIST = re.compile(r"[^,;:]+|(?:[^,;:]+, )+(?:[^,;:]+ )?(?:and|or) [^,;:]+")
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
        if conjunction == "and" and (_INNER_CLAUSE.search(first) or _has_limit(second)):
            continue
        if joint[3] and not _is_one_clause(first):
            continue
        if conjunction == "so" and re.search(r"\b(?:can|could)\b", second):
            continue  # It may give a purpose, and not a result.
        return as_sentence(first), as_sentence(_CONNECTIVES.get(conjunction, ""), second)
    return None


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
    if not _is_one_clause(first) or _may_govern(first) or _has_limit(second):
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
    if is_open or NEGATION.search(first) or QUANTIFIER.search(first) or re.search("[,;]", second):
        return None
    return as_sentence(first), as_sentence("This is because", second)


def _at_aside(sentence: str) -> Halves | None:
    """Split off a closing ", which is ..." or ", including ..."."""
    if remark := _REMARK.search(sentence):
        first, rest = sentence[: remark.start()], sentence[remark.end() :]
        opening, is_closing = "These" if remark[1] else "This", "," not in first[-40:]
    elif inclusion := _INCLUSION.search(sentence):
        first, rest = sentence[: inclusion.start()], sentence[inclusion.end() :]
        opening, is_closing = "This includes", _is_plain_list(rest)
    else:
        return None
    # "This" keeps the aside within an opening condition: "If late, you pay a fee. This is $5."
    main = _OPENING_CONDITION.sub("", first)
    # With no later comma, the main verb cannot be still to come.
    has_had_verb = "," not in rest and len(main.split()) >= _LONGEST_SUBJECT_WORDS
    is_whole = _is_whole(main) or (has_had_verb and not _may_govern(main))
    if is_closing and is_whole and _is_long(rest):
        return as_sentence(first), as_sentence(opening, rest)
    return None


def _is_plain_list(text: str) -> bool:
    """Return False if the main clause may go on after the list."""
    text = BRACKETS.sub("", text)
    resumes = re.search(r", (?:and |or )?(?:to|for|in|on|at|by|with|from|as|that|which)\b", text)
    is_open = resumes or _HAS_AUXILIARY.search(text) or CONDITION.search(text)
    return not is_open and _CLOSED_LIST.fullmatch(text) is not None


def _is_whole(first: str) -> bool:
    return bool(_OPENING_CLAUSE.match(first)) and _is_long(first) and not _may_govern(first)


def _is_one_clause(first: str) -> bool:
    verbs = re.findall(rf"\b{_AUXILIARY}(?: not)?(?: have)?\b", first)
    return len(verbs) <= 1 and _is_long(first) and not _INNER_CLAUSE.search(first)


def _is_long(half: str) -> bool:
    return len(half.split()) >= _LEAST_HALF_WORDS


def _may_govern(first: str) -> bool:
    return bool(CONDITION.search(first) or REPORT.search(first) or ":" in first)


def _has_limit(second: str) -> bool:
    """A closing condition or deadline may hold for both halves."""
    return bool(CONDITION.search(second) or TIME_LIMIT.search(second))

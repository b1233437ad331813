"""Plain splits between two clauses, or two verbs with one subject."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from corpus_text.word_classes import Tag
from corpus_text.words import count_words
from simplify.sentences.clauses import (
    AUXILIARIES,
    clause,
    has_verb,
    masked,
    read,
)
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.cuts import (
    INNER_CLAUSE,
    as_split,
    cuts_at,
    has_limit,
    is_long,
    lowered,
    tags_of,
)
from simplify.sentences.scope import (
    CONDITION,
    FURTHER_CLAUSE,
    HAS_MODAL,
    MODAL,
    PREPOSITION,
    QUANTIFIER,
    is_limited,
    may_hold_reason,
    may_share_term,
    opens_with_term,
)
from simplify.words.neighbours import is_name

# These may go on past ", and", as a clause that only describes a noun does not.
_REPORTED = re.compile(
    r"\b(?:that|because|whether|sure|ensure|check|possible|likely|hope|know|feel)\b"
)
_CONNECTIVES = dict.fromkeys(["but", "although", "though", "however"], "But")
_CONNECTIVES |= {"so": "So", "for example": "For example,"}
_JOINT = re.compile(
    r"; (?:(and|but|however),? )?|,? (and|but|although|though|however|so|for example),? "
    r"|, (?=(?:this|it|they|we|you|there) )"
)
_CONCESSION = re.compile(r"(?:Although|Though) ([^,;:]+), ([^;]+)")
_AUXILIARY = rf"(?:{MODAL}(?! {PREPOSITION} )|is|are|was|were|does|has|have)"
_BEFORE_MAIN_VERB = (*AUXILIARIES, Tag.NOT, Tag.ADVERB)
_SECOND_VERB = re.compile(r"[,;]? (and|but) (?=(?:also )?(\w+) \S+ \S+)")
_REASON = re.compile(r",? (because|as(?= (?:we|they|it|this|there) )|so that) (?!of\b)")
_DENIAL = re.compile(r"[;,] (?=nor (?:do|does|did|is|are|will|would|can|shall|may) )")
_SECOND_CASE = re.compile(r" (?:if|you (?:can|will|must)|it (?:does|is)) ")
_LONGEST_REPEATED_WORDS = 5
_LONG_CONDITION = 10


def at_joint(sentence: str) -> Iterator[Suggestion]:
    """Split where a subject and verb open both sides of ";", "and" or "but"."""
    for joint, first, parts, rest in cuts_at(_JOINT, sentence):
        word, second = joint[1] or joint[2] or "", clause(rest)
        if not second or ":" in parts.predicate or ";" in masked(first):
            continue
        if word in ("and", "so") and parts.subject and not second.subject:
            continue
        is_set_off, opener = joint[0][0] in ",;", read(rest)[0]
        is_plain = opener.tag == Tag.SUBJECT or opener.text in ("this", "there")
        is_inner = bool(INNER_CLAUSE.search(parts.predicate) or CONDITION.search(parts.predicate))
        has_comma = "," in masked(parts.predicate)
        opening, safe = _CONNECTIVES.get(word, ""), not CONDITION.search(first)
        if word == "and":
            is_reported = _REPORTED.search(parts.predicate) or CONDITION.search(parts.predicate)
            if (
                is_reported
                or (opens_with_term(first) and not (second.opening or CONDITION.search(first)))
                or (is_inner and not is_set_off)
                or (has_comma and not is_plain and not is_set_off)
            ):
                continue
            is_marked = (
                opener.tag == Tag.DETERMINER and read(second.predicate)[0].tag in AUXILIARIES
            )
            if not (is_set_off or is_plain or is_marked):
                continue
            safe &= not (is_inner or opens_with_term(first) or _may_share(first, rest))
            safe &= (is_set_off and (is_plain or not has_comma)) or (is_plain and is_long(first))
        elif word == "so":
            if not is_set_off or is_inner or HAS_MODAL.search(first):
                continue
            safe &= not re.search(r"\b(?:can|could)\b", rest)  # It may give a purpose.
        elif joint[0] == ", " and (is_inner or has_comma or CONDITION.search(parts.opening)):
            continue  # The comma may close an aside or a condition.
        elif not word:
            safe &= not opens_with_term(first)
        elif not is_set_off:
            if word in ("for example", "however") and is_inner:
                continue
            safe &= not is_inner and is_long(first) and word != "for example"
        if CONDITION.search(parts.opening) and not (opening or second.opening):
            opening = "In that case,"
        yield as_split(Construction.COORDINATION, first, opening, rest, safe=safe)


def after_concession(sentence: str) -> Iterator[Suggestion]:
    """Split "Although it is free, you need a photo"."""
    found = _CONCESSION.fullmatch(sentence)
    if not found or not all(map(clause, found.groups())) or CONDITION.search(found[1]):
        return
    if not found[1].startswith(("it ", "they ", "he ", "she ")):  # It would point forward.
        yield as_split(Construction.SUBORDINATION, found[1], "But", found[2], safe=True)


def at_second_verb(sentence: str) -> Iterator[Suggestion]:
    """Repeat the subject in "We will read your file and will call you"."""
    for joint, first, parts, rest in cuts_at(_SECOND_VERB, sentence):
        subject, predicate = parts.subject, parts.predicate
        if not subject or QUANTIFIER.search(subject) or not is_long(first):
            continue
        # "It is X and is Y": a repeated verb goes with the first, unless a later clause has it too.
        is_echo = predicate.split()[0] == joint[2] and predicate.split().count(joint[2]) == 1
        is_inner = INNER_CLAUSE.search(predicate) or _has_later_verb(predicate)
        if (
            (is_inner and joint[0][0] == " " and not is_echo)
            or CONDITION.search(predicate)
            or has_limit(rest)
        ):
            continue
        is_same_tense = {"VBZ"} <= tags_of(joint[2]) & tags_of(read(predicate)[0].text)
        has_own_verb = re.fullmatch(_AUXILIARY, joint[2]) or (
            is_same_tense and has_verb(f"This {rest}") and read(rest)[1].tag == Tag.DETERMINER
        )
        is_series = "," in masked(predicate) and (is_inner or joint[0][0] == ",")
        if not has_own_verb or is_series or re.match(rf"{MODAL} {PREPOSITION} ", rest):
            continue
        if joint[2] == "have" and re.search(rf"\b(?:to|{MODAL})\b", predicate):
            continue
        if subject.lower() in ("we", "you", "they") and joint[2].endswith("s"):
            continue
        if read(subject)[0].text in ("a", "an") or count_words(subject) > _LONGEST_REPEATED_WORDS:
            continue
        is_supposed = bool(CONDITION.search(parts.opening))
        if joint[1] == "and" and opens_with_term(first) and not is_supposed:
            continue
        opening = _CONNECTIVES.get(joint[1], "In that case," * is_supposed)
        is_common = subject != "I" and not is_name(first, 0, read(subject)[0].end)
        again = lowered(subject) if is_common and not parts.opening else subject
        is_alone = not (is_inner or is_supposed or opens_with_term(first))
        safe = is_alone and (joint[1] == "but" or not _may_share(first, rest))
        yield as_split(Construction.COORDINATION, first, opening, again, rest, safe=safe)


def _has_later_verb(predicate: str) -> bool:
    later = list(dropwhile(lambda word: word.tag in _BEFORE_MAIN_VERB, read(predicate)))
    return bool(later) and has_verb(predicate[later[0].start :])


def at_reason(sentence: str) -> Iterator[Suggestion]:
    """Split "We closed it because you moved", but not "We may close it because you moved"."""
    for joint, first, parts, rest in cuts_at(_REASON, sentence):
        is_purpose, main = joint[1] == "so that", parts.predicate
        is_open = re.search(r"\b(?:may|might|can|could|would|as|such|same)\b", main) and not (
            joint[0][0] == "," or is_purpose
        )
        is_cut = re.search(r"\b(?:is|was|just|\w+ly|\w+ed|sent|paid)$", first)
        if is_open or is_cut or not (clause(rest) and is_long(first)) or CONDITION.search(main):
            continue
        if is_limited(first) and joint[0][0] != ",":
            continue
        if joint[1] == "as" and re.search(r"\b(?:as|such|same)\b", main):
            continue
        is_doubtful = INNER_CLAUSE.search(first) or may_hold_reason(first) or is_limited(first)
        goes_on = re.search("[,;]", rest) or FURTHER_CLAUSE.search(rest) or CONDITION.search(first)
        is_sure = joint[1] != "as" or joint[0][0] == ","
        opening = "This is so that" if is_purpose else "This is because"
        safe = is_sure and not (is_doubtful or goes_on)
        yield as_split(Construction.SUBORDINATION, first, opening, rest, safe=safe)


def at_denial(sentence: str) -> Iterator[Suggestion]:
    for _, first, _, rest in cuts_at(_DENIAL, sentence):
        if not (CONDITION.search(sentence) or "neither" in first.lower()):
            yield as_split(Construction.COORDINATION, first, rest, safe=True)


def after_condition(sentence: str) -> Iterator[Suggestion]:
    """Set out a long condition as a case, so that the reader need not hold it to the end."""
    parts = clause(sentence)
    if parts and parts.opening.startswith("If ") and count_words(parts.opening) >= _LONG_CONDITION:
        case = parts.opening.removeprefix("If ").removesuffix("then ")
        main, commas = sentence[len(parts.opening) :], masked(case).count(",")
        if (
            commas <= 1
            and not main.startswith("to ")
            and clause(case)
            and is_long(main)
            and not _SECOND_CASE.search(case)
        ):
            yield as_split(
                Construction.SUBORDINATION, f"Suppose {case}", "If so,", main, safe=False
            )


def _may_share(first: str, second: str) -> bool:
    """Return True if a closing term, or an "or" in either half, may reach over the joint."""
    is_duty = bool(HAS_MODAL.search(first))
    has_choice = is_duty and " or " in first
    return has_choice or has_limit(second) or may_share_term(first, second, is_duty=is_duty)

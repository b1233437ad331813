"""Clauses of cause, contrast, condition and past time."""

from collections.abc import Iterator

from simplify.sentences.clauses import Clause, clause, readings
from simplify.sentences.constructions import (
    LEAST_WORDS,
    Construction,
    Suggestion,
    as_split,
    is_long,
)
from simplify.sentences.mentions import mid_sentence
from simplify.sentences.scope import (
    REPORT,
    cuts_at,
    goes_on,
    is_conditional,
    is_denied,
    is_limited,
)
from simplify.sentences.spans import Span

# How the main clause opens, once the clause before it is a sentence.
_AFTER = dict.fromkeys(["although", "though", "while", "whilst"], "But")
_AFTER |= dict.fromkeys(["because", "since", "as"], "So,") | {"even though": "Even so,"}
_AFTER_PAST = {"after": "After that,", "when": "At that time,"}
_SURE = ("although", "though", "even though", "because")
_RIDER = "regardless of|even if|even though|even when|whether or not"
_PROVISO = (
    "unless|(?:as|so) long as|provided that|provided(?= (?:you|we|it|they) )"
    "|except (?:when|where|if)"
)
_LIMIT = "subject to|except as|notwithstanding|despite"  # These take no whole clause.
_STANDS_FOR_NOUN = r"it|its|they|them|their|he|she|his|her|th[eo]se|such|so|(?:this|that) \S+$"
_LEAST_CONDITION_WORDS = 7
_LEAST_SAFE_CONDITION_WORDS = 12  # A shorter one often reads better with its "if".
_LEAST_MAIN_WORDS = 4  # In "Buildings are listed because ...", the reason is the whole point.


def after_opening_clause(sentence: Span) -> Iterator[Suggestion]:
    """Split "Although it is free, you need a photo"."""
    if not (parts := _only_reading(sentence)):
        return
    for _, marker, body in parts.opening.around(f"^(?:{'|'.join(_AFTER | _AFTER_PAST)})"):
        inner, word = clause(body := body.trimmed()), marker.said
        if not inner or not inner.subject or is_conditional(body) or REPORT.search(body.said):
            continue
        if inner.subject.says("^(?:it|they|he|she)$") and not parts.subject.has("^r"):
            continue  # The pronoun would come before its noun.
        if body.says("such an?|so"):
            continue  # "Because it is so long" is no statement without its result.
        is_story = inner.is_past and parts.is_past
        opening = _AFTER_PAST.get(word) if is_story and word in _AFTER_PAST else _AFTER.get(word)
        if opening and _has_that_sense(word, inner, parts):
            kind = Construction.ADVERBIAL if word in _AFTER_PAST else Construction.SUBORDINATION
            yield as_split(
                kind,
                [parts.link, body],
                [opening, _main(parts)],
                safe=word in _SURE and not parts.link,
            )


def _has_that_sense(word: str, inner: Clause, main: Clause) -> bool:
    """Tell a cause or a contrast from the senses of time that "since", "as" and "while" have."""
    is_state = inner.predicate.says("^(?:is|are|has|have)") or inner.predicate.has("^m")
    if word == "since":
        return not (inner.is_past and main.predicate.says("^(?:has|have|had)"))
    if word in ("while", "whilst"):
        return is_state and inner.subject.first != "you" and not inner.verb.has("g")
    return word != "as" or (is_state and bool(inner.complement))


def after_condition(sentence: Span) -> Iterator[Suggestion]:
    """Set out a long condition as a case, so that the reader need not hold it to the end."""
    parts = _only_reading(sentence)
    if not parts or len(sentence) < LEAST_WORDS:
        return
    # In a story, these give a time or a place.
    is_rule = not (parts.is_past or parts.opening.has("y"))
    if parts.opening.first not in ("if", *["where", "when", "whenever"] * is_rule):
        return
    case = parts.opening[1 : -1 if parts.opening.last == "then" else None].trimmed()
    if _is_case(case) and is_long(main := _main(parts)):
        is_closed = parts.opening.last in (",", "then") and not case.has(",[^c]*$|,.*[mzvy].*,")
        is_worth_it = len(case) >= _LEAST_SAFE_CONDITION_WORDS and not case.has("^p")
        safe = parts.opening.first == "if" and is_closed and is_worth_it
        yield as_split(
            Construction.SUBORDINATION,
            [parts.link, "suppose", case],
            [_if_so(case), main],
            safe=safe,
        )


def before_condition(sentence: Span) -> Iterator[Suggestion]:
    """Put a long closing condition first, if it can hang on only one verb."""
    for first, parts, _, case in cuts_at("(?:, )?if", sentence):
        is_alone = parts.is_simple and not (parts.opening or parts.complement.has("[b,]|c[^nsp]"))
        is_open = is_conditional(first) or first.says("only|even") or not first.has("[nsp0]$")
        is_new = case.says("^(?:you|your|we|an?|there|the)") and not case.says(_STANDS_FOR_NOUN)
        is_closed = not (case.has(",c") or is_conditional(case))
        is_rule = len(first) >= _LEAST_CONDITION_WORDS and parts.predicate.has("^a?[mb]")
        if is_rule and is_alone and is_new and is_closed and _is_case(case) and not is_open:
            main = mid_sentence(first[len(parts.link) :])
            yield as_split(
                Construction.SUBORDINATION, [parts.link, "suppose", case], [_if_so(case), main]
            )


def before_proviso(sentence: Span) -> Iterator[Suggestion]:
    """Split off a long closing "unless ...". The first half alone says too much."""
    for cut in cuts_at(f"(?:, )?(?:{_PROVISO})|, (?:{_LIMIT})", sentence):
        first, parts, joint, rest = cut
        is_alone = parts.is_simple and not (is_conditional(first) or parts.complement.has("ca?b"))
        is_alone |= cut.is_set_off and not (is_conditional(parts.predicate) or first.has(",c"))
        is_worth_it = min(len(first), len(rest)) >= _LEAST_CONDITION_WORDS
        is_whole = not goes_on(rest) if joint.says(_LIMIT) else clause(rest)
        is_time = not cut.is_set_off and first.has("[eb]$")  # "It is kept as long as ..."
        if is_alone and is_worth_it and is_whole and not (is_time or rest.has("[;:].|,c[rd]")):
            yield as_split(Construction.SUBORDINATION, [first], [_applies(joint), rest])


def after_rider(sentence: Span) -> Iterator[Suggestion]:
    """Move a long opening "even if ..." or "unless ..." to a sentence that follows."""
    parts = _only_reading(sentence)
    if not parts or len(sentence) < LEAST_WORDS or parts.opening.last != ",":
        return
    main = _main(parts)
    for _, joint, rest in parts.opening.around(f"^(?:{_RIDER}|{_PROVISO}|{_LIMIT})"):
        is_tied = main.says(f"{_STANDS_FOR_NOUN}|still") or main.has("[;:]|,c[rd]")
        is_tied |= joint.says(_PROVISO) and not rest.has("^[drnspj]")  # "Unless required by law"
        if is_long(rest) and not (is_tied or rest.has(",.*,$") or REPORT.search(main.said)):
            safe = joint.says(_RIDER) and parts.is_simple and not is_conditional(main)
            second: list[Span | str] = [_applies(joint), rest.trimmed()]
            yield as_split(Construction.SUBORDINATION, [parts.link, main], second, safe=safe)


def _applies(joint: Span) -> str:
    verb = "is true" if joint.says(_RIDER) else "is" if joint.says("subject") else "applies"
    return f"This {verb} {joint.trimmed().said}"


def _is_case(case: Span) -> bool:
    """Whether the words can follow "suppose", and are many enough to be worth it."""
    inner = clause(case)
    is_whole = inner is not None and bool(inner.subject) and not inner.opening
    is_single = not (case.says("if|then|^any(?:one|thing)?") or case.has("[;:]"))
    # Words after its last comma that close no series may be the start of the main clause.
    is_single &= not case.has(",[^,iktwea]") or case.says(r"(?:and|or)(?: [^\s,]+)+$")
    return is_whole and is_single and len(case) >= _LEAST_CONDITION_WORDS


def _if_so(case: Span) -> str:
    return "In that case," if is_denied(case) else "If so,"


def before_reason(sentence: Span) -> Iterator[Suggestion]:
    """Split "We closed it because you moved", but not "We may close it because you moved"."""
    for cut in cuts_at(
        "(?:, )?(?:because|as|since|so that)|(?<!, )so(?= (?:we|you|they|it) (?:can|could) )",
        sentence,
    ):
        first, parts, _, rest = cut
        inner, main = clause(rest), parts.predicate
        if (
            not (inner and inner.subject and len(first) >= _LEAST_MAIN_WORDS)
            or rest.has("^[ej],")
            or is_conditional(main)
        ):
            continue
        is_purpose = cut.word.startswith("so")
        may_be_untrue = main.says("may|might|can|could|would") and not is_purpose
        is_cut = first.has("[ezy]$") or first.says(r"(?:just|\w+ly)$")
        is_bound = may_be_untrue or is_limited(first) or is_cut
        if is_bound and not cut.is_set_off:
            continue
        if cut.word in ("as", "since") and (
            main.says("as|such|same")
            or not (rest.has("^r") or cut.is_set_off)
            or not _has_that_sense(cut.word, inner, parts)
            or (cut.word == "since" and not cut.is_set_off)
        ):
            continue
        # In "It is illegal to evict her because she is ill", the reason is an inner verb's.
        is_own = parts.is_simple and not (main.has("tb|ig|^m.*i") or main.says("in part$|both$"))
        is_sure = cut.word in ("because", "so that") or cut.is_set_off
        is_closed = not (rest.has(",") or goes_on(rest) or is_conditional(first))
        is_own |= cut.is_set_off or (is_purpose and not main.says("may|can|that"))
        safe = is_sure and is_own and is_closed and not is_limited(first)
        opening = "This was" if parts.is_past and inner.is_past else "This is"
        word = "so that" if is_purpose else "because"
        yield as_split(Construction.SUBORDINATION, [first], [opening, word, rest], safe=safe)


def before_rider(sentence: Span) -> Iterator[Suggestion]:
    """Split off a closing ", even if ...", which takes nothing away from the main clause."""
    for first, parts, joint, rest in cuts_at(f"(?:, )?(?:{_RIDER})", sentence):
        is_bare = parts.is_simple and not (is_conditional(parts.predicate) or joint.says("whether"))
        is_own = joint.has("^,") or is_bare
        if (
            is_own
            and is_long(first)
            and len(rest) > 3
            and not (rest.has(",[^c]*$") or goes_on(rest))
        ):
            safe = parts.is_simple and not (is_conditional(first) or rest.has(","))
            yield as_split(Construction.SUBORDINATION, [first], [_applies(joint), rest], safe=safe)


def _only_reading(sentence: Span) -> Clause | None:
    """Return the clause, if its opening can end in only one place."""
    parts = clause(sentence)
    if not parts or not parts.opening:
        return parts
    is_marked = bool(parts.subject) and parts.opening.last in (",", "then")
    _, *others = readings(sentence)
    return None if any(other.subject or not is_marked for other in others) else parts


def _main(parts: Clause) -> Span:
    return parts.predicate.between(parts.opening.end, parts.predicate.end)

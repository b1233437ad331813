"""Splits between two clauses, or two verbs with one subject. Alternatives ("or") stay whole."""

from collections.abc import Iterator

from simplify.sentences.clauses import (
    BE,
    FINITE,
    HAVE,
    Clause,
    acts_as_verb,
    clause,
    lemma,
    opens_with_verb,
)
from simplify.sentences.constructions import (
    LEAST_WORDS,
    Construction,
    Suggestion,
    as_split,
    is_long,
)
from simplify.sentences.mentions import second_mention
from simplify.sentences.scope import (
    Cut,
    cuts_at,
    has_limit,
    is_conditional,
    is_denied,
    is_fact,
    is_supposed,
    may_share_term,
    opens_with_term,
)
from simplify.sentences.spans import Span

_CONNECTIVES = dict.fromkeys(["but", "yet", "although", "though", "however", "except that"], "But")
_CONNECTIVES |= {"so": "So,", "for example": "For example,", "whereas": "In contrast,"}
_CONNECTIVES |= {"therefore": "So,", "while": "Meanwhile,", "and": "", "": ""}
_BUT_THEN = "But in that case,"
_JOINT = rf"(?:[,;-] )?(?:{'|'.join(filter(None, _CONNECTIVES))})(?: ,)?|[,;-]"
# These take a clause with no "that", which may go on past "and".
_TAKES_A_CLAUSE = r"because|sure|ensure|check|possible|likely|hopes?|know|feel|means?|expect"
_OUTCOMES = r"^(?:get|receive|win|earn|save|enjoy|avoid|lose|risk|face)"
_LONGEST_SAFE_SUBJECT = 4  # Words. A longer one is tiresome to read twice.
_LONGEST_REPEATED_TERM = 6  # Words
_UNCONTRACTED = {"'ll": "will", "'ve": "have", "'re": "are"}


def between_clauses(sentence: Span) -> Iterator[Suggestion]:
    """Split where a subject and verb open both sides of ";", "and" or "but"."""
    if sentence.says("; (?:or|nor)"):
        return
    for cut in cuts_at(_JOINT, sentence):
        first, parts, _, rest = cut
        second = clause(rest)
        if not second or parts.predicate.has("[:;]") or not _is_main(cut, second):
            continue
        opening = _CONNECTIVES[cut.word] if parts.subject or cut.word != "so" else "This is so"
        if is_supposed(parts) and opening == "But" and not (second.opening or cut.joint.has(";")):
            if second.subject.said not in ("", "you", "we", parts.subject.said):
                continue  # The case may or may not cover it.
            opening = _BUT_THEN
        elif is_supposed(parts) and not (opening or second.opening):
            if len(sentence) < LEAST_WORDS:
                continue
            opening = "In that case,"
        elif cut.word == "and" and opens_with_term(parts) and not second.opening:
            continue
        safe = _is_safe(cut, second)
        yield as_split(Construction.COORDINATION, [first], [opening, rest], safe=safe)


def _is_safe(cut: Cut, second: Clause) -> bool:
    first, parts, joint, rest = cut
    if first.first == "but" and _CONNECTIVES[cut.word] == "But":
        return False
    if joint.has("^;") and not rest.has(";"):
        has_own_case = not cut.word and is_supposed(second)
        if has_own_case or _CONNECTIVES[cut.word] == "But":
            return True
    if is_conditional(first) or not (cut.is_set_off or (is_long(first) and parts.is_simple)):
        return False
    if cut.word == "and":
        is_plain = rest.has("^r") or (cut.is_set_off and not parts.predicate.has(","))
        # A deadline does not reach back past ", and the agency will".
        is_apart = cut.is_set_off and second.tense == "m" and not is_conditional(rest)
        is_apart |= not may_share_term(cut)
        return is_plain and is_apart and not (_is_open(parts) or opens_with_term(parts))
    if cut.word == "so":
        may_be_purpose = parts.tense in "mb" or rest.says("can|could")
        return parts.is_simple and not may_be_purpose
    if not cut.word:
        return not (opens_with_term(parts) or rest.has(";")) and (joint.has(";") or rest.has("^r"))
    return cut.word != "while" and (cut.is_set_off or cut.word != "yet")  # "Not just yet"


def _is_main(cut: Cut, second: Clause) -> bool:
    """Whether the second clause stands beside the first, and is no part of it."""
    first, parts, joint, rest = cut
    if joint.has("^;"):
        is_item = is_conditional(first) or first.says("that") or not second.subject
        is_series = cut.word == "and" or rest.has(";")
        return not ((is_item and is_series) or rest.says("^that is ,"))
    if rest.has(";") or not (second.subject or rest.first == "please"):
        return False  # The second of two orders is read as a second verb.
    if cut.word == "and":  # "Pay late and we charge a fee" is a condition.
        return bool(parts.subject or not second.subject) and _is_main_after_and(cut, second)
    if cut.word == "so":
        return cut.is_set_off and not _is_open(parts) and rest.first not in ("that", "long", "far")
    if cut.word == "while":  # In a rule, it sets a time.
        is_time = second.subject.first == "you" or second.verb.has("g")
        return cut.is_set_off and is_fact(first) and not is_time
    if cut.word in ("", "for example", "however", "therefore"):
        is_marked = bool(cut.word) and cut.is_set_off and not rest.has("^[aj]")
        is_plain = rest.has("^r") or is_marked or (joint.has("-") and not rest.has("-"))
        is_alone = parts.is_simple and not (parts.predicate.has("[,-]") or second.opening)
        # After an opening clause, the comma may part two conditions.
        may_be_series = parts.opening and (rest.has(",") or not first.has(","))
        return bool(parts.subject) and is_plain and is_alone and not may_be_series
    is_bound = second.opening or is_conditional(parts.predicate) or first.last == "even"
    return cut.is_set_off or (not is_bound and _has_plain_verb(second))


def _is_main_after_and(cut: Cut, second: Clause) -> bool:
    first, parts, _, rest = cut
    if _is_open(parts):
        # A fact that follows "that" does not go on with ", and you can".
        is_fact_only = first.says("that") and is_fact(first) and not first.has("m")
        return (
            is_fact_only and cut.is_set_off and rest.has("^rm") and not first.says(_TAKES_A_CLAUSE)
        )
    if not cut.is_set_off:
        is_same_mood = parts.tense == "m" or second.tense != "m"
        shares_condition = is_same_mood and is_conditional(second.predicate)
        if shares_condition or first.says("both") or (second.opening and not rest.has("^k")):
            return False
    if rest.has("^r") or second.opening:
        return cut.is_set_off or not parts.complement.has(f"[nspw]r{FINITE}")
    # In "We serve York and Leeds and Hull is next", either "and" could be the joint.
    if parts.complement.has(",[jnsp]+$") or second.subject.has("[kwt]"):
        return False
    is_only = not (parts.complement.has("[c,][^i]*$") and not rest.has("^d"))
    is_apart = parts.is_simple or (second.tense == "m" and not first.says("that"))
    is_plain = is_only and is_apart and not second.subject.has("[c,]") and _has_plain_verb(second)
    return cut.is_set_off or is_plain


def _is_open(parts: Clause) -> bool:
    """Whether an inner clause could go on past the joint."""
    has_marker = parts.complement.has("k") or parts.predicate.says(_TAKES_A_CLAUSE)
    return has_marker or is_conditional(parts.predicate)


def _has_plain_verb(parts: Clause) -> bool:
    """In "traced to Tudor times and laws passed by Henry", the last verb only describes."""
    own = parts.predicate[parts.predicate.has("^a") :]
    return acts_as_verb(own) and (own.first in BE | HAVE or not own.has("^y[itc]"))


def between_verbs(sentence: Span) -> Iterator[Suggestion]:
    """Repeat the subject in "We will read your file and will call you"."""
    for cut in cuts_at("(?:[,;] )?(?:and|but|yet)|,", sentence):
        first, parts, _, rest = cut
        contrasts, helpers = cut.word in ("but", "yet"), _shared_helpers(cut)
        if not cut.word and not _opens_series(rest):
            continue
        subject = second_mention(parts.subject)
        if helpers is None or (parts.subject and not subject) or len(rest) < 3:
            continue
        is_series = parts.complement.has(f",a?(?:{FINITE}|b)|[;:]") or rest.has(";|i,")
        is_cut_short = is_conditional(parts.predicate) or (has_limit(rest) and not contrasts)
        if is_series or is_cut_short or not (parts.complement or parts.verb.has("e")):
            continue
        opening = "But" * contrasts
        if is_supposed(parts):
            opening = _BUT_THEN if contrasts else "In that case,"
        if opens_with_term(parts) and not opening:
            if len(parts.opening) > _LONGEST_REPEATED_TERM:
                continue
            opening = parts.opening.text
        if rest.first in ("then", "so", "therefore", "instead", "thus"):
            opening, rest = f"{opening} {rest[:1].text}", rest[1:]
        is_offer = parts.helpers.says("may|can|could") or rest.says(_OUTCOMES)
        is_apart = contrasts or not (may_share_term(cut) or is_offer or rest.says("because"))
        is_sure = parts.is_simple and is_long(first)
        is_sure &= not (opens_with_term(parts) or is_supposed(parts))
        is_sure &= len(subject.split()) <= _LONGEST_SAFE_SUBJECT
        safe = is_sure and is_apart and cut.word and not parts.complement.has(",")
        yield as_split(
            Construction.COORDINATION, [first], [opening, subject, helpers, rest], safe=safe
        )


def _opens_series(rest: Span) -> bool:
    """Whether "and" joins the last of the verbs that follow."""
    lasts = (last[last.has("^a") :] for _, _, last in rest.around("and"))
    has_last = any(last.has("^[bmzvye]") and acts_as_verb(last) for last in lasts)
    return has_last and not (rest.has("[kw]|tb") or rest.says("or|that"))


def _shared_helpers(cut: Cut) -> str | None:
    """Return the auxiliaries that the second verb borrows, or None if it may not be the main's."""
    _, parts, _, rest = cut
    own, inner = rest[rest.has("^a") :], parts.complement
    helpers = [_UNCONTRACTED.get(word, word) for word in parts.helpers.words]
    if parts.verb.first == "be" or (parts.verb.first in BE and cut.is_set_off):
        helpers.append(parts.verb.first)  # "It must be in writing and served on us"
    is_passive, is_perfect = (bool(set(helpers[-1:]) & words) for words in (BE, HAVE))
    is_participle = bool(lemma(own.first, "VBN")) and (
        (is_passive and own.has("^[ey][ia]") and not parts.verb.has("g"))
        or (is_perfect and own.has("^[ey][dr]"))
    )
    if is_participle and is_passive and parts.is_past and own[1:].first != "by":
        return None  # "He was tried in May and died in June"
    is_bare = opens_with_verb(rest) and (parts.tense != "v" or own.first not in BE | HAVE)
    if own.has(f"^{FINITE}") and not (is_participle or (is_bare and parts.tense in "mb")):
        return "" if _is_second_main_verb(cut, own, is_bare=is_bare) else None
    if is_denied(parts.predicate) or not parts.is_simple or not inner.has("[nsprj]"):
        return None
    if is_participle:
        return None if inner.has("e") else " ".join(helpers)
    if is_bare and parts.tense in "mbv" and not (inner.has("[bt]") or own.has("^[^wkrc]*m")):
        return helpers[0] if parts.tense == "m" else ""
    return None


def _is_second_main_verb(cut: Cut, own: Span, *, is_bare: bool) -> bool:
    """A verb goes with the first if no other stands between, or if it alone repeats the first."""
    parts, tense = cut.parts, own.tags[0]
    has_rival = parts.complement.has(f"{FINITE}|b" if is_bare else FINITE)
    is_echo = own.first == parts.predicate.first and own.first not in parts.complement.words
    is_echo |= cut.joint.has(";") and tense == parts.tense
    agrees = {tense, parts.tense} != {"z", "v"} and bool(parts.subject)
    is_plain = tense in ("m", parts.tense) or own.first in BE | HAVE
    is_verb = (
        is_plain and acts_as_verb(own) and not own.has("^mi")
    )  # "Your deed and will in a safe"
    return agrees and is_verb and (is_echo or not has_rival)


def before_nor(sentence: Span) -> Iterator[Suggestion]:
    for first, _, _, rest in cuts_at("[;,](?= nor )", sentence):
        if rest.has(f"^c{FINITE}[rdp]") and not (is_conditional(sentence) or first.says("neither")):
            yield as_split(Construction.COORDINATION, [first], [rest], safe=True)


def after_colon(sentence: Span) -> Iterator[Suggestion]:
    """Split where a colon parts two whole clauses, and the first does not announce the second."""
    for first, _, _, rest in cuts_at(":", sentence):
        second = clause(rest)
        announces = first.says("follow(?:s|ing)|these|this$|below|both|one of") or rest.has("[;:]")
        is_whole = (
            second
            and second.subject.said not in ("", "that")
            and is_long(first)
            and first.has("[nspjae]$")
        )
        if is_whole and len(sentence) >= LEAST_WORDS and not (announces or is_conditional(first)):
            yield as_split(Construction.COORDINATION, [first], [rest])

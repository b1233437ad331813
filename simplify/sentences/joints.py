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
    may_share_term,
    opens_with_term,
)
from simplify.sentences.spans import Span

_CONNECTIVES = dict.fromkeys(["but", "yet", "although", "though", "however"], "But")
_CONNECTIVES |= {"so": "So,", "for example": "For example,", "whereas": "In contrast,"}
_CONNECTIVES |= {"therefore": "So,", "while": "Meanwhile,", "and": "", "": ""}
_JOINT = rf"(?:[,;-] )?(?:{'|'.join(filter(None, _CONNECTIVES))})(?: ,)?|[,;-]"
# These take a clause with no "that", which may go on past "and".
_TAKES_A_CLAUSE = r"because|sure|ensure|check|possible|likely|hopes?|know|feel|means?|expect"
_OUTCOMES = r"^(?:get|receive|win|earn|save|enjoy|avoid|lose|risk|face)"
_LONGEST_REPEATED_TERM = 6  # Words
_UNCONTRACTED = {"'ll": "will", "'ve": "have", "'re": "are"}


def between_clauses(sentence: Span) -> Iterator[Suggestion]:
    """Split where a subject and verb open both sides of ";", "and" or "but"."""
    if sentence.says("; (?:or|nor)"):
        return
    for cut in cuts_at(_JOINT, sentence):
        first, parts, joint, rest = cut
        second = clause(rest)
        if not second or parts.predicate.has("[:;]") or not _is_main(cut, second):
            continue
        opening, is_supposed = _CONNECTIVES[cut.word], is_conditional(parts.opening)
        safe = not is_conditional(first) and (
            cut.is_set_off or (is_long(first) and parts.is_simple)
        )
        if cut.word == "while":
            safe = False
        elif cut.word == "and":
            if opens_with_term(parts) and not (second.opening or is_supposed):
                continue
            is_plain = rest.has("^r") or (cut.is_set_off and not parts.predicate.has(","))
            safe &= is_plain and not (opens_with_term(parts) or may_share_term(cut))
        elif cut.word == "so":
            may_be_purpose = parts.predicate.has("^a*[mb]") or rest.says("can|could")
            opening = opening if parts.subject else "This is so"
            safe &= parts.is_simple and not may_be_purpose
        elif not cut.word:
            safe &= not opens_with_term(parts) and (joint.has(";") or rest.has("^r"))
        if is_supposed and not (opening or second.opening or second.link):
            if len(sentence) < LEAST_WORDS:
                continue
            opening = "In that case,"
        yield as_split(Construction.COORDINATION, [first], [opening, rest], safe=safe)


def _is_main(cut: Cut, second: Clause) -> bool:
    """Whether the second clause stands beside the first, and is no part of it."""
    first, parts, joint, rest = cut
    is_open = parts.complement.has("k") or parts.predicate.says(_TAKES_A_CLAUSE)
    is_open = is_open or is_conditional(parts.predicate)
    if joint.has("^;"):
        is_series = is_conditional(first) or first.says("that") or not second.subject
        return not (
            rest.has(";") or (is_series and cut.word == "and") or (is_open and not second.subject)
        )
    if rest.has(";") or (joint.last == "however" and not rest.has("^[rdp]")):
        return False  # "However long it takes"
    if bool(parts.subject) != bool(second.subject) and rest.first != "please":
        return bool(second.subject) and cut.word in ("but", "so", "however")
    if not second.subject:
        return False  # The second of two orders is read as a second verb.
    if cut.word == "so":
        return cut.is_set_off and not is_open and rest.first not in ("that", "long", "far")
    if cut.word in ("", "for example", "however", "therefore"):
        is_plain = rest.has("^r") or bool(cut.word and cut.is_set_off)
        is_alone = parts.is_simple and not parts.predicate.has(",") and not second.opening
        # After an opening clause, the comma may part two conditions.
        return (
            is_plain and is_alone and not (parts.opening and (rest.has(",") or not first.has(",")))
        )
    if cut.word == "while":  # In a rule, it sets a time.
        return (
            cut.is_set_off
            and is_fact(first)
            and second.subject.first != "you"
            and not second.verb.has("g")
        )
    is_plain_verb = acts_as_verb(second.predicate[second.predicate.has("^a") :])
    # In "traced to Tudor times and laws passed by Henry", the last verb only describes.
    is_plain_verb &= not (second.predicate.has("^a?y[itc]") and second.predicate.first not in BE)
    if cut.word != "and":
        return cut.is_set_off or (not second.opening and (rest.has("^[rdp]") or is_plain_verb))
    if is_open or rest.has("^w") or (second.opening and not (cut.is_set_off or rest.has("^k"))):
        return False
    is_same_mood = parts.predicate.has("^m") or not second.predicate.has("^m")
    if is_conditional(second.predicate) and is_same_mood and not cut.is_set_off:
        return False
    if rest.has("^r") or second.opening:
        return cut.is_set_off or not parts.complement.has(f"[nspw]r{FINITE}")
    # In "We serve York and Leeds and Hull is next", either "and" could be the joint.
    if parts.complement.has(",[jnsp]+$") or second.subject.has("[kwt]"):
        return False
    is_only = not (parts.complement.has("[c,][^i]*$") or second.subject.has("[c,]"))
    is_marked = cut.is_set_off or (rest.has("^d") and not second.subject.has("[c,]"))
    is_apart = parts.is_simple or (second.predicate.has("^m") and not first.says("that"))
    return (is_only or is_marked) and (cut.is_set_off or (is_apart and is_plain_verb))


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
        is_supposed = is_conditional(parts.opening)
        opening = "But" if contrasts else "In that case," * is_supposed
        if opens_with_term(parts) and not opening:
            if len(parts.opening) > _LONGEST_REPEATED_TERM:
                continue
            opening = parts.opening.text
        if rest.first in ("then", "so", "therefore", "instead", "thus"):
            opening, rest = f"{opening} {rest[:1].text}", rest[1:]
        is_offer = parts.helpers.says("may|can|could") or rest.says(_OUTCOMES)
        is_apart = contrasts or not (may_share_term(cut) or is_offer or rest.says("because"))
        is_sure = parts.is_simple and is_long(first) and not opens_with_term(parts)
        safe = is_sure and is_apart and cut.word and not parts.complement.has(",")
        yield as_split(
            Construction.COORDINATION, [first], [opening, subject, helpers, rest], safe=safe
        )


def _opens_series(rest: Span) -> bool:
    """Whether "and" joins the last of the verbs that follow."""
    lasts = (last[last.has("^a") :] for _, _, last in rest.around("and"))
    has_last = any(last.has("^[bmzvye]") and acts_as_verb(last) for last in lasts)
    return has_last and not (rest.has("[kw]") or rest.says("or|that|to"))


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
    is_bare = opens_with_verb(rest) and (parts.tense != "v" or own.first not in BE | HAVE)
    if own.has(f"^{FINITE}") and not (is_participle or (is_bare and parts.tense in "mb")):
        return "" if _is_second_main_verb(cut, own, is_bare=is_bare) else None
    if is_denied(parts.predicate) or not parts.is_simple or not inner.has("[nsprj]"):
        return None
    if is_participle:
        return None if inner.has("e") else " ".join(helpers)
    if is_bare and parts.tense in "mbv" and not inner.has("[bt]"):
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

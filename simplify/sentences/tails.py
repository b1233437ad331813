"""Splits that give closing examples, a means, an aim or a result a sentence of its own."""

import re
from collections.abc import Iterator

from corpus_text.forms import inflect
from corpus_text.words import word_set
from simplify.sentences.asides import PREPOSITIONAL
from simplify.sentences.clauses import BE, FINITE, HAVE, Clause, clause, lemma, opens_with_verb
from simplify.sentences.constructions import (
    LEAST_WORDS,
    Construction,
    Suggestion,
    as_split,
    is_long,
)
from simplify.sentences.mentions import closing_phrase, is_nested
from simplify.sentences.scope import (
    REPORT,
    cuts_at,
    goes_on,
    has_limit,
    is_conditional,
    is_denied,
    is_fact,
)
from simplify.sentences.spans import Span

# After a comma, these tell what the whole clause brings about.
RESULT_VERBS = word_set(
    "make allow give result cause enable leave mean create reduce ensure bring help lead increase "
    "save improve prevent force let generate require put provide"
)
_EXAMPLES = (
    r"(?:, )?(?:including|such as)(?: ,)?(?: but not limited to| without limitation)?(?: ,)?"
)
_AIM = r"(?:, )?(?:in order|so as|in an effort)(?= to )|,(?= to )|to"
_GROUND = (
    r"(?:in (?:accordance|line|keeping) with|pursuant to|due to|as a result of|in response to"
    r"|in addition to|because of|as part of|as required by)"
)
_PERMISSION = r"may|can|could|only|use[sd]?|needs?|needed|required?|requires|necessary"


def before_examples(sentence: Span) -> Iterator[Suggestion]:
    """Split off a closing ", including ..." or ", such as ..."."""
    for cut in cuts_at(_EXAMPLES, sentence):
        first, parts, joint, rest = cut
        if not (is_long(first) and is_long(rest) and _is_closing_series(rest)):
            continue
        is_far = is_conditional(parts.predicate) or is_denied(first)
        is_examples = joint.says("such as")
        # With no comma, "such as" may narrow what it follows.
        if not cut.is_set_off and (is_far or (is_examples and not is_fact(first))):
            continue
        is_many = first.has("s$") and not (rest.has("^g") or is_nested(closing_phrase(first)))
        verb = "included" if parts.is_past else "include" if is_many else "includes"
        opening = f"{'These' if is_many else 'This'} {verb}"
        if joint.says("limited|limitation"):
            opening = "This includes, but is not limited to,"
        elif is_examples:
            opening = "Examples are" if rest.has("[c,]|^[jn]*s") else "An example is"
        runs_on = rest.has("c.*,") or rest.says("(?:and|or) .* to") or first.says("^this includes")
        safe = (cut.is_set_off or not (is_examples or first.has("0$"))) and not (is_far or runs_on)
        yield as_split(Construction.APPOSITIVE, [first], [opening, rest], safe=safe)


def _is_closing_series(rest: Span) -> bool:
    """Return False if the main clause may go on after the series."""
    has_verb = rest.has(f"^[^w]*{FINITE}") or rest.has("^[ik]|,c?[iktw]|[;:]|[,c]b")
    if has_verb or has_limit(rest) or rest.says(", (?:including|such)"):
        return False
    # Two items take no comma, so "wages, and proof of it" is no series.
    return not rest.has(",") or rest.has(",.*,c[^,]*$|,[^,c][^,]*c[^,]*$") or rest.last == "etc"


def before_result(sentence: Span) -> Iterator[Suggestion]:
    """Split ", helping us to plan" as "This helps us to plan"."""
    for first, parts, _, rest in cuts_at(r",(?: thus| thereby)?(?= \S+ing )", sentence):
        verb = lemma(rest.first, "VBG")
        is_series = (
            parts.complement.has("[,i]g[^,]*$")
            or rest.has("[,c]a?g")
            or rest.has("[;:]|^[^,]*,c|c[kr]|,a?[mzvy]")
        )
        is_open = is_conditional(parts.predicate) or is_denied(parts.predicate)
        # After a duty, "-ing" tells how to meet it: "You must write, giving your name".
        is_duty = not parts.subject or parts.helpers.says("must|shall|should|may|can")
        if not verb or is_series or is_open or is_duty:
            continue
        if verb not in RESULT_VERBS:
            is_doer = parts.subject.says("^(?:we|he|she|they)$") and not parts.helpers
            if (
                is_doer
                and parts.is_simple
                and rest.has("^g[dr]")
                and rest.first not in PREPOSITIONAL
            ):
                is_one = parts.subject.first in ("he", "she")
                said = inflect(verb, "VBD" if parts.is_past else "VBZ" if is_one else "VB")
                yield as_split(Construction.PARTICIPIAL, [first], [parts.subject, said, rest[1:]])
        else:
            modal = parts.helpers[:1].said if parts.helpers.says("^(?:will|would)") else ""
            said = f"{modal} {verb}" if modal else inflect(verb, "VBD" if parts.is_past else "VBZ")
            safe = parts.is_simple and is_long(rest) and not parts.complement.has("[,b]")
            safe &= verb != "make" or rest.has("^g[dr]")  # "Making landfall" is no result.
            yield as_split(Construction.PARTICIPIAL, [first], ["This", said, rest[1:]], safe=safe)


def before_means(sentence: Span) -> Iterator[Suggestion]:
    """Split "We will tell you by posting a notice" as "We will do this by posting a notice"."""
    for first, parts, _, rest in cuts_at(r"(?:, )?by(?= \S+ing )", sentence):
        is_act = parts.subject.said in ("we", "you", "they") and parts.verb.first not in BE | HAVE
        is_open = is_conditional(first) or is_denied(first) or first.says("may|only")
        is_plain = parts.is_simple and not (is_open or parts.helpers.says("be|are|been"))
        if is_act and is_plain and rest.has("^g") and _is_tail(rest, sentence):
            modal = parts.helpers[:1].text if parts.helpers.has("^m") else ""
            verb = "did" if parts.is_past or (parts.verb.has("e") and not modal) else "do"
            again = f"{parts.subject.said}{' ' * modal.isalpha()}{modal} {verb} this by"
            safe = not (parts.complement.has("[bgc]") or has_limit(rest))
            yield as_split(Construction.ADVERBIAL, [first], [again, rest], safe=safe)


def before_aim(sentence: Span) -> Iterator[Suggestion]:
    """An aim may limit a permission: "We may share your data in order to stop fraud"."""
    for first, parts, joint, rest in cuts_at(_AIM, sentence):
        aim = rest[rest.first == "to" :]
        is_open = is_conditional(first) or is_denied(first) or first.says(_PERMISSION)
        # In "We have a duty to ensure it" and "to plan, to build and to run", there is no aim.
        is_bound = joint.said in ("to", ",") and (
            parts.complement.has("[,t]|^.{0,3}$")
            or rest.has("[,c]t")
            or parts.verb.first in BE | HAVE
        )
        if joint.said == "to":
            is_bound |= not (joint.gives_purpose and first.has("[nspa]$") and parts.is_simple)
        is_bound |= first.has("[ey]$")  # "It is built so as to last"
        if is_open or is_bound or not (opens_with_verb(aim) and _is_tail(rest, sentence)):
            continue
        opening = "This was to" if parts.is_past else "This is to"
        safe = parts.is_simple and joint.said not in ("to", ",") and not parts.complement.has("b")
        yield as_split(Construction.ADVERBIAL, [first], [opening, aim], safe=safe)


def _is_tail(rest: Span, sentence: Span) -> bool:
    is_worth_it = len(sentence) >= LEAST_WORDS and is_long(rest) and rest.start > 6
    return is_worth_it and not goes_on(rest)


def before_ground(sentence: Span) -> Iterator[Suggestion]:
    """Give the law or reason that a sentence rests on a sentence of its own."""
    if len(sentence) < LEAST_WORDS:
        return
    for cut in cuts_at(f"(?:, )?{_GROUND}", sentence):
        first, parts, joint, rest = cut
        is_open = is_conditional(parts.predicate) or is_denied(parts.predicate)
        is_aside = is_fact(first) and parts.is_simple and first.has("[nspr0]$")
        is_bare = is_long(rest) and not rest.has(f"{FINITE}|[,;]")
        if (cut.is_set_off or is_aside) and is_long(first) and is_bare and not is_open:
            yield as_split(Construction.ADVERBIAL, [first], _ground(parts, joint.trimmed(), rest))


def after_ground(sentence: Span) -> Iterator[Suggestion]:
    """Move a long opening ground or aim to a sentence that follows."""
    parts = clause(sentence)
    if not parts or len(sentence) < LEAST_WORDS or not is_long(parts.opening):
        return
    if is_conditional(parts.opening):
        return
    main = sentence[parts.opening.end :]
    for _, joint, rest in parts.opening.around(f"^(?:{_GROUND}|(?:in order )?to)"):
        # "To apply, you must sign" sets a condition.
        is_free = not joint.has("t$") or (is_fact(main) and parts.subject.said not in ("", "you"))
        if is_free and not (REPORT.search(main.said) or rest.has("c[ik]")):
            safe = not main.says("may|can|only") and parts.opening.fits("[^,]*,")
            yield as_split(
                Construction.ADVERBIAL, [parts.link, main], _ground(parts, joint, rest), safe=safe
            )


def _ground(parts: Clause, joint: Span, rest: Span) -> list[Span | str]:
    words = re.sub("^(?:as (?=part|required)|in order )", "", joint.said)
    return ["This was" if parts.is_past else "This is", words, rest.trimmed()]

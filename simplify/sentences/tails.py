"""Plain splits that give a remark, examples, a means or an aim a sentence of its own."""

import re
from collections.abc import Iterator

from corpus_text.forms import inflect
from corpus_text.words import count_words
from simplify.sentences.asides import RESULT_VERBS
from simplify.sentences.clauses import (
    Clause,
    clause,
    has_verb,
    masked,
    opens_with_verb,
    read,
)
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.cuts import (
    INNER_CLAUSE,
    LEAST_HALF_WORDS,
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
    NEGATION,
    PREPOSITION,
    governs_what_follows,
    may_restrict,
)
from simplify.sentences.wording import BRACKETS
from simplify.words.neighbours import known_forms

_REMARK = re.compile(r", (which|who(?= will )) (?=(?:also |then )?(\w+) [^;:]+$)")
_EXAMPLES = re.compile(
    rf",? (including|such as),? (?!{PREPOSITION}\b)(but not limited to,? |without limitation,? )?"
)
_RIDER = re.compile(r", (?=(regardless of|even if|even though|whether or not) )")
_DESCRIPTION = re.compile(r" (?:that|which) (?=[a-z]+ )")
_NEW_THING = re.compile(
    rf"(?<! in)(?<! of) an? (?:(?!(?:{PREPOSITION}|and|or)\b)[\w-]+ ){{0,3}}([a-z]+)$"
)
_RESULT = re.compile(r", (?:thus |thereby )?([a-z]+ing) ")
_GROUND = r"(?:in (?:accordance|line|keeping) with|pursuant to|due to|as a result of) "
_CLOSING_GROUND = re.compile(rf", (?={_GROUND})")
_BRACKETED_EXAMPLES = re.compile(r"(?:such as|for example|e\.?g\.?|including),? ")
_MEANS = re.compile(r",? (?=by (?:[a-z]+ing) )")
_AIM = re.compile(r"(?:,? in order|,) (?=to )")
_NEED = re.compile(r"\b(?:must|shall|should|need|needs|required?|requires|may|have to|has to)\b")


def at_remark(sentence: str) -> Iterator[Suggestion]:
    """Split off a closing ", which is ..." or ", who will ..."."""
    for joint, first, parts, rest in cuts_at(_REMARK, sentence):
        verb, last = joint[2], read(first)[-1].text
        is_modal = bool(re.fullmatch(MODAL, verb))
        if not (is_modal or tags_of(verb) & {"VBZ", "VB"} or verb in ("is", "are", "was", "were")):
            continue
        if not is_long(rest) or FURTHER_CLAUSE.search(rest) or CONDITION.search(parts.predicate):
            continue
        if " which " in first or re.search(rf", (?:{PREPOSITION}|and which) ", masked(rest)):
            continue  # The main clause may go on.
        is_plural = "NNS" in tags_of(last) if is_modal else not verb.endswith("s")
        opening = "They" if joint[1] == "who" else "These" if is_plural else "This"
        is_closing = "," not in masked(rest) and "," not in first[-40:]
        is_clear = joint[1] == "which" and not (is_modal and is_plural)
        safe = is_closing and is_clear and not may_restrict(first, rest)
        if safe or not NEGATION.search(parts.predicate):
            yield as_split(Construction.RELATIVE, first, opening, rest, safe=safe)


def at_examples(sentence: str) -> Iterator[Suggestion]:
    """Split off a closing ", including ..." or ", such as ..."."""
    for joint, first, parts, rest in cuts_at(_EXAMPLES, sentence):
        if not (is_long(first) and is_long(rest) and _is_closing_series(rest)):
            continue
        if CONDITION.search(parts.predicate) and joint[0][0] != ",":
            continue
        opening = "This includes" if joint[1] == "including" else "Examples are"
        if joint[2]:
            opening = "This includes, but is not limited to,"
        elif joint[1] == "such as" and not re.search(r" (?:and|or) |,", masked(rest)):
            opening = "An example is"
        # With no comma, "such as" may narrow what it follows.
        is_aside = joint[0][0] == "," or joint[1] == "including"
        is_far = CONDITION.search(parts.predicate) or NEGATION.search(parts.predicate)
        runs_on = re.search(r" (?:and|or) .*(?:,| to )", masked(rest))
        yield as_split(
            Construction.APPOSITIVE, first, opening, rest, safe=is_aside and not (is_far or runs_on)
        )


def _is_closing_series(text: str) -> bool:
    """Return False if the main clause may go on after the series."""
    *items, last = masked(text).split(", ")
    resumes = re.search(
        rf", (?:and |or )?(?:{PREPOSITION}|that|which|such|including)\b", masked(text)
    )
    if resumes or has_verb(text) or has_limit(text) or re.search("[;:]", text):
        return False
    if not items:
        return True
    conjunction = re.match(r"(?:and|or) (.*)", last)
    if conjunction:  # Two items take no comma, so "wages, and send us proof" is no series.
        return len(items) > 1 and not opens_with_verb(conjunction[1])
    return bool(re.search(r" (?:and|or) |\betc\b", last))


def at_rider(sentence: str) -> Iterator[Suggestion]:
    """Split off a closing ", even if ...", which takes nothing away from the main clause."""
    for _, first, _, rest in cuts_at(_RIDER, sentence):
        if is_long(first) and is_long(rest) and "," not in masked(rest):
            safe = not (FURTHER_CLAUSE.search(rest) or CONDITION.search(first))
            yield as_split(Construction.SUBORDINATION, first, "This is true", rest, safe=safe)


def at_description(sentence: str) -> Iterator[Suggestion]:
    """Split "We have a plan that covers ...", where the clause tells more of something new."""
    for _, first, parts, rest in cuts_at(_DESCRIPTION, sentence):
        thing = _NEW_THING.search(first)
        if (
            thing
            and tags_of(thing[1]) & {"NN", "NNS"} == {"NN"}
            and _is_fact(first, parts)
            and _is_tail(rest)
        ):
            again = f"This {thing[1]} {rest}"
            if (second := clause(again)) and second.predicate == rest:
                yield as_split(Construction.RELATIVE, first, again, safe=False)


def at_result(sentence: str) -> Iterator[Suggestion]:
    """Split ", helping us to plan" as "This helps us to plan"."""
    for joint, first, parts, rest in cuts_at(_RESULT, sentence):
        verbs = [form.lemma for form in known_forms(joint[1]) if form.lemma in RESULT_VERBS]
        if (
            verbs
            and "," not in masked(parts.predicate)
            and not governs_what_follows(parts.predicate)
        ):
            modal = re.match(r"(?:will|would) ", parts.predicate)
            verb = (
                modal[0] + verbs[0]
                if modal
                else inflect(verbs[0], "VBD" if _is_past(parts) else "VBZ")
            )
            if is_long(rest) and not re.search(r"(?:,| and) \w+ing ", rest):
                yield as_split(Construction.PARTICIPIAL, first, "This", verb, rest, safe=False)


def at_ground(sentence: str) -> Iterator[Suggestion]:
    """Give the law or the reason that a sentence rests on a sentence of its own."""
    for _, first, parts, rest in cuts_at(_CLOSING_GROUND, sentence):
        is_bare = is_long(rest) and not (has_verb(rest) or "," in masked(rest))
        if is_bare and is_long(first) and not governs_what_follows(parts.predicate):
            yield as_split(Construction.ADVERBIAL, first, "This is", rest, safe=False)
    whole = clause(sentence)
    if whole and re.match(_GROUND, whole.opening, re.IGNORECASE) and is_long(whole.opening):
        main, ground = sentence[len(whole.opening) :], lowered(whole.opening)
        if whole.opening.endswith(", ") and not CONDITION.search(ground):
            yield as_split(
                Construction.ADVERBIAL, main, "This is", ground, safe=not HAS_MODAL.search(main)
            )


def at_inner_aside(sentence: str) -> Iterator[Suggestion]:
    """Move "(such as ...)" or "(this is ...)" out of its brackets, to follow the sentence."""
    for aside in BRACKETS.finditer(sentence):
        said, main = aside[0].strip()[1:-1], sentence[: aside.start()] + sentence[aside.end() :]
        if not (clause(main) and is_long(said)):
            continue
        is_last = not sentence[aside.end() :].strip(" .")
        examples = _BRACKETED_EXAMPLES.match(said)
        noun = re.search(r"[a-z]+$", sentence[: aside.start()])
        if is_last and not examples and (inner := clause(said)) and inner.subject:
            yield as_split(Construction.APPOSITIVE, main, said, safe=False)
        elif examples and noun and "NNS" in tags_of(noun[0]) and not has_verb(said):
            rest = said[examples.end() :]
            yield as_split(
                Construction.APPOSITIVE, main, "Such", noun[0], "include", rest, safe=False
            )


def at_means(sentence: str) -> Iterator[Suggestion]:
    """Split "We will tell you by posting a notice" as "We will do this by posting a notice"."""
    for _, first, parts, rest in cuts_at(_MEANS, sentence):
        modal = re.match(r"(?:will|can|may|must|should) (?!be\b|have\b)", parts.predicate)
        is_simple = not (
            INNER_CLAUSE.search(parts.predicate) or governs_what_follows(parts.predicate)
        )
        is_own = parts.subject.lower() in ("we", "you") and not has_limit(rest)
        if modal and is_simple and is_own and _is_tail(rest):
            again = f"{parts.subject} {modal[0]}do this"
            yield as_split(Construction.ADVERBIAL, first, again, rest, safe=False)


def at_aim(sentence: str) -> Iterator[Suggestion]:
    for _, first, parts, rest in cuts_at(_AIM, sentence):
        is_alone = "," not in masked(parts.predicate) and opens_with_verb(rest[3:])
        if is_alone and _is_fact(first, parts) and _is_tail(rest):
            yield as_split(
                Construction.ADVERBIAL,
                first,
                f"The aim {'was' if _is_past(parts) else 'is'}",
                rest,
                safe=False,
            )


def _is_fact(first: str, parts: Clause) -> bool:
    """In a rule, closing words limit the duty, and the first half alone would overstate it."""
    return bool(parts.subject) and not (_NEED.search(first) or governs_what_follows(first))


def _is_past(parts: Clause) -> bool:
    return bool(re.match(r"(?:was|were|had|\w+ed) ", parts.predicate))


def _is_tail(rest: str) -> bool:
    return count_words(rest) > LEAST_HALF_WORDS and not FURTHER_CLAUSE.search(rest)

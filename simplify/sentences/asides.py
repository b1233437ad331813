"""Makes a sentence of an aside: words that describe a noun and can be lifted out."""

import re
from collections.abc import Iterator

from corpus_text.forms import inflect
from corpus_text.words import count_words, word_set
from simplify.sentences.clauses import FINITE, Clause, clause, lemma
from simplify.sentences.constructions import (
    LEAST_HALF_WORDS,
    LEAST_WORDS,
    Construction,
    Suggestion,
    as_split,
)
from simplify.sentences.mentions import (
    be,
    closing_phrase,
    is_indefinite,
    is_nested,
    is_plural,
    mid_sentence,
    second_mention,
)
from simplify.sentences.scope import REPORT, is_conditional, is_denied, is_fact
from simplify.sentences.spans import Span
from simplify.sentences.wording import BRACKETS

# These look like participles or adjectives, but work as prepositions or set a condition.
PREPOSITIONAL = word_set(
    "including excluding following regarding concerning depending according given provided "
    "providing assuming considering compared based using starting beginning pending owing "
    "subject due prior regardless contrary effective pursuant further irrespective relative "
    "first second third last next more most better worse other such speaking coupled combined"
)
_HAPPENED = r"(?:1\d|20)\d\d|founded|born|built|established|formerly|previously|originally"
_EXAMPLES = re.compile(r"(?:such as|for example|e\.?g\.?|including)[,:]? ")


def after_subject(sentence: Span) -> Iterator[Suggestion]:
    """Split "Peter, my friend, ate an apple", and the like with "who" or a participle."""
    parts = clause(sentence)
    if not parts or not sentence[: parts.predicate.start].has("[,-]$"):
        return
    for noun, _, aside in list(parts.subject.around("[,-]"))[:1]:
        lead, main = sentence[: noun.start], parts.predicate
        if aside.says("^(?:including|such as)") and not (aside.has(FINITE) or is_denied(main)):
            opening = "This includes" if aside.first == "including" else "Examples are"
            examples = aside[1 if aside.first == "including" else 2 :]
            if examples.has("^[^,ic].*c"):
                yield as_split(Construction.APPOSITIVE, [lead, noun, main], [opening, examples])
            continue
        name, said = second_mention(noun), _statement(noun, aside, parts)
        # "A tenant, who pays late, must ..." is a rule with stray commas.
        is_kind = is_indefinite(noun) or not noun.has("^[dro]|p")
        if not (name and said) or is_conditional(lead) or (is_kind and not is_fact(main)):
            continue
        kind, predicate = said
        safe = noun.fits("d?[jn]*[np]+") and not (is_kind or lead or aside.has("^g|,"))
        # In "Kim, a nurse, said", Kim may be a nurse still.
        safe &= not (kind == Construction.APPOSITIVE and parts.is_past)
        if aside.first == "whose":
            yield as_split(kind, [lead, noun, main], [f"{name}'s", predicate])
        elif kind == Construction.PARTICIPIAL or lead:
            yield as_split(kind, [lead, noun, main], [name, predicate], safe=safe and is_fact(main))
        else:
            yield as_split(kind, [noun, predicate], [name, main], safe=safe)


def before_subject(sentence: Span) -> Iterator[Suggestion]:
    """Split "Founded in 1990, the firm employs ten people"."""
    parts = clause(sentence)
    if not parts or not parts.opening.fits("[^,]+,") or parts.link:
        return
    aside, subject = parts.opening.trimmed(), parts.subject
    # Before a modal, the phrase may be a condition: "Used daily, it will wear out".
    is_open = parts.predicate.has("^m") or not is_fact(sentence)
    dangles = aside.has("^a?g") and parts.verb.has("e")
    said, name = _statement(subject, aside, parts), second_mention(subject)
    if said and name and not (is_open or dangles):
        yield as_split(said[0], [subject, said[1]], [name, parts.predicate], safe=aside.has("^e"))


def _statement(noun: Span, aside: Span, main: Clause) -> tuple[Construction, str] | None:
    """Return "was founded in 1990" for "founded in 1990"."""
    if (aside.says("^(?:which|who)") and aside.has(f"^wa?{FINITE}")) or aside.first == "whose":
        return Construction.RELATIVE, aside[1:].text
    own = aside[len(aside) - len(aside.tags.lstrip("a")) :]
    if own.first in PREPOSITIONAL or aside.has(f"^[^wk]*{FINITE}") or is_conditional(aside):
        return None
    text, verb = mid_sentence(aside), be(noun, past=main.is_past)
    if own.has("^e"):
        verb = be(noun, past=main.is_past or aside.says(_HAPPENED))
        return Construction.PARTICIPIAL, f"{verb} {text}"
    base = lemma(aside.first, "VBG")
    if aside.has("^g") and base not in ("", "be", "have") and not aside.has("[c,]g"):
        said = f"{base if is_plural(noun) else inflect(base, 'VBZ')} {aside[1:].text}"
        return Construction.PARTICIPIAL, f"{verb} {text}" if main.is_past else said
    if own.has("^j(?:$|[it])") and aside.start == 0:
        return Construction.ADVERBIAL, f"{verb} {text}"
    describes = aside.says("^(?:an?|the|my|our|your|his|her|its|their|one of|part of)")
    is_title = noun.fits("p+") and aside.has("^[pn]+i") and aside.says("of")
    if (describes or is_title) and not (aside.has(",") or is_plural(noun)):
        return Construction.APPOSITIVE, f"{verb} {text}"
    return None


def in_brackets(sentence: Span) -> Iterator[Suggestion]:
    """Move "(such as ...)" or "(this is ...)" out of its brackets, to follow the sentence."""
    text = sentence.source
    if count_words(text) < LEAST_WORDS or REPORT.search(text) or not clause(sentence):
        return
    for aside in BRACKETS.finditer(text):
        said, before, after = aside[0].strip()[1:-1], text[: aside.start()], text[aside.end() :]
        if count_words(said) < LEAST_HALF_WORDS:
            continue
        examples, own = _EXAMPLES.match(said), Span.of(said)
        inner = clause(own)
        # In a condition, "(for example, you have moved)" is only supposed.
        is_supposed = examples or said.startswith(("i.e", "or "))
        if not after and inner and inner.subject and not (is_supposed or own.has("^a?i")):
            yield as_split(Construction.APPOSITIVE, [before], [said], safe=own.has("^r"))
        elif own.first == "see" and ";" not in said:
            yield as_split(Construction.APPOSITIVE, [before + after], [said], safe=not after)
        elif examples and not own.has(FINITE):
            lead = sentence[: sum(word.start < aside.start() for word in sentence.all_words)]
            noun = closing_phrase(lead)
            if noun.has("s$") and not is_nested(noun):
                again = ["Such", noun[noun.has("^d") :].said.removeprefix("other "), "include"]
                yield as_split(
                    Construction.APPOSITIVE, [before + after], [*again, said[examples.end() :]]
                )

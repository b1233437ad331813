"""Participial phrases, and the adjective phrases that Lee et al. call adverbial clauses."""

import re
from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.asides import RESULT_VERBS, detach, is_only_candidate
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    auxiliaries,
    be,
    children,
    conjugate,
    ends_sentence,
    follows_comma,
    has_modal,
    in_full,
    inflect,
    is_clause,
    is_past,
    is_plural,
    is_set_off,
    mid_sentence,
    phrase,
    root_of,
    subject_of,
)
from simplify.sentences.mentions import is_indefinite, second_mention
from simplify.sentences.scope import CONDITION
from simplify.sentences.wording import as_sentence

# These look like participles or adjectives, but work as prepositions or set a condition.
PREPOSITIONAL = word_set(
    "including excluding following regarding concerning depending according given provided "
    "assuming considering compared based using starting beginning pending owing "
    "subject due prior regardless contrary effective pursuant further irrespective relative "
    "first second third last next more most better worse other such speaking please "
    "coupled combined"
)
_PAST_EVENTS = word_set(
    "found bear build establish create form open write publish launch introduce develop design"
)
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")


def split_participles(doc: Doc) -> Iterator[Suggestion]:
    root = root_of(doc)
    for verb in doc:
        if verb.tag_ not in ("VBG", "VBN") or verb.dep_ not in ("acl", "advcl"):
            continue
        aside = phrase(verb)
        if not _is_bare_phrase(verb, aside) or ", wh" in aside.text:
            continue
        if aside.start == 0:
            yield from _opening(Construction.PARTICIPIAL, verb, aside)
        elif not is_set_off(aside):
            continue
        elif _tells_a_result(verb) and ends_sentence(aside):
            yield from _result(verb, aside, root)
        elif verb.tag_ == "VBN" and ends_sentence(aside) and not _has_sure_noun(verb, aside):
            yield from _on_either(verb, aside, root)
        elif verb.dep_ == "acl" or verb.i < root.i:
            yield from _on_noun(verb, aside, verb.head if verb.dep_ == "acl" else subject_of(root))
        # After a duty, "-ing" tells how to meet it: "You must write, quoting this number".
        elif verb.head == root and verb.tag_ == "VBG" and not auxiliaries(root):
            subject, last = subject_of(root), doc[aside.start - 2]
            if subject is None or subject.pos_ == "PRON" or is_past(root) or last.tag_ != "NN":
                yield from _on_noun(verb, aside, subject)
            elif ends_sentence(aside):
                yield from _result(verb, aside, root)


def _tells_a_result(verb: Token) -> bool:
    # "Making it easier" is a result, but "making landfall" is not.
    is_plain_make = verb.lemma_ == "make" and not children(verb, "ccomp", "oprd")
    is_result = verb.lemma_ in RESULT_VERBS or verb.lemma_ in ("reflect", "indicate", "suggest")
    return verb.tag_ == "VBG" and is_result and not is_plain_make


def _has_sure_noun(verb: Token, aside: Doc) -> bool:
    return verb.dep_ == "acl" and is_only_candidate(verb.head, aside)


def _on_noun(verb: Token, aside: Doc, noun: Token | None) -> Iterator[Suggestion]:
    root = root_of(verb.doc)
    if (
        noun is None
        or noun.lower_ in ("it", "there")
        or not (predicate := _predicate(verb, aside, noun))
    ):
        return
    safe = verb.tag_ == "VBN" and noun == subject_of(root) and verb.i < root.i
    safe = safe and is_only_candidate(noun, aside) and not has_modal(root)
    yield from detach(Construction.PARTICIPIAL, noun, aside, None, predicate, safe=safe)


def _on_either(verb: Token, aside: Doc, root: Token) -> Iterator[Suggestion]:
    """A closing participle may describe the subject or the last noun. "This" suits both."""
    noun = verb.doc[aside.start - 2]
    if noun.tag_ in ("NN", "NNP", "NNS") and (predicate := _predicate(verb, aside, noun)):
        pointer = "these" if is_plural(noun) else "this"
        yield from detach(Construction.PARTICIPIAL, root, aside, pointer, predicate)


def _result(verb: Token, aside: Doc, root: Token) -> Iterator[Suggestion]:
    if is_clause(root) and verb == aside[0]:
        verbs = [verb, *(word for word in verb.conjuncts if word.tag_ == "VBG")]
        if any(
            word.tag_ == "VBG" and word.nbor(-1).text == "," and word not in verbs for word in aside
        ):
            return
        predicate = "".join(
            result_verb(word, root) + word.whitespace_ if word in verbs else word.text_with_ws
            for word in aside
        )
        yield from detach(Construction.PARTICIPIAL, root, aside, "this", predicate)


def split_adverbials(doc: Doc) -> Iterator[Suggestion]:
    for word in children(root_of(doc), "advcl", "advmod", "amod", "dep"):
        aside = phrase(word)
        if word.tag_ == "JJ" and aside.start == 0 and _is_bare_phrase(word, aside):
            yield from _opening(Construction.ADVERBIAL, word, aside)


def split_opening_appositives(doc: Doc) -> Iterator[Suggestion]:
    """As in "A keen gardener, she runs the club"."""
    subjects = children(root_of(doc), "nsubj")
    for noun in children(root_of(doc), "npadvmod", "dep", "advcl"):
        aside = phrase(noun)
        is_person = any(word.lower_ in ("he", "she") or word.pos_ == "PROPN" for word in subjects)
        is_time = noun.lemma_ in ("day", "week", "month", "year", "time", "while")
        if is_person and is_indefinite(noun) and aside.start == 0 and not is_time:
            yield from _opening(Construction.APPOSITIVE, noun, aside)


def _is_bare_phrase(head: Token, aside: Doc) -> bool:
    """Return True if only adverbs precede the head: no "if", "when", subject or auxiliary."""
    is_proviso = head.lower_ == "providing" and bool(children(head, "ccomp"))
    return (
        head.lower_ not in PREPOSITIONAL
        and not is_proviso
        and all(
            word.tag_ == "RB" and not CONDITION.search(word.text)
            for word in head.doc[aside.start : head.i]
        )
    )


def _opening(construction: Construction, head: Token, aside: Doc) -> Iterator[Suggestion]:
    """Give a phrase that opens the sentence the subject of the main clause."""
    doc, root = head.doc, root_of(head.doc)
    subject = subject_of(root)
    # Before a modal or a negation, the phrase may be a condition: "Used daily, it will wear out".
    if subject is None or subject.dep_ == "expl" or has_modal(root) or children(root, "neg"):
        return
    mention = phrase(subject)
    if mention.start != aside.end + 1 or not follows_comma(mention) or CONDITION.search(doc.text):
        return
    if head.tag_ == "JJ" and subject.pos_ == "NOUN" and not children(subject, "det", "poss"):
        return  # One of a row of adjectives: "Long, dense sections".
    if head.tag_ == "VBG" and subject.dep_ == "nsubjpass":
        return  # It dangles: "Working together, a plan was made".
    name, predicate = second_mention(subject), _predicate(head, aside, subject)
    if name and predicate and "," not in mention.text:
        sentences = (
            as_sentence(mention.text, predicate),
            as_sentence(name, doc[mention.end :].text),
        )
        yield Suggestion(
            construction,
            sentences,
            safe=head.tag_ == "VBN" and head.head == root and not children(subject, "prep"),
        )


def _predicate(head: Token, aside: Doc, noun: Token) -> str | None:
    """Return "was founded in 1990" for "founded in 1990"."""
    doc = head.doc
    past = is_past(root_of(doc))
    if head.tag_ == "VBG" and not (past and _is_activity(head)):
        if children(head, "conj") or head.lemma_ == "have":
            return None
        before, after = doc[aside.start : head.i], doc[head.i + 1 : aside.end]
        return f"{mid_sentence(before)} {conjugate(head, noun, past)} {after.text}"
    if head.tag_ == "VBN":
        was_earlier = aside[0].lower_ in ("formerly", "previously", "originally", "first")
        past = past or was_earlier or head.lemma_ in _PAST_EVENTS or bool(_YEAR.search(aside.text))
    return f"{be(noun, past)} {mid_sentence(aside)}"


def _is_activity(verb: Token) -> bool:
    states = word_set("be have know consist contain comprise own belong become believe want range")
    return verb.lemma_ not in states and verb.head.dep_ != "ROOT"


def result_verb(verb: Token, root: Token) -> str:
    if has_modal(root):
        modal = in_full(auxiliaries(root)[0])
        return f"{'will' if modal in ('must', 'shall', 'should') else modal} {verb.lemma_}"
    return inflect(verb, "VBD" if is_past(root) else "VBZ")

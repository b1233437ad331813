"""Turns a passive clause that names its agent into an active one."""

from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    auxiliaries,
    children,
    conjugate,
    ends_sentence,
    has_modal,
    in_full,
    inflect,
    is_finite,
    is_past,
    is_plural,
    is_speaker,
    length,
    mid_sentence,
    phrase,
)
from simplify.sentences.mentions import first_mention
from simplify.sentences.scope import NEGATION, QUANTIFIER
from simplify.sentences.wording import as_sentence, is_balanced

MAX_AGENT_WORDS = 22
MAX_SAFE_WORDS = 8
_AS_OBJECT = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_AS_SUBJECT = {"me": "I", "him": "he", "her": "she", "us": "we", "ourselves": "we", "them": "they"}
# "By" also gives a deadline, an amount or a means.
_NOT_AGENTS = word_set(
    """
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december date deadline day week month year end time
    noon midnight spring summer autumn winter century percent % amount factor half mail post email
    phone telephone fax cheque check card debit order transfer hand means way default mistake
    accident use name number letter itself themselves yourself
    """
)
# Any other singular noun with no article gives a means, as in "by bus".
_BARE_AGENTS = word_set("legislation staff government management police personnel")
_NO_NATURAL_ACTIVE = frozenset(
    {"follow", "bind", "mean", "know", "multiply", "divide", "bear", "access", "refer"}
)


def make_active(doc: Doc) -> Iterator[Suggestion]:
    for by in doc:
        verb = by.head
        subjects, agents = children(verb, "nsubjpass"), children(by, "pobj")
        if by.dep_ == "agent" and subjects and agents and _can_turn(verb, subjects[0], agents[0]):
            yield _turn(verb, subjects[0], agents[0])


def _can_turn(verb: Token, subject: Token, agent: Token) -> bool:
    doc, patient, actor = verb.doc, phrase(subject), phrase(agent)
    if not (is_finite(verb) and children(verb, "auxpass")) or verb.lemma_ in _NO_NATURAL_ACTIVE:
        return False
    if subject.tag_ in ("WDT", "WP") or children(verb, "dobj", "ccomp") or agent.i < verb.i:
        return False
    if not _is_agent(agent) or length(actor) > MAX_AGENT_WORDS or ", wh" in actor.text:
        return False
    # Another verb leans on this subject, or on this "by".
    if any(not children(other, "nsubj", "nsubjpass") for other in children(verb, "conj")):
        return False
    if children(agent.head, "conj") or doc[actor.end : actor.end + 1].text in ("or", "("):
        return False
    if not is_balanced(actor.text) or any(w.tag_[0] == "W" for w in doc[actor.end : actor.end + 2]):
        return False
    if [word.tag_ for word in doc[actor.end : actor.end + 2]] == ["IN", "VBN"]:
        return False  # "... by the Act as amended"
    group = doc[patient.end : verb.i]
    if patient.end > verb.i or any(
        word.dep_ not in ("aux", "auxpass", "neg", "advmod", "punct") for word in group
    ):
        return False
    # Swapping two quantifiers, or one and a negation, changes which covers which.
    limits = [QUANTIFIER.search(patient.text), QUANTIFIER.search(actor.text)]
    is_negated = NEGATION.search(doc[patient.start : verb.i].text)
    return not (all(limits) or (is_negated and any(limits)))


def _is_agent(noun: Token) -> bool:
    if noun.lemma_.lower() in _NOT_AGENTS or noun.pos_ not in ("NOUN", "PROPN", "PRON"):
        return False
    is_bare = noun.tag_ == "NN" and noun.pos_ != "PRON" and not children(noun, "det", "poss")
    return not is_bare or noun.lower_ in _BARE_AGENTS


def _turn(verb: Token, subject: Token, agent: Token) -> Suggestion:
    doc, patient, actor = verb.doc, phrase(subject), phrase(agent)
    between, after = doc[verb.i + 1 : agent.head.i], doc[actor.end :]
    doer = _AS_SUBJECT.get(actor.text.lower(), actor.text)
    if first_mention(agent).end < actor.end and not any(word.dep_ == "cc" for word in actor):
        doer += ","  # Closes the remark in "Robert Fortune, a collector,".
    done_to = _AS_OBJECT.get(patient.text.lower(), mid_sentence(patient))
    is_particle = len(between) == 1 and between[0].tag_ in ("IN", "RP")
    if is_particle and (subject.pos_ != "PRON" or between[0].dep_ == "prep"):
        predicate = (between.text, done_to)
    else:
        predicate = (done_to, between.text)
    group = _active_group(verb, agent, doc[patient.end : verb.i])
    sentence = as_sentence(doc[: patient.start].text, doer, group, *predicate, after.text)
    safe = (
        verb.dep_ == "ROOT"
        and ends_sentence(actor)
        and max(length(actor), length(patient)) <= MAX_SAFE_WORDS
        and not any(word.dep_ == "prep" and word.lower_ != "of" for word in actor)
        and not any(word.pos_ in ("VERB", "NUM") or word.text == "," for word in [*actor, *patient])
        and (is_particle or not between)
        and not children(verb, "neg")
    )
    return Suggestion(Construction.PASSIVE, (sentence,), safe)


def _active_group(verb: Token, agent: Token, group: Doc) -> str:
    """Return "has not paid" for "have not been paid", to agree with the agent."""
    *helpers, passive = auxiliaries(verb)
    adverbs = [in_full(word) for word in group if word.dep_ in ("neg", "advmod")]
    past = is_past(verb)
    if helpers:
        first = in_full(helpers[0]) if has_modal(verb) else conjugate(helpers[0], agent, past)
        main = {"been": verb.text, "being": inflect(verb, "VBG")}.get(passive.lower_, verb.lemma_)
        words = [first, *adverbs, *map(in_full, helpers[1:]), main]
        return " ".join(words).replace("can not", "cannot")
    if "not" in adverbs:
        is_third = not (is_plural(agent) or is_speaker(agent))
        return " ".join(["did" if past else "does" if is_third else "do", *adverbs, verb.lemma_])
    return " ".join([*adverbs, conjugate(verb, agent, past)])

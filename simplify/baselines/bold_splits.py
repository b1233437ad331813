"""Splits as ASSET's editors make them, with a pronoun for the subject of the new sentence.

The editor's own splits repeat a name, because a pronoun is a guess. These are for baselines only.
"""

from collections.abc import Iterator
from itertools import chain

from corpus_text.forms import NOUN
from corpus_text.words import words
from simplify.baselines.grammar import (
    Doc,
    Token,
    auxiliaries,
    children,
    is_clause,
    is_finite,
    is_past,
    is_plural,
    phrase,
    subject_of,
    tensed,
)
from simplify.baselines.mentions import is_indefinite, is_quantified, second_mention
from simplify.sentences.mentions import AMOUNTS
from simplify.sentences.scope import CONDITION, NEGATION, REPORT
from simplify.sentences.wording import as_sentence, is_balanced
from simplify.words import wordnet

_PERSONAL = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she"}
_LEAST_WORDS = 4  # On each side of a split


def split_boldly(doc: Doc) -> str:
    """Split each sentence at most once."""
    return "".join(_split(sentence) + sentence[-1].whitespace_ for sentence in doc.sents)


def _split(sentence: Doc) -> str:
    subject = subject_of(sentence.root)
    if subject and is_clause(sentence.root):
        options = chain(_joined_clauses(sentence, subject), _descriptions(sentence, subject))
        for end, rest in options:
            head = sentence.doc[sentence.start : end].text
            is_long = min(len(words(head)), len(words(rest))) >= _LEAST_WORDS
            is_governed = any(words.search(head) for words in (CONDITION, NEGATION, REPORT))
            is_free = not (is_governed or CONDITION.search(rest))
            if is_long and is_free and is_balanced(head):
                return f"{as_sentence(head)} {as_sentence(rest)}"
    return sentence.text


def _joined_clauses(sentence: Doc, subject: Token) -> Iterator[tuple[int, str]]:
    """Yield where the first sentence would end, and the second: "He sailed. He built a fort"."""
    root, doc = sentence.root, sentence.doc
    for verb in children(root, "conj"):
        start = verb.left_edge.i
        joint = doc[start - 1]
        if joint.lower_ not in ("and", "but") or joint.head != root or not is_finite(verb):
            continue
        opening = "but" if joint.lower_ == "but" else ""
        rest = doc[start : sentence.end].text
        if is_clause(verb):
            yield joint.i, f"{opening} {rest}"
        elif _stands_alone(verb, root) and (again := _subject_again(subject)):
            yield joint.i, f"{opening} {again} {rest}"


def _stands_alone(verb: Token, root: Token) -> bool:
    """In "was built and sold", the second verb needs the first one's auxiliary."""
    if auxiliaries(root) and not auxiliaries(verb):
        return False
    # A change of tense, or a noun before the verb, is the sign of a wrong parse.
    before = verb.doc[verb.left_edge.i : tensed(verb).i]
    if is_past(verb) != is_past(root) or any(word.tag_ != "RB" for word in before):
        return False
    return bool(children(root, "dobj", "attr", "acomp", "prep"))


def _subject_again(subject: Token) -> str | None:
    if subject.dep_ == "expl" or is_quantified(subject):
        return None
    return _pronoun(subject) or second_mention(subject)


def _descriptions(sentence: Doc, subject: Token) -> Iterator[tuple[int, str]]:
    """Turn "Tiko is a club based in Buea" into "Tiko is a club. It is based in Buea"."""
    root = sentence.root
    for noun in filter(is_indefinite, sentence):
        defines = noun.dep_ == "attr" and noun.head == root and subject.dep_ == "nsubj"
        if defines:
            pronoun = _pronoun(subject)
        elif noun.dep_ in ("dobj", "appos") and root in (noun.head, noun.head.head.head):
            pronoun = "it" if _is_thing(noun) else None
        else:
            continue
        if not pronoun or pronoun == "they" or noun.lower_ in AMOUNTS:
            continue
        for node in noun.rights:
            span = phrase(node)
            if any(word.text not in ".!" for word in sentence.doc[span.end : sentence.end]):
                continue
            if node.dep_ == "acl" and node.tag_ == "VBN" and span[0].tag_ in ("VBN", "RB"):
                is_event = any(word.lower_ == "by" or word.like_num for word in span)
                verb = "was" if is_past(root) or is_event else "is"
                yield span.start, f"{pronoun} {verb} {span.text}"
            elif node.dep_ == "relcl" and span[0] == subject_of(node) and span[0].tag_[0] == "W":
                yield span.start, f"{pronoun} {span[1:].text}"
            elif defines and node.dep_ == "prep" and _is_place(node):
                yield span.start, f"{pronoun} {'was' if is_past(root) else 'is'} {span.text}"


def _is_place(preposition: Token) -> bool:
    is_named = any(word.pos_ == "PROPN" for word in preposition.subtree)
    return preposition.lower_ in ("in", "near", "from") and is_named


def _pronoun(subject: Token) -> str | None:
    """None for a person whose pronoun the line does not give, and for a name of unknown kind."""
    if subject.pos_ == "PRON":
        return subject.lower_ if subject.lower_ in ("he", "she", "it", "they") else None
    if is_plural(subject) and tensed(subject.head).lower_ not in ("is", "was", "has"):
        return "they"
    nouns = [word for word in (*children(subject.head, "attr"), subject) if word.pos_ == "NOUN"]
    if nouns and all(map(_is_thing, nouns)):
        return "it"
    used = {_PERSONAL[word.lower_] for word in subject.doc if word.lower_ in _PERSONAL}
    return used.pop() if len(used) == 1 else None


def _is_thing(noun: Token) -> bool:
    """A word that WordNet lacks may be a person."""
    senses = wordnet.senses(noun.lemma_.lower(), NOUN)
    return bool(senses) and not _descends_from_person(max(senses, key=senses.__getitem__))


def _descends_from_person(number: int) -> bool:
    synset = wordnet.synset(number)
    return synset.words[0] == "person" or any(map(_descends_from_person, synset.hypernyms))

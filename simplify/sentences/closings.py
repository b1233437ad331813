"""A closing aside, such as ", which ...", found from its words and checked by parsing each half."""

import re
from collections.abc import Iterator

from simplify.sentences.asides import RESULT_VERBS
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    FINITE_TAGS,
    Doc,
    Token,
    be,
    children,
    conjugate,
    has_modal,
    in_full,
    is_imperative,
    is_past,
    is_plural,
    root_of,
    subject_of,
    tensed,
)
from simplify.sentences.halves import parse_alone
from simplify.sentences.mentions import second_mention
from simplify.sentences.participles import PREPOSITIONAL, result_verb
from simplify.sentences.scope import CONDITION, NEGATION, REPORT, governs_what_follows
from simplify.sentences.wording import as_sentence

_CLOSING_QUOTES = "’”"
_RESULT_ADVERBS = ("thereby", "thus", "therefore")
# After "must", any other participle may be part of the duty: "..., signed by a doctor".
_DESCRIBING = ("know", "call", "list", "locate", "situate", "describe", "set")
_NOUNS = ("NOUN", "PROPN", "NUM")


def split_closings(doc: Doc) -> Iterator[Suggestion]:
    for comma in doc[2:-3]:
        if comma.text not in (",", "–", "—"):
            continue
        tail = doc[comma.i + 1 :]
        quotes = next((n for n, word in enumerate(tail) if word.text.strip(_CLOSING_QUOTES)), 0)
        first, tail = doc[: comma.i].text + tail[:quotes].text, tail[quotes:]
        if len(tail) < 4 or not _may_be_aside(tail) or REPORT.search(first) or _resumes(tail):
            continue
        if (left := parse_alone(first)) is None:
            continue
        for construction, rest in (
            (Construction.RELATIVE, _relative(left, tail)),
            (Construction.PARTICIPIAL, _participle(left, tail)),
            (Construction.APPOSITIVE, _appositive(left, tail)),
        ):
            if rest and (right := parse_alone(rest)) is not None:
                yield Suggestion(construction, (left.text, right.text), safe=False)


def _may_be_aside(tail: Doc) -> bool:
    return tail[0].lower_ in ("a", "an", "who") or any(
        word.lower_ == "which" or word.tag_ in ("VBG", "VBN") for word in tail[:3]
    )


def _resumes(tail: Doc) -> bool:
    """Return True if the main clause may go on after the aside, as it does after a lone comma."""
    *inside, last = tail.text.split(", ")
    return bool(inside) and not re.match(
        r"\w+ing |which |such as |(?!and |or ).* (?:and|or) ", last
    )


def _last_noun(left: Doc) -> Token | None:
    last = next(word for word in reversed(left) if not word.is_punct)
    return last if last.pos_ in _NOUNS else None


def _relative(left: Doc, tail: Doc) -> str | None:
    """A pointer keeps the aside within any condition: "If late, you pay a fee. This is $5"."""
    if tail[1:3].text == "of which":
        return f"{tail[0].text} of these {tail[3:].text}" if _ends_in_plural(left) else None
    verb = next((word for word in tail[1:] if word.pos_ != "ADV"), tail[0])
    if tail[0].lower_ not in ("which", "who") or verb.tag_ not in FINITE_TAGS:
        return None
    if tail[0].lower_ == "who":
        is_group = _ends_in_plural(left) and verb.tag_ != "VBZ" and not _may_restrict(left)
        return f"they {tail[1:].text}" if is_group else None
    is_many = verb.tag_ == "VBP" or verb.lower_ == "were"
    if verb.tag_ in ("MD", "VBD") and verb.lower_ not in ("was", "were"):
        is_many = _ends_in_plural(left) and RESULT_VERBS.isdisjoint({verb.lemma_, verb.head.lemma_})
    return f"{'these' if is_many else 'this'} {tail[1:].text}"


def _may_restrict(left: Doc) -> bool:
    """Return True for "help for people, who claim benefits", which restricts despite its comma."""
    noun = _last_noun(left)
    is_bare = noun is not None and not children(noun, "det", "poss", "nummod")
    return is_bare or governs_what_follows(left.text)


def _appositive(left: Doc, tail: Doc) -> str | None:
    """Make "This is a simpler way to apply" of ", a simpler way to apply"."""
    noun = _last_noun(left)
    if tail[0].lower_ not in ("a", "an") or noun is None or is_plural(noun) or noun.like_num:
        return None
    is_in_list = "," in left[root_of(left).i :].text or re.search(r"(?:,| and| or) an? ", tail.text)
    if (
        is_in_list
        or re.match(r"a few |a little |.* of which ", tail.text)
        or parse_alone(tail.text)
    ):
        return None
    return f"this {be(noun, is_past(root_of(left)))} {tail.text}"


def _ends_in_plural(left: Doc) -> bool:
    return (noun := _last_noun(left)) is not None and is_plural(noun)


def _participle(left: Doc, tail: Doc) -> str | None:
    root = root_of(left)
    adverbs = tail[: int(tail[0].pos_ == "ADV")]
    verb, rest = tail[len(adverbs)], tail[len(adverbs) + 1 :]
    if verb.lower_ in PREPOSITIONAL or CONDITION.search(tail[:3].text) or verb.dep_ == "amod":
        return None
    if any(word.tag_ == verb.tag_ and _may_start_list(word) for word in left[root.i + 1 :]):
        return None
    if verb.tag_ == "VBN":
        noun = None if re.search(r", (?:including|such as) [^,]*$", left.text) else _last_noun(left)
        is_duty = has_modal(root) and verb.lemma_ not in _DESCRIBING
        if noun is None or is_duty or rest[0].pos_ not in ("ADP", "SCONJ"):
            return None
        return f"{'these' if is_plural(noun) else 'this'} {be(noun, is_past(root))} {tail.text}"
    if verb.tag_ != "VBG" or verb.lemma_ in ("be", "have") or NEGATION.search(left.text):
        return None
    if re.search(r"(?:,| and| or) \w+ing\b", rest.text):
        return None
    if verb.lemma_ in RESULT_VERBS or adverbs.text in _RESULT_ADVERBS:
        if is_imperative(root):
            return None
        kept = "" if adverbs.text in _RESULT_ADVERBS else adverbs.text  # Such as "possibly"
        return as_sentence("this", kept, result_verb(verb, root), rest.text)
    doer = None if adverbs else _doer(root, verb)
    return f"{doer} {rest.text}" if doer else None


def _may_start_list(word: Token) -> bool:
    """Return True for "cutting" in "by cutting costs, raising fees and ..."."""
    return word.dep_ in ("pcomp", "xcomp", "conj", "pobj", "advcl", "acomp")


def _doer(root: Token, verb: Token) -> str | None:
    """Return "in doing so, you must quote" for "You must write, quoting ..."."""
    if is_imperative(root):
        return f"when you do this, {verb.lemma_}"
    subject = subject_of(root)
    if subject is None or subject.dep_ != "nsubj" or children(root, "ccomp", "conj"):
        return None
    if (name := second_mention(subject)) is None or CONDITION.search(root.doc.text):
        return None
    link = "" if root.lemma_ in ("be", "have") else "in doing so,"
    if has_modal(root):
        return f"{link} {name} {in_full(tensed(root))} {verb.lemma_}"
    return f"{link} {name} {conjugate(verb, subject, is_past(root))}"

"""Makes a sentence of an aside: words that describe a noun and can be lifted out."""

import re
from collections.abc import Iterator

from corpus_text.words import word_set
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import (
    Doc,
    Token,
    children,
    ends_sentence,
    follows_comma,
    has_modal,
    is_imperative,
    length,
    phrase,
    root_of,
    subject_of,
)
from simplify.sentences.mentions import demonstrative, is_indefinite, is_quantified, second_mention
from simplify.sentences.scope import CONDITION, NEGATION, REPORT, governs_what_follows
from simplify.sentences.wording import as_sentence

# After a comma, these tell what the whole clause brings about.
RESULT_VERBS = word_set(
    "make allow give result cause enable leave mean create reduce ensure bring help lead increase "
    "save improve prevent force let generate"
)


_LIST_GOES_ON = re.compile(r"(?:^|, )(?:and|or) ")


def name_before(noun: Token, aside: Doc) -> str | None:
    end = aside.start - follows_comma(aside)
    if not noun.i < end <= noun.right_edge.i + 1:
        return None
    return second_mention(noun, noun.doc[phrase(noun).start : end])


def is_only_candidate(noun: Token, aside: Doc) -> bool:
    """Return False for "the son of the mayor, who ...", where either may be meant."""
    link = noun.head
    is_nested = noun.dep_ == "pobj" and link.i > 0 and link.lower_ != "than"
    is_nested = is_nested and link.nbor(-1).pos_ in ("NOUN", "PROPN")
    is_last = noun.i == aside.start - 2 or (noun == subject_of(noun.head) and noun.pos_ == "PROPN")
    return is_last and not is_nested and not noun.conjuncts and noun.dep_ != "appos"


def detach(
    construction: Construction,
    noun: Token,
    aside: Doc,
    subject: str | None,
    *predicate: str,
    safe: bool = False,
) -> Iterator[Suggestion]:
    """Make a sentence of the aside. With no subject given, it repeats the noun."""
    doc, root = aside.doc, root_of(aside.doc)
    before = doc[: aside.start - follows_comma(aside)]
    after = doc[aside.end :] if ends_sentence(aside) else doc[aside.end + 1 :]
    if ":" in before.text:
        return
    if governs_what_follows(before.text):
        # A remark on a name is true whatever the rest supposes or denies.
        is_remark = noun.pos_ == "PROPN" and follows_comma(aside) and noun.i == aside.start - 2
        if not is_remark or construction == Construction.PARTICIPIAL or REPORT.search(before.text):
            return
        safe = False
    if length(aside) < 2 or _is_alternative(noun):
        return
    if is_quantified(noun) and noun.pos_ != "VERB":
        return
    is_inside = not ends_sentence(aside)
    if is_inside and noun != subject_of(root) and _LIST_GOES_ON.search(after.text):
        return  # The parser may have ended the aside too soon, or taken a list item for one.
    if is_inside and any(word.tag_ == "WDT" for word in after[:2]):
        return  # A second remark would lose its noun.
    if is_inside and (CONDITION.search(after.text) or is_imperative(root)):
        safe = False
    if subject is None:
        if noun.head.lower_ in ("including", "as"):
            return  # In "fees, including taxes, set by us", the aside is about the fees.
        is_next_to_noun = aside.start <= noun.right_edge.i
        subject = name_before(noun, aside) if is_next_to_noun else second_mention(noun)
        if subject is None:
            return
        leads = noun == subject_of(root) and phrase(noun).start == 0 and aside.end <= root.i
        if leads and construction != Construction.PARTICIPIAL:
            is_class = noun.tag_ == "NNS" and not children(noun, "det", "poss", "nummod")
            if (is_indefinite(noun) or is_class) and (
                has_modal(root) or NEGATION.search(after.text)
            ):
                return  # "A tenant, who pays late, must ..." is a rule with stray commas.
            safe = safe and not is_class
            sentences = (as_sentence(before.text, *predicate), as_sentence(subject, after.text))
            yield Suggestion(construction, sentences, safe)
            return
        if noun.is_lower and not children(noun, "det", "poss") and noun != subject_of(root):
            subject = demonstrative(noun)
    opens_clause = noun.i < (subject_of(root) or root).left_edge.i == after.start
    keeps_comma = is_inside and (opens_clause or after[0].dep_ == "cc")
    main = as_sentence(before.text, "," if keeps_comma else "", after.text)
    safe = safe and (not is_inside or noun == subject_of(root))
    yield Suggestion(construction, (main, as_sentence(subject, *predicate)), safe)


def _is_alternative(noun: Token) -> bool:
    joined = [noun, *noun.conjuncts]
    return any(word.lower_ == "or" for one in joined for word in children(one, "cc"))

"""Names a parsed noun a second time, where no pronoun is known for it."""

from simplify.baselines.grammar import Doc, Token, children, is_plural, length, mid_sentence, phrase
from simplify.sentences.mentions import AMOUNTS
from simplify.sentences.scope import QUANTIFIER
from simplify.sentences.wording import BRACKETS

MAX_REPEATED_WORDS = 8


def first_mention(noun: Token) -> Doc:
    """Return the noun's phrase, up to any remark that a comma sets off."""
    whole = phrase(noun)
    for remark in children(noun, "appos", "relcl", "acl", "prep", "amod", "advcl"):
        start = phrase(remark).start
        if start > noun.i and noun.doc[start - 1].text == ",":
            return noun.doc[whole.start : start - 1]
    return whole


def is_quantified(noun: Token) -> bool:
    return bool(QUANTIFIER.search(noun.doc[noun.left_edge.i : noun.i + 1].text))


def is_indefinite(noun: Token) -> bool:
    # A capital inside the sentence marks a title, as in "A Song of Ice and Fire".
    articles = (word.text if word.i else word.lower_ for word in children(noun, "det"))
    return any(article in ("a", "an", "another") for article in articles)


def second_mention(noun: Token) -> str | None:
    """Return words for what the noun has already named, or None if none are sure to fit."""
    mention = first_mention(noun)
    if noun.tag_ == "VBG" and length(mention) <= MAX_REPEATED_WORDS:
        return mid_sentence(mention)
    if noun.pos_ not in ("NOUN", "PROPN", "PRON") or is_quantified(noun):
        return None
    is_new = is_indefinite(noun) or (noun.pos_ == "NOUN" and bool(children(noun, "nummod")))
    is_joined = any(word.i < mention.end for word in children(noun, "conj"))
    name = _without_brackets(mention)
    if noun not in mention or _is_in_brackets(noun, mention) or _cuts_a_word(mention):
        return None
    if not is_new and length(mention) <= MAX_REPEATED_WORDS:
        return name
    if is_joined or noun.pos_ == "PRON" or noun.lower_ in AMOUNTS:
        return None
    if noun.pos_ == "PROPN" and not is_new:
        return name if len(name.split()) <= MAX_REPEATED_WORDS else None
    return demonstrative(noun)


def demonstrative(noun: Token) -> str:
    """Return "this parking permit" for "a new parking permit for visitors"."""
    start = min((word.left_edge.i for word in children(noun, "compound")), default=noun.i)
    while start > 1 and noun.doc[start - 1].text == "-" and not noun.doc[start - 1].whitespace_:
        start -= 2
    name = _without_brackets(noun.doc[start : noun.i + 1])
    if noun.dep_ in ("nsubj", "nsubjpass") and is_indefinite(noun):
        return f"the {name}"  # Suits both one tenant and "a tenant" in general.
    return f"these {name}" if is_plural(noun) else f"this {name}"


def _cuts_a_word(span: Doc) -> bool:
    """Return True if the parser took "cross" for a whole word in "cross-reference"."""
    before, after = span.doc[: span.start].text_with_ws, span.doc[span.end :].text
    return before.endswith(("-", "/", "–")) or (
        after.startswith(("-", "/")) and not span[-1].whitespace_
    )


def _is_in_brackets(noun: Token, mention: Doc) -> bool:
    before = noun.doc[mention.start : noun.i].text
    return before.count("(") > before.count(")")


def _without_brackets(span: Doc) -> str:
    return BRACKETS.sub("", mid_sentence(span))

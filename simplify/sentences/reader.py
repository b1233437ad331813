"""Says "you" where a sentence names its reader."""

import re
from itertools import pairwise

from corpus_text.briefs import Brief, names
from corpus_text.forms import forms
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import words
from simplify.sentences.clauses import lemma
from simplify.sentences.wording import masked

_AFTER_YOU = {"is": "are", "was": "were", "has": "have", "does": "do"}
# These may stand for the reader too.
_UNSAFE = re.compile(r"\b(?:he|she|his|him|her|its?|they|their|them|\w+self|I|my|means?)\b")
_JOINT = re.compile(r"[,;:(–—]|\b(?:and|or|but|nor|yet|then)\b")
_BEFORE_SUBJECT = (Tag.START, Tag.IF, Tag.SUBORDINATOR, Tag.THAT, Tag.WH)


def as_you(sentence: str, brief: Brief) -> str:
    """Change every mention or none, as a mixture would read as two people."""
    spelt = "|".join(map(re.escape, names(brief.reader)))
    if not spelt or _UNSAFE.search(sentence):
        return sentence
    mention = re.compile(rf"\b(the )?({spelt})(['’]s)?\b( [\w-]+)?", re.IGNORECASE)
    found = list(mention.finditer(masked(sentence)))
    said = [_as_you(sentence[: each.start()], each) for each in found]
    if not all(said) or len(found) != len(re.findall(rf"(?i)\b(?:{spelt})", sentence)):
        return sentence
    for each, text in reversed(list(zip(found, said, strict=True))):
        is_first = not any(map(str.isalpha, sentence[: each.start()]))
        text = text[0].upper() + text[1:] if is_first else text
        sentence = sentence[: each.start()] + text + sentence[each.end() :]
    return sentence


def _as_you(before: str, mention: re.Match[str]) -> str:
    """Return the mention and the word after it in the second person, or "" if that is in doubt."""
    article, name, possessive, following = mention.groups("")
    lead = word_class(words(before)[-1]) if before.rstrip()[-1:].isalpha() else Tag.START
    if name.isupper() or not (article or name.istitle()) or lead in (Tag.DETERMINER, Tag.AND):
        return ""
    if not article and lead not in (*_BEFORE_SUBJECT, Tag.PREPOSITION, Tag.TO):
        return ""  # "A new Tenant"
    word = following.strip()
    if possessive:
        return f"your{following}"
    if lead in _BEFORE_SUBJECT:
        bases = (form.lemma for form in forms(word) if form.tag == "VBZ")
        verb = word if word_class(word) == Tag.MODAL else _AFTER_YOU.get(word) or next(bases, "")
        return f"you {verb}" if verb and not _may_have_verb(mention.string[mention.end() :]) else ""
    closes = not word or word_class(word) in (Tag.PREPOSITION, Tag.TO, Tag.IF, Tag.DETERMINER)
    return f"you{following}" if closes and lead != Tag.OF else ""


def _may_have_verb(rest: str) -> bool:
    """A later verb with no subject of its own would need its agreement changed too."""
    for own in map(words, _JOINT.split(rest)[1:]):
        if own and word_class(own[0]) in (Tag.DETERMINER, Tag.SUBJECT):
            continue
        for before, word in pairwise(["and", *own]):
            is_verb = word.removesuffix("n't") in _AFTER_YOU or lemma(word, "VBZ")
            if is_verb and word_class(before) != Tag.DETERMINER:
                return True
    return False

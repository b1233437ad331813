"""Says "you" where a text names its reader."""

import re
from collections.abc import Iterator, Sequence

from corpus_text.briefs import Brief, names
from corpus_text.forms import forms
from corpus_text.word_classes import Tag, members
from corpus_text.words import word_set
from simplify.sentences.tagger import Word, tagged, verb_share
from simplify.words.edits import Edit, apply_edits, starts_sentence

_AFTER_YOU = {"is": "are", "was": "were", "has": "have", "does": "do"}
_AFTER_YOU |= {f"{old}n't": f"{new}n't" for old, new in _AFTER_YOU.items()}
# These may stand for the reader too.
_PERSON = re.compile(r"\b(?:he|she|his|him|her|himself|herself)\b", re.IGNORECASE)
_UNSAFE = re.compile(r"\b(?:its|it (?:shall|may|must|has)|\w+sel(?:f|ves)|I|my|means?)\b")
_THEY = word_set("they their them")
_SOMEONE_ELSE = word_set("other another new next previous former future prospective replacement")
_BEFORE_OBJECT = members(Tag.PREPOSITION, Tag.TO) - word_set("after before as than")


class _DoubtError(Exception):
    """A mention cannot be put in the second person for sure."""


def as_you(sentence: str, brief: Brief) -> str:
    """Change every mention or none, as a mixture would read as two people."""
    try:
        return apply_edits(sentence, _edits(sentence, brief))
    except _DoubtError:
        return sentence


def addressed(lines: Sequence[str], brief: Brief) -> list[str]:
    """Change every mention in a document, or none."""
    if not names(brief.reader) or any(map(_PERSON.search, lines)):
        return list(lines)
    try:
        return [apply_edits(line, _edits(line, brief)) for line in lines]
    except _DoubtError:
        return list(lines)


def introduced(originals: Sequence[str], lines: Sequence[str], brief: Brief) -> list[str]:
    """Say who "you" is: in the reader's definition, or else where "you" first stands for them."""
    changed = [at for at, line in enumerate(lines) if line != originals[at]]
    if not changed or any(re.search(r"(?i)[\"“]you\W?[\"”]", line) for line in lines):
        return list(lines)
    for at, line in enumerate(lines):
        if found := _definition(brief).search(line):
            you = " or “you”" if "“" in line else ' or "you"'
            return [*lines[:at], line[: found.end()] + you + line[found.end() :], *lines[at + 1 :]]
    for at in changed:
        if found := re.search(r"\b[Yy]ou\b(?!['’])", lines[at]):
            name = _mention(brief).findall(originals[at])[0][1]
            line = f"{lines[at][: found.end()]} (the {name}){lines[at][found.end() :]}"
            return [*lines[:at], line, *lines[at + 1 :]]
    return list(originals)


def _spelt(brief: Brief) -> str:
    return "|".join(map(re.escape, names(brief.reader))) or "(?!)"


def _mention(brief: Brief) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(the )?({_spelt(brief)})(['’]s|s\b|\(s\))?(?![\w-])")


def _definition(brief: Brief) -> re.Pattern[str]:
    name = rf"(?:the )?(?:{_spelt(brief)})"
    return re.compile(rf"(?i)[\"“]{name}[,.]?[\"”]|(?<=\(){name}(?=\))")


def _edits(sentence: str, brief: Brief) -> list[Edit]:
    defined = [range(*found.span()) for found in _definition(brief).finditer(sentence)]
    mentions = [
        found
        for found in _mention(brief).finditer(sentence)
        if not any(found.start(2) in span for span in defined)
    ]
    edits = [edit for mention in mentions for edit in _in_second_person(mention)]
    if edits and (_PERSON.search(sentence) or _UNSAFE.search(sentence) or _has_they(sentence)):
        raise _DoubtError
    return list(dict.fromkeys(edits))


def _has_they(sentence: str) -> bool:
    """With no plural before it, "they" is likely to be the reader."""
    own = tagged(sentence)
    first = next((at for at, word in enumerate(own) if word.text in _THEY), None)
    return first is not None and all(word.tag != "s" for word in own[:first])


def _in_second_person(mention: re.Match[str]) -> list[Edit]:
    sentence, (article, name, ending) = mention.string, mention.groups("")
    own = tagged(sentence)
    before = [word for word in own if word.end <= mention.start()]
    after = [word for word in own if word.start >= mention.end()]
    lead = before[-1] if before else Word("", ",", 0, 0)
    is_compound = after and after[0].tag in "nsp" and not (ending or _base(after[0].text))
    if lead.text in _SOMEONE_ELSE or is_compound:
        return []
    is_hidden = all(word.start != mention.start(2) for word in own)  # In brackets or a quotation
    is_general = not article and (not name.istitle() or lead.tag in "djonp")
    if is_hidden or is_general or ending in ("s", "(s)") or name.isupper():
        raise _DoubtError
    if ending:
        return [_said(sentence, *mention.span(), "your")]
    following = next((word for word in after if word.tag != "a"), Word("", ",", 0, 0))
    if following.tag in "nspwg" or (after[1:] and after[0].tag == "," and after[1].tag == "w"):
        raise _DoubtError
    if lead.text == "of":
        return [_as_owner(mention, before, following)]
    you = _said(sentence, *mention.span(), "you")
    if lead.text in _BEFORE_OBJECT:
        return [you]
    return [you, *_agreeing(sentence, after, following)]


def _said(sentence: str, start: int, end: int, text: str) -> Edit:
    is_first = sentence[start].isupper() and starts_sentence(sentence, start)
    return Edit(start, end, text[0].upper() + text[1:] if is_first else text)


def _as_owner(mention: re.Match[str], before: list[Word], following: Word) -> Edit:
    """Turn "the sole duty of the tenant" into "your sole duty"."""
    found = re.search("dj?[ns]i$", "".join(word.tag for word in before))
    if not found or before[found.start()].text != "the" or following.tag == "c":
        raise _DoubtError
    article, sentence = before[found.start()], mention.string
    owned = sentence[article.end : before[-2].end]
    return _said(sentence, article.start, mention.end(), f"your{owned}")


def _agreeing(sentence: str, after: list[Word], first: Word) -> Iterator[Edit]:
    """Change each verb of which the reader is the subject: "signs and pays"."""
    if first.tag not in "mzy":
        # In "the tenant, at no cost, has" and "the tenant or a guest has", a verb comes later.
        if _base(first.text) or (first.tag in ",c" and any(word.tag == "z" for word in after)):
            raise _DoubtError
        return
    is_open, has_rival = True, False  # Whether a verb here lacks a subject, and may have another.
    for word in after:
        base = _base(word.text)
        if is_open and base and (word.tag in "zy" or (first.tag == "z" and word.tag == "s")):
            if has_rival or (word.tag == "s" and verb_share(word.text) > 0.5):
                raise _DoubtError
            if word.tag != "s":
                yield Edit(word.start, word.end, base)
        has_rival |= word.tag in "mzvy" and not is_open
        is_open = word.tag in ",c" or (is_open and word.tag == "a")


def _base(verb: str) -> str:
    """Return the form that follows "you", if the word can follow "she" and not "you"."""
    return _AFTER_YOU.get(verb) or next((f.lemma for f in forms(verb) if f.tag == "VBZ"), "")

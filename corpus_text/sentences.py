"""Where the sentences of one paragraph end.

Rules decide the stops that everyday documents make plain, and nupunkt decides the rest. Alone, it
takes "tax.", "month." and "day." for abbreviations, and never ends a sentence at "U.S." or "p.m.".
"""

import re
from itertools import pairwise

from corpus_text.normalise import clean
from corpus_text.words import word_set

RAISED_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹˒ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
CLOSERS = "\"'”’)]»*†⁻⁽⁾" + RAISED_MARKS
_OPENERS = "\"'“‘([«¿¡*"
_INNER_STOP = re.compile(rf"[.!?…][{re.escape(CLOSERS)}]{{0,6}}(?= )")
_NUMBERING = re.compile(
    r"(?:(?:Section|Sec\.|Article|Step|Part|Chapter|Rule|Item|Table|Figure|Question|§) ?"
    r"|\d{1,3}\. )?"
    r"\(?(?:\d{1,3}[a-z]?(?:[.-]\d{1,3})*|[a-z]|[ivx]{1,5})\)?\.",
    re.IGNORECASE,
)
_EMOTICON = re.compile(r"[:;=]-?[()DP]+")


NEVER_LAST = word_set(
    """
    Mr Mrs Ms Mx Messrs Prof Hon Sgt Capt Lt Sra EE e.g i.e E.g I.e cf Cf viz vs v Natl Intl Asst
    Attn P.S
    """
)
_BEFORE_A_NUMBER = word_set(
    """
    no nos núm sec secs art ch chap pt para par p pp pg pgs vol fig figs pub cat rev reg regs rul
    proc ext tel ph apt ste rm bldg approx est max min acct ref stat jan feb mar apr jun jul aug sep
    sept oct nov dec
    """
)
_ABBREVIATIONS = _BEFORE_A_NUMBER | word_set(
    """
    etc al seq id ibid ed eds cert inc corp co ltd dept govt assn admin div attn asst mgr supt jr sr
    dr st ave blvd rd ln hwy mt mon tue tues wed thu thur thurs fri oz lb lbs ft sq yd mi mg mcg ml
    kg cm mm hr hrs mins mo mos yr yrs wk wks tsp tbsp qt gal doz ea amt pmt bal misc incl excl avg
    subd subch subsec app supp cir fed vet ann gen gov sen rep resp mfg intl natl
    """
)
# Short words that end a name, and that nupunkt knows as abbreviations.
_NAME_ENDINGS = word_set("Act Bank Book Code Day Hall Life Month Park Tax Week West York Iowa Utah")
_SENTENCE_STARTERS = word_set(
    """
    A After All Also An Any Are As At Be Because Before Both But By Call Can Check Contact Do Does
    Don't Each Enter Failure For He Her His How However I If In Is It It's Its My No Note On Once
    Only Otherwise Our Please She Since So Some Such That The Their Then There These They This Those
    To Under Unless Use We What When Where Which While Who Why With You You'll You're Your
    """
)


def split_sentences(text: str) -> list[str]:
    """Return the cleaned sentences of a paragraph. Joined by spaces, they give it back."""
    text = clean(text)
    ends = [-1]
    model_ends = None
    for stop in _INNER_STOP.finditer(text):
        is_end = _rule(text, ends[-1] + 1, stop)
        if is_end is None:
            if model_ends is None:
                model_ends = _model_ends(text)
            is_end = stop.end() in model_ends
        if is_end:
            ends.append(stop.end())
    return [text[start + 1 : end] for start, end in pairwise([*ends, len(text)])] if text else []


def ends_with_stop(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith((".", "!", "?", "…"))


def ends_with_abbreviation(text: str) -> bool:
    return text.endswith(".") and text[:-1].rpartition(" ")[2].lower() in _ABBREVIATIONS


def opens_sentence(word: str) -> bool:
    """Is this a word that has a capital only at the start of a sentence?"""
    return word.strip("\"'“‘,:").replace("’", "'") in _SENTENCE_STARTERS


def _model_ends(text: str) -> set[int]:
    import nupunkt

    return {end for _, end in nupunkt.sentence_spans(text)}


def _rule(text: str, start: int, stop: re.Match[str]) -> bool | None:
    """Say whether the sentence that began at `start` ends at this stop, or None if in doubt."""
    lead, _, token = text[max(start, stop.start() - 60) : stop.start()].rpartition(" ")
    following = text[stop.end() + 1 : stop.end() + 40].partition(" ")[0]
    word, next_word = token.rpartition("–")[2].lstrip(_OPENERS), following.lstrip(_OPENERS)
    if not next_word or next_word[0] in ".,;)]—" or _EMOTICON.fullmatch(following):
        return False
    is_closed = len(stop[0]) > 1  # A quotation mark, bracket or footnote mark follows the stop.
    if next_word[0].islower() and not _NUMBERING.fullmatch(following):
        if is_closed or word.lower() in _ABBREVIATIONS or "." in word:
            return False
        if following[0] not in "([":
            return False if _NUMBERING.fullmatch(text, start, stop.end()) else None
    if stop[0][0] != ".":
        return None
    if word in NEVER_LAST or _is_numbering(text, start, stop, lead, token):
        return False
    if word.lower() in _BEFORE_A_NUMBER and (next_word[0].isdigit() or next_word[0] in "#$§"):
        return is_closed
    if following == "No." and word.lower() in _ABBREVIATIONS:
        return False  # "Acct. No. 12"
    if opens_sentence(following) and token:
        return True
    if (next_word[0].isupper() or next_word[0].isdigit()) and _is_whole_word(word, stop):
        return True
    return None


def _is_numbering(text: str, start: int, stop: re.Match[str], lead: str, token: str) -> bool:
    """Is this the number of a clause, at the start of a sentence or after a colon?"""
    if _NUMBERING.fullmatch(text, start, stop.end()):
        return True
    return lead.endswith((":", ";")) and token in ("1", "2", "3", "a", "b", "c")


def _is_whole_word(word: str, stop: re.Match[str]) -> bool:
    """Is the word before the stop surely no abbreviation? A short one with a capital may be."""
    if word.lower() in _ABBREVIATIONS:
        return False
    if stop[0][-1] in RAISED_MARKS or word.endswith((".gov", ".com", ".org")):
        return True
    last = word.rpartition("-")[2].rstrip(CLOSERS)
    if not last.isalpha() or len(last) == 1:
        return False
    return not last.istitle() or len(last) > 5 or last in _NAME_ENDINGS

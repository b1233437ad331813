"""What a line's own words say about its kind."""

import re
from itertools import dropwhile

from corpus_text.lines import Kind
from corpus_text.sentences import ends_with_stop
from corpus_text.words import STOP_WORDS, word_set, words

EMPTY_BOX, TICKED_BOX = "☐", "☒"
BLANK = "____"
TICKED_BOXES = TICKED_BOX + "☑"
TICKS = "✓✔✕✖✗✘×●■"  # What a form may have in a box that is chosen.
BOXES = EMPTY_BOX + "□❏❑❒" + TICKED_BOXES
# Word processors write their bullets in the private use area.
BULLETS = "•◦▪▫■●○◆◇♦❖‣⁃∙·➢➤►▶▸\uf0b7\uf0a7\uf0a8\uf0d8\uf076\uf06e\uf06f\uf071\uf0fc" + BOXES
BULLET = re.compile(rf"[{BULLETS}] ?|[-–—*+] (?![\d$])|[-*] (?=[\d$]\S* \w)")
ENUMERATOR = re.compile(
    r"(?![A-Z]\. [A-Z]\.)"  # Initials, as in "U. S. law"
    r"(?:\((?:\d{1,2}|[A-Za-z]|[ivx]{1,5})\)|(?:\d{1,3}|[A-Za-z]|[ivx]{1,5}|[IVX]{1,5})[.)]"
    r"|\d{1,2}(?:\.\d{1,2})+\.?(?= [A-Z]))(?= |$)"
)
MAX_HEADING_WORDS = 14

_VERBS_AND_SUBJECTS = word_set(
    """
    am is are was were has have had do does did must shall should will would can cannot could might
    don't doesn't can't won't isn't you you're you'll we i they he she it please
    """
)
_IMPERATIVES = word_set(
    """
    add allow always answer apply ask attach avoid be bring call check choose complete contact enter
    fill find get give go include keep leave list mail make multiply never pay print read remove
    return review see send sign stop submit subtract take tell turn use visit wait write
    """
)
# "Phone:", "Sincerely,", "Springfield, IL 62701" and "March 3, 2027".
_LETTERHEAD = re.compile(r":|,$|, (?:[A-Z]{2} )?\d[\d-]{3,9}$")
# Here "I" is a number, not a pronoun.
_FIRST_PART = re.compile(
    r"(?i:annex|appendix|article|chapter|exhibit|part|schedule|section|title) I\b"
)
_LETTER = re.compile(r"[^\W\d_]")


def is_marked(text: str) -> bool:
    """Does the text begin with a bullet, or a number or letter as in a list?"""
    return bool(BULLET.match(text) or ENUMERATOR.match(text))


def without_marker(text: str) -> str:
    marker = BULLET.match(text) or ENUMERATOR.match(text)
    return text[marker.end() :].lstrip() if marker else text


def has_letters(text: str) -> bool:
    return bool(_LETTER.search(text))


def has_verb(text: str) -> bool:
    """Look for the commonest signs of a clause: a subject pronoun, an auxiliary or a command."""
    found = list(dropwhile(str.isdigit, words(_FIRST_PART.sub("", without_marker(text)))))
    is_command = len(found) > 2 and found[0] in _IMPERATIVES
    return is_command or not _VERBS_AND_SUBJECTS.isdisjoint(found)


def is_title_case(text: str) -> bool:
    """Does every word that matters begin with a capital?"""
    return not any(word[0].islower() and word not in STOP_WORDS for word in text.split())


def guess_kind(text: str) -> Kind:
    """Classify a line with no layout to go by. In doubt, it is a sentence."""
    if text.endswith(".") and text[:2].isalpha() and text[:1] not in "ivxIVX":
        return Kind.SENTENCE  # The usual case, which no marker begins like.
    if not has_letters(text):
        return Kind.LABEL
    if BULLET.match(text):
        return Kind.LIST_ITEM
    if not ends_with_stop(text):
        if " | " in text:
            return Kind.TABLE_ROW
        if "___" in text and not has_verb(text):
            return Kind.LABEL
        if is_heading(text):
            return Kind.LABEL if _LETTERHEAD.search(text) else Kind.HEADING
    return Kind.LIST_ITEM if ENUMERATOR.match(text) else Kind.SENTENCE


def is_heading(text: str) -> bool:
    body = without_marker(text)
    return (
        has_letters(body)
        and body.count(" ") < MAX_HEADING_WORDS
        and not body[:1].islower()
        and is_title_case(body)
        and not has_verb(body)
    )

"""Every format is read into blocks, and every block becomes lines in the same way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corpus_text.account import Note
from corpus_text.kinds import (
    BLANK,
    BOXES,
    BULLET,
    MAX_HEADING_WORDS,
    TICKED_BOXES,
    guess_kind,
    has_letters,
    has_verb,
    is_heading,
    is_title_case,
    without_marker,
)
from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.normalise import clean
from corpus_text.sentences import (
    ends_with_abbreviation,
    ends_with_stop,
    opens_sentence,
    split_sentences,
)
from corpus_text.words import words

MAX_RUN_IN_WORDS = 7
MAX_ADDRESS_LINES, MAX_ADDRESS_CHARACTERS = 4, 80
CELL_SEPARATOR = " | "
LEADER = re.compile(r"(?:[.·…] ?){5,}")
_LONG_BLANK = re.compile("_{5,}")
_DASHED_CAPTION = re.compile(r"([^.—]{3,90}\.) ?— ?(?=\S)")  # "Late fees.—If", as in statutes.
_BOX = re.compile(f"[{BOXES}]")
_CLOSING = re.compile(
    r"(?:(?:very )?(?:yours )?(?:sincerely|faithfully|truly|respectfully|cordially)"
    r"(?: yours| submitted)?|(?:\w+ )?(?:regards|wishes)|thank you(?=,)|thanks(?=,)),?",
    re.IGNORECASE,
)
# The last line of an address in the United States, Britain or Canada.
_POSTAL_LINE = re.compile(r"(?:[A-Za-z],? \d{5}(?:-\d{4})?|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d])$")
_CONTENT = re.compile(r"[^\W_]")


class Block(NamedTuple):
    """A paragraph, heading, list item or table row. SENTENCE leaves the kind to its words."""

    text: str
    kind: Kind = Kind.SENTENCE


class Extract(NamedTuple):
    """What a format's reader found."""

    blocks: list[Block]
    titles: Sequence[str] = ()  # What the document may be called, likeliest first.
    notes: Sequence[Note] = ()


def row_blocks(cells: Iterable[str]) -> list[Block]:
    """Return a table row as one block, or cell by cell if it holds sentences to simplify.

    An empty cell before a filled one keeps its place, so that no value slips into another column.
    """
    texts = [cell for cell in map(clean, cells) if cell != "$"]
    filled = [cell for cell in texts if cell]
    if len(filled) > 1 and not any(map(_is_prose, filled)):
        return [Block(CELL_SEPARATOR.join(texts).rstrip(CELL_SEPARATOR), Kind.TABLE_ROW)]
    return [Block(cell, fragment_kind(cell)) for cell in filled]


def fragment_kind(text: str) -> Kind:
    """Classify text that stands alone in a form or table, where most of it is captions."""
    length = text.count(" ") + 1
    is_clipped = length <= 3 and ends_with_abbreviation(text) and text != "No."  # "Apt. no."
    if (ends_with_stop(text) and not is_clipped) or BULLET.match(text) or _is_prose(text):
        return Kind.SENTENCE
    is_clause = length > 2 and (has_verb(text) or text.endswith((";", " or", " and")))
    return Kind.SENTENCE if is_clause or (length > 4 and text.endswith(":")) else Kind.LABEL


def emphasised_kind(text: str) -> Kind:
    """Classify a block in bold or large type: a heading, unless it is a warning in sentences."""
    is_statement = ends_with_stop(text) and not text.endswith("?") and not _is_caption(text)
    if is_statement or text.count(" ") >= 2 * MAX_HEADING_WORDS or BULLET.match(text):
        return Kind.SENTENCE
    if text.endswith(":") and has_verb(text):
        return Kind.SENTENCE
    return Kind.HEADING if has_letters(text) and len(text) > 1 else Kind.LABEL


def is_run_in_heading(bold: str, rest: str) -> bool:
    """Are the bold words that open a paragraph its caption, as in "Late fees. If you pay late"?"""
    caption, first_word = without_marker(bold), rest.partition(" ")[0]
    if not (caption and first_word) or BULLET.match(bold) or has_verb(bold):
        return False
    if bold.count(" ") >= MAX_RUN_IN_WORDS:
        return False
    if bold.endswith("."):
        return split_sentences(f"{bold} {rest}")[0] == bold
    # With no stop, only a word that must begin a sentence shows where the caption ends.
    starts_afresh = len(first_word) > 1 and opens_sentence(first_word) and not is_title_case(rest)
    return starts_afresh and bold[-1].isalpha() and is_heading(bold)


def to_lines(blocks: Iterable[Block]) -> Iterator[TextLine]:
    blocks = list(blocks)
    has_ticks = any(tick in block.text for block in blocks for tick in TICKED_BOXES)
    opposed = _opposed_choices(blocks)
    paragraph = 0
    for index, block in enumerate(_with_letter_parts_as_labels(blocks)):
        lines = _split(block, has_ticks or index in opposed)
        paragraph += bool(lines)
        for text, kind in lines:
            yield TextLine(text, kind, paragraph)


def _opposed_choices(blocks: list[Block]) -> set[int]:
    """Find boxes such as "I agree" and "I do not agree", which are no list of terms."""
    boxed = [(i, words(block.text)[:8]) for i, block in enumerate(blocks) if _BOX.match(block.text)]
    return {
        index
        for (first, one), (second, other) in pairwise(boxed)
        if one[:1] == other[:1] and ("not" in one) != ("not" in other) and second - first < 3
        for index in (first, second)
    }


def _with_letter_parts_as_labels(blocks: list[Block]) -> list[Block]:
    """Keep the names in a letter's address and signature from being taken for headings."""
    for index, block in enumerate(blocks):
        if len(block.text) > MAX_ADDRESS_CHARACTERS:
            continue
        is_signature = bool(_CLOSING.fullmatch(block.text.strip()))
        if is_signature:
            near = range(index + 1, min(len(blocks), index + 1 + MAX_ADDRESS_LINES))
        elif _POSTAL_LINE.search(block.text):
            near = range(index, max(-1, index - 1 - MAX_ADDRESS_LINES), -1)
        else:
            continue
        for other in near:
            text, kind = clean(blocks[other].text), blocks[other].kind
            is_title = kind == Kind.HEADING or (text.isupper() and not block.text.isupper())
            is_name = is_heading(text) and kind != Kind.TABLE_ROW and not BULLET.match(text)
            if not is_name or (is_title and not (is_signature and other == index + 1)):
                break
            blocks[other] = Block(text, Kind.LABEL)
    return blocks


def _is_prose(text: str) -> bool:
    length = text.count(" ") + 1
    if ends_with_stop(text) and length > 3:
        return length > 5 or has_verb(text)
    return length > 8 and (has_verb(text) or (length > 11 and not is_title_case(text)))


def _is_caption(text: str) -> bool:
    return without_marker(text).count(" ") < 4 and not has_verb(text)


def _split(block: Block, has_ticks: bool) -> list[tuple[str, Kind]]:
    text, kind = clean(block.text), block.kind
    if "_____" in text:
        text = _LONG_BLANK.sub(BLANK, text)
    if "..." in text or ". . ." in text or "……" in text:
        text = clean(LEADER.sub(" ", text))
    if bullet := BULLET.match(text):
        # Without its box, a choice that was not taken would read as a term of the document.
        is_choice = text[0] in BOXES and (has_ticks or _BOX.search(text, 1))
        text = text if is_choice else text[bullet.end() :]
        kind = Kind.LIST_ITEM if kind == Kind.SENTENCE else kind
    if not _CONTENT.search(text):
        return []
    if kind not in PROSE_KINDS:
        return [(text, kind)]
    if (caption := _DASHED_CAPTION.match(text)) and not has_verb(caption[1]):
        return [(caption[1], Kind.HEADING), *_split_prose(text[caption.end() :], Kind.SENTENCE)]
    return _split_prose(text, kind, is_bulleted=bool(bullet))


def _split_prose(text: str, kind: Kind, *, is_bulleted: bool = False) -> list[tuple[str, Kind]]:
    first, *rest = split_sentences(text)
    if not is_bulleted and _is_clause_title(first, is_alone=not rest):
        kind = Kind.HEADING
    elif kind == Kind.SENTENCE:
        kind = guess_kind(first)
    if kind == Kind.SENTENCE and first.count(" ") < 3:
        kind = fragment_kind(first)
    return [(first, kind)] + [
        (sentence, Kind.SENTENCE if has_letters(sentence) else Kind.LABEL) for sentence in rest
    ]


def _is_clause_title(sentence: str, *, is_alone: bool) -> bool:
    """Recognise the likes of "4. Security Deposit." at the start of a clause."""
    if not sentence.endswith(".") or (is_alone and not sentence[0].isdigit()):
        return False
    return " " in sentence and is_heading(sentence[:-1])

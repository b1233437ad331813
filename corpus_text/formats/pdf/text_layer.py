"""The words of a page's text layer, with their places and type, from PDFium."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, groupby, pairwise, repeat
from operator import ne
from typing import Any, NamedTuple, TypeVar

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_text.account import Doubt
from corpus_text.formats.pdf import bulk
from corpus_text.formats.pdf.bulk import Address
from corpus_text.formats.pdf.drawing import Colour, Handle
from corpus_text.formats.pdf.frame import Frame, Rect, around
from corpus_text.formats.pdf.layout import Word
from corpus_text.kinds import BOXES, BULLETS, TICKS
from corpus_text.letters import UNKNOWN, in_symbols, lowered, raised, symbol_font, with_ligatures

# PDFium marks a hyphen at the end of a line with U+FFFE or U+0002, and drops the line break.
_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200a\u202f\u3000\x02]+\x02?")
_NO_LETTER = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_IN_A_WORD = re.compile(r"[^\w.,;:’'\"“”()/&@–—\x02-]|_")
_PLAIN = re.compile(r"(?!(.)\1(.)\2)[(“]?[A-Za-z’-]+[.,;:?”)]*")  # And not each letter twice.
_UNKNOWN_LEADER = re.compile(f"{UNKNOWN}{{8,}}")
_ACCENTS = dict(zip("´ˆ˜¨¸˚ˇ", "\u0301\u0302\u0303\u0308\u0327\u030a\u030c", strict=True))
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_BOLD_FONT = re.compile(r"bold|black|heavy|demi|-bd|cmbx|-medi$", re.IGNORECASE)
_ICON_FONT = re.compile(r"dingbat|awesome|icon", re.IGNORECASE)
# LibreOffice draws Symbol and Wingdings with this font, but gives the codes that were typed. It has
# no Latin letters, so one of those is Greek. Of the other codes, only the boxes are beyond doubt.
_STAND_IN = "OpenSymbol"
_STOOD_IN_FOR = {"Symbol": re.compile("[A-Za-z]"), "Wingdings": re.compile("[\uf0a8\uf0fd\uf0fe]")}
MAX_SKEW_DEGREES = 13

Key = TypeVar("Key")


class Style(NamedTuple):
    size: float
    bold: bool
    symbols: str  # The family, if the font draws symbols.
    degrees: int  # Anticlockwise.
    is_named: bool  # The font says which letters it draws.
    colour: Colour
    mode: int  # Filled, outlined or not painted.
    clip: Rect | None
    stated_size: float  # Before any scaling.
    font: Address


Piece = tuple[int, str, int]  # The index of its first letter, its text, and that of its word's.


class TextLayer:
    """Asks about the first and last letter of a plain word only, because each call is slow."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, frame: Frame) -> None:
        self._open = text_page  # PDFium frees it once nothing refers to it.
        self._page = text_page.raw
        self._pages = bulk.repeated(text_page.raw)
        self.frames = {0: frame}
        self.styles: dict[Address, Style] = {}  # By the object that draws the text.
        self.kinds: dict[tuple[Any, ...], Style] = {}  # Each style once.
        self.has_pieces = False
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
        text, count = text_page.get_text_range(), text_page.count_chars()
        if len(text) != count:  # The text leaves out characters that the indices count.
            codes = (pdfium.FPDFText_GetUnicode(self._page, index) for index in range(count))
            text = "".join(chr(code) if code < 0x110000 else UNKNOWN for code in codes)
        self._text = _NO_LETTER.sub(self._hyphen_or_unknown, text)

    def words(self, order: dict[Address, int]) -> dict[int, list[Word]]:
        """Return the words by their direction. One that changes its type comes in pieces."""
        pieces = [(token.start(), token[0], token.start()) for token in _TOKEN.finditer(self._text)]
        firsts = [first for first, _, _ in pieces]
        lasts = [first + len(text) - 1 for first, text, _ in pieces]
        owners, last_owners = (list(map(bulk.owner_of, self._pages, at)) for at in (firsts, lasts))
        mixed = list(compress(range(len(pieces)), map(ne, owners, last_owners)))
        self._add_styles(dict(zip(owners, firsts, strict=True)))
        ends = [last_owners[index] for index in mixed]
        colours = zip(*bulk.columns(bulk.fill_colour, [ends], len(ends), "I I I I"), strict=True)
        sizes = map(bulk.font_size, self._pages, [lasts[index] for index in mixed])
        modes, fonts = map(bulk.render_mode, ends), map(bulk.font_of, ends)
        looks = zip(mixed, colours, sizes, modes, fonts, strict=True)
        for index, colour, size, mode, font in reversed(list(looks)):
            first, text, _ = pieces[index]
            style = self.styles[owners[index]]
            is_alike = (colour, size, mode) == (style.colour, style.stated_size, style.mode)
            if not (is_alike and font == style.font and _PLAIN.fullmatch(text)) or text.isupper():
                starts, owners[index : index + 1] = self._by_owner(first, len(text))
                bounds = pairwise([*starts, first + len(text)])
                pieces[index : index + 1] = [(a, self._text[a:b], first) for a, b in bounds]
                self.has_pieces = True
        if self.has_pieces:
            both = zip(owners, pieces, strict=True)
            self._add_styles({owner: piece[0] for owner, piece in both if owner not in self.styles})
        words = self._placed(pieces, owners)
        found = defaultdict(list)
        for word in words:
            found[self.styles[word.owner].degrees].append(word)
        for degrees in found.keys() - {self.frames[0].rotation}:
            found[degrees] = self._regrouped(found[degrees], order)
        return found

    def cut(self, word: Word, keys: Sequence[Key]) -> Iterator[tuple[Key, Word]]:
        """Cut a word wherever the key of its letters changes."""
        start = word.first
        for key, group in groupby(keys):
            end = start + len(list(group))
            if end - start == len(keys):
                yield key, word
            else:
                self.has_pieces = True
                yield (
                    key,
                    self._placed([(start, self._text[start:end], word.token)], [word.owner])[0],
                )
            start = end

    def owners(self, words: list[Word]) -> set[Address]:
        letters = (i for word in words for i in range(word.first, word.first + len(word.text)))
        return set(map(bulk.owner_of, self._pages, letters)) - {0}

    def letter_rects(self, word: Word) -> Iterator[Rect]:
        sides = [ctypes.c_double() for _ in range(4)]
        for index in range(word.first, word.first + len(word.text)):
            pdfium.FPDFText_GetCharBox(self._page, index, *sides)
            left, right, bottom, top = (side.value for side in sides)
            yield left, bottom, right, top

    def spelt(self, words: list[Word]) -> list[Word]:
        """Join the pieces of each word, and mend what its letters need."""
        if self.has_pieces:
            starts = [
                index
                for index, (before, word) in enumerate(pairwise(words), 1)
                # PDFium runs a column of single letters or digits together.
                if word.token != before.token
                or abs(word.baseline - before.baseline) >= min(word.size, before.size)
            ]
            bounds = pairwise([0, *starts, len(words)])
            words = [words[a] if b - a == 1 else _joined(words[a:b]) for a, b in bounds if a < b]
        return [word if word.text.isascii() else self._mended(word) for word in words]

    def _hyphen_or_unknown(self, found: re.Match[str]) -> str:
        return "\x02" if pdfium.FPDFText_IsHyphen(self._page, found.start()) == 1 else UNKNOWN

    def _regrouped(self, words: list[Word], order: dict[Address, int]) -> list[Word]:
        """Put turned letters in the order of painting. PDFium sorts them as if upright."""
        indices = [i for word in words for i in range(word.first, word.first + len(word.text))]
        owners = list(map(bulk.owner_of, self._pages, indices))
        self._add_styles(dict(zip(owners, indices, strict=True)))
        letters = self._placed([(index, self._text[index], index) for index in indices], owners)
        letters.sort(key=lambda letter: (order.get(letter.owner, 0), letter.first))
        for index in range(1, len(letters)):
            before, letter = letters[index - 1], letters[index]
            is_spaced = letter.owner == before.owner and letter.first > before.first + 1
            if not is_spaced and -letter.size < letter.left - before.right < 0.15 * letter.size:
                letters[index] = letter._replace(token=before.token)
        self.has_pieces = True
        return letters

    def _by_owner(self, first: int, length: int) -> tuple[list[int], list[Address]]:
        owners = list(map(bulk.owner_of, self._pages, range(first, first + length)))
        starts = [0, *compress(range(1, length), map(ne, owners, owners[1:]))]
        return [first + start for start in starts], [owners[start] for start in starts]

    def _placed(self, pieces: list[Piece], owners: list[Address]) -> list[Word]:
        lasts = [first + len(text) - 1 for first, text, _ in pieces]
        firsts = [first for first, _, _ in pieces]
        origins = bulk.columns(bulk.origin_of, [self._pages, firsts], len(pieces), "d d")
        boxes = bulk.columns(bulk.loose_box, [self._pages, lasts], len(pieces), "ffff")
        edge, _, _, top = self.frames[0].page
        words, make = [], tuple.__new__  # Three times as fast as `Word(...)`.
        for (first, text, token), owner, x, y, left, high, right, low in zip(
            pieces, owners, *origins, *boxes, strict=True
        ):
            size, bold, symbols, degrees, is_named, _, _, _, _, _ = self.styles[owner]
            if degrees:
                x, y = self.frames[degrees].point(x, y)
                right = self.frames[degrees].box((left, low, right, high)).right
            else:
                x, y, right = x - edge, top - y, right - edge
            if symbols:
                text = _in_symbols(text, symbols)
            elif not (is_named and text.isascii() and text.isalpha()):
                text = self._checked(text, first, is_named)
            right = right if right > x else x
            words.append(
                make(Word, (text, x, right, y, size, bold, False, None, owner, first, token))
            )
        return words

    def _checked(self, text: str, first: int, is_named: bool) -> str:
        """Where a font names no letter, PDFium gives its code as if it were one."""
        if not is_named or _IN_A_WORD.search(text) or not text.isascii():
            text = "".join(
                UNKNOWN if pdfium.FPDFText_HasUnicodeMapError(self._page, index) == 1 else letter
                for index, letter in enumerate(text, first)
            )
        return text.replace("\x02", "-")

    def _mended(self, word: Word) -> Word:
        text = word.text
        if _UNKNOWN_LEADER.search(text) and (word.right - word.left) / len(text) < 0.4 * word.size:
            return word._replace(text=_UNKNOWN_LEADER.sub("." * 8, text))  # No letters are so thin.
        if text == UNKNOWN and word.right - word.left < 0.01:
            return word._replace(text="\u200b")
        if len(text) > 1 and UNKNOWN in (unnamed := _PRIVATE.sub(UNKNOWN, text)):
            if (spelt := with_ligatures(unnamed)) != unnamed:
                return word._replace(text=spelt, doubt=Doubt.GUESSED)
        elif _ACCENT.search(text) and self._text.startswith(text, word.first):
            return word._replace(text=self._with_accents(word))
        elif "’" in text[:-2] and word.owner and not self.styles[word.owner].degrees:
            return word._replace(text=self._with_lost_space(word))
        return word

    def _with_accents(self, word: Word) -> str:
        """Put each accent that is painted apart, before or after its letter, on that letter."""
        letters, rects = list(word.text), list(self.letter_rects(word))
        for accent in _ACCENT.finditer(word.text):
            at = accent.start()
            middle = (rects[at][0] + rects[at][2]) / 2
            for near in (at - 1, at + 1):
                if 0 <= near < len(letters) and rects[near][0] < middle < rects[near][2]:
                    letters[near] += _ACCENTS[accent[0]]
                    letters[at] = ""
                    break
        return unicodedata.normalize("NFC", "".join(letters))

    def _with_lost_space(self, word: Word) -> str:
        """Kerning can narrow the space in "the tenants’ share" until PDFium misses it."""
        before, mark, after = word.text.partition("’")
        index = word.first + len(before)
        pdfium.FPDFText_GetLooseCharBox(self._page, index, self._box)
        pdfium.FPDFText_GetCharOrigin(self._page, index + 1, self._x, self._y)
        is_apart = self._x.value - self._box.right > 0.12 * word.size
        return f"{before}{mark} {after}" if is_apart and self._text[index] == mark else word.text

    def _add_styles(self, letters: dict[Address, int]) -> None:
        """Learn the style of each of these objects, from one of its letters."""
        objects, indices, count = list(letters), list(letters.values()), len(letters)
        clips = list(map(bulk.clip_of, objects))
        innermost = [paths - 1 for paths in map(bulk.count_clips, clips)]
        is_clipped = max(innermost, default=-1) >= 0
        found = zip(
            map(bulk.font_of, objects),
            map(bulk.font_size, self._pages, indices),
            map(bulk.is_unnamed, self._pages, indices),
            map(bulk.render_mode, objects),
            # Objects share their clipping paths, so the address of a point tells those apart.
            map(bulk.clip_segment, clips, innermost, repeat(0)) if is_clipped else [0] * count,
            *bulk.columns(bulk.matrix_of, [self._pages, indices], count, "ffffff")[:4],
            *bulk.columns(bulk.fill_colour, [objects], count, "I I I I"),
            strict=True,
        )
        for owner, index, clip, key in zip(objects, indices, clips, found, strict=True):
            if key not in self.kinds:
                self.kinds[key] = self._style(index, clip, key)
            self.styles[owner] = self.kinds[key]

    def _style(self, index: int, clip: Address, key: tuple[Any, ...]) -> Style:
        font, size, is_unnamed, mode, is_clipped, a, b, c, d, *colour = key
        degrees = round(math.degrees(math.atan2(b * size, a * size)))
        if abs(degrees - (square := 90 * round(degrees / 90))) <= MAX_SKEW_DEGREES:
            degrees = square
        degrees %= 360
        if degrees not in self.frames:
            self.frames[degrees] = self.frames[0].turned(degrees)
        shown = round(abs(size) * math.hypot(c, d), 1)
        window = _window(ctypes.cast(clip, pdfium.FPDF_CLIPPATH)) if is_clipped else None
        (bold, symbols), is_named = self._font(index), is_unnamed != 1
        return Style(
            shown, bold, symbols, degrees, is_named, tuple(colour), mode, window, size, font
        )

    def _font(self, index: int) -> tuple[bool, str]:
        stored: Any = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._page, index, stored, len(stored), None)
        name = stored.value.decode("latin-1")
        other = _STAND_IN if _STAND_IN in name else "icons" * bool(_ICON_FONT.search(name))
        return bool(_BOLD_FONT.search(name)), symbol_font(name) or other


def _window(clip: Handle) -> Rect:
    """Return the part of the page that all the paths of a clip leave open."""
    x, y = ctypes.c_float(), ctypes.c_float()
    paths = []
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        points = []
        for index in range(max(1, pdfium.FPDFClipPath_CountPathSegments(clip, path))):
            segment = pdfium.FPDFClipPath_GetPathSegment(clip, path, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            points.append((x.value, y.value, x.value, y.value))
        paths.append(around(points))
    lefts, bottoms, rights, tops = zip(*paths, strict=True)
    return max(lefts), max(bottoms), min(rights), min(tops)


def _in_symbols(text: str, family: str) -> str:
    """PDFium has named most letters of the Symbol font. Other fonts draw boxes or bullets."""
    if family == _STAND_IN:
        for meant, codes in _STOOD_IN_FOR.items():
            text = text.translate({ord(c): in_symbols(c, meant) for c in codes.findall(text)})
        return text
    if family == "Symbol":
        return _PRIVATE.sub(lambda found: in_symbols(found[0], family), text)
    drawn = text if family == "icons" else in_symbols(text, family)
    return "".join(letter if letter in BOXES + TICKS else "•" for letter in drawn)


def _joined(pieces: list[Word]) -> Word:
    first, last = pieces[0], pieces[-1]
    if first.text not in BULLETS and len({(piece.size, piece.baseline) for piece in pieces}) == 1:
        return Word("".join([piece.text for piece in pieces]), first.left, last.right, *first[3:])
    base = max(pieces, key=lambda piece: (piece.size, piece.baseline))

    def shift(piece: Word) -> int:
        rise = (base.baseline - piece.baseline) / base.size if base.size else 0
        is_small = piece.size < 0.9 * base.size
        return 1 if rise > (0.15 if is_small else 0.25) else -1 if is_small and rise < -0.05 else 0

    parts = []
    for side, group in groupby(pieces, key=shift):
        text = "".join(piece.text for piece in group)
        is_bullet = text[0] in BULLETS
        parts.append(text if is_bullet or not side else raised(text) if side > 0 else lowered(text))
    text = "".join(parts).strip()
    if text[0] in BULLETS and len(text) > 1 and len(pieces[0].text) == 1:
        text, base = f"{text[0]} {text[1:]}", pieces[-1]
    return base._replace(
        text=text, left=pieces[0].left, right=pieces[-1].right, first=pieces[0].first
    )

"""Pictures of text, read by Tesseract."""

import csv
import os
import shutil
import subprocess
import time
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from corpus_text import limits
from corpus_text.account import Doubt, Note, Omission, Reason, count_letters
from corpus_text.blocks import Block, Extract
from corpus_text.wrapping import Joiner

MAX_PIXELS_A_SIDE = 5_000
MIN_CONFIDENCE = 70
MIN_PASSAGE_WORDS = 4  # Fewer is a logo.
MIN_UNCLEAR_WORDS = 20  # Fewer marks that Tesseract is unsure of are a drawing or a signature.
MIN_PIXELS = (120, 12)
INK_CONTRAST = 60  # Of 255.
MIN_PAPER_SHARE = 0.6
MIN_STROKES = 30  # Edges of ink across one row of pixels. A few words have that many.
_FORMATS = ["PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP"]


class Recognised(NamedTuple):
    line: tuple[str, ...]
    left: float
    top: float
    width: float
    height: float
    confidence: float
    text: str


class Scan(NamedTuple):
    words: list[Recognised]
    turns: int = 0  # The quarter turns clockwise that set the picture upright.
    unread: str = ""  # Why, if it seems to hold text that could not be read.

    @property
    def is_passage(self) -> bool:
        """Are there enough words? A few, with some in doubt, are a logo that has been misread."""
        sure = sum(word.confidence >= MIN_CONFIDENCE for word in self.words)
        return sure >= MIN_UNCLEAR_WORDS or sure >= max(MIN_PASSAGE_WORDS, 0.8 * len(self.words))


def has_tesseract() -> bool:
    return shutil.which("tesseract") is not None


def looks_printed(picture: Image.Image) -> bool:
    """Tell small marks on a plain ground from a photograph, far faster than Tesseract would."""
    counts = picture.histogram()
    paper = max(range(256), key=counts.__getitem__)
    if sum(counts[max(0, paper - 40) : paper + 41]) < MIN_PAPER_SHARE * sum(counts):
        return False
    ink = picture.point([255 * (abs(grey - paper) > INK_CONTRAST) for grey in range(256)])
    for view in (ink, ink.transpose(Image.Transpose.TRANSPOSE)):
        edges = ImageChops.difference(view, ImageChops.offset(view, 1, 0))
        by_row = edges.convert("F").resize((1, view.height), Image.Resampling.BOX)
        if by_row.getextrema()[1] * view.width >= 255 * MIN_STROKES:  # type: ignore[operator]
            return True
    return False


def scan(picture: Image.Image, dots_per_inch: int, first_turns: int = 0) -> Scan:
    """Read a grey picture, whichever way up it is."""
    if not has_tesseract():
        return Scan([], unread="a picture of text, which needs the OCR program Tesseract")
    most = 0
    for turns in [(first_turns + more) % 4 for more in (0, 1, 3, 2)]:
        try:
            found = _recognise(picture.rotate(-90 * turns, expand=True), dots_per_inch)
        except subprocess.SubprocessError:
            return Scan([], unread="a picture that Tesseract failed to read")
        # Tesseract reads some turned text as it lies, and then gives the words tall boxes.
        is_level = sum(word.width - word.height for word in found) > 0
        is_enough = len(found) >= MIN_PASSAGE_WORDS or most < MIN_PASSAGE_WORDS
        if is_level and is_enough and median(word.confidence for word in found) >= MIN_CONFIDENCE:
            return Scan(found, turns)
        most = max(most, len(found))
        if most < MIN_PASSAGE_WORDS:
            break
    is_unclear = most >= MIN_UNCLEAR_WORDS
    return Scan([], unread="a picture of text that is too unclear to read" * is_unclear)


def read_picture(in_base64: str, caption: str, deadline: float) -> Extract:
    """Return the passage that a picture in a document shows, or a note of what it is."""
    try:
        picture = _opened(b64decode(in_base64))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        found = Scan([], unread=f"a picture of a kind that cannot be opened {caption}".strip())
    else:
        is_large = max(picture.size) >= MIN_PIXELS[0] and min(picture.size) >= MIN_PIXELS[1]
        if not (is_large and looks_printed(picture)):
            found = Scan([])
        elif time.monotonic() > deadline:
            found = Scan([], unread="a picture of text, in a file with too many to read")
        else:
            found = scan(picture, 200)
    if found.is_passage:
        blocks = list(_paragraphs(found.words))
        return Extract(blocks, notes=[Note(0, Doubt.SCANNED, _length(blocks))])
    text = found.unread or " ".join(word.text for word in found.words) or caption
    reason = Reason.UNREAD if found.unread else Reason.PICTURE
    return Extract([], notes=[Note(0, Omission(reason, text))])


def _length(blocks: list[Block]) -> int:
    return sum(count_letters(block.text) for block in blocks)


def _opened(content: bytes) -> Image.Image:
    with Image.open(BytesIO(content), formats=_FORMATS) as file:
        file.thumbnail((MAX_PIXELS_A_SIDE, MAX_PIXELS_A_SIDE))
        picture = ImageOps.exif_transpose(file).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")


def _paragraphs(words: list[Recognised]) -> Iterator[Block]:
    for _, paragraph in groupby(words, key=lambda word: word.line[:2]):
        lines = [
            " ".join(word.text for word in line)
            for _, line in groupby(paragraph, key=lambda word: word.line)
        ]
        yield Block(Joiner(lines).join(lines))


def _recognise(picture: Image.Image, dots_per_inch: int) -> list[Recognised]:
    result = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", str(dots_per_inch), "tsv"],
        input=b"P5 %d %d 255\n" % picture.size + picture.tobytes(),
        capture_output=True,
        check=True,
        timeout=limits.MAX_PAGE_SECONDS / 2,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads cost more than they gain.
    )
    table = result.stdout.decode().split("\n")
    return [
        Recognised(
            (row["block_num"], row["par_num"], row["line_num"]),
            float(row["left"]),
            float(row["top"]),
            float(row["width"]),
            float(row["height"]),
            float(row["conf"]),
            text,
        )
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if (text := row["text"].strip())
    ]

"""From one page of a file to its spans, for each direction that its text runs in."""

from collections import defaultdict
from typing import NamedTuple

import pypdfium2

from corpus_text.account import Reason
from corpus_text.errors import InputError
from corpus_text.formats import ocr
from corpus_text.formats.pdf import pictures
from corpus_text.formats.pdf.annotations import Annotations, read_annotations
from corpus_text.formats.pdf.corrections import without_doubles, without_struck
from corpus_text.formats.pdf.drawing import Drawing, Handle
from corpus_text.formats.pdf.drop_caps import with_drop_caps_joined
from corpus_text.formats.pdf.frame import Frame, Rect, overlap
from corpus_text.formats.pdf.layout import Dropped, Page, Word
from corpus_text.formats.pdf.rows import find_rows
from corpus_text.formats.pdf.shapes import Shapes, read_shapes
from corpus_text.formats.pdf.spans import find_spans
from corpus_text.formats.pdf.text_layer import TextLayer
from corpus_text.formats.pdf.turned import take_headings, without_stamps
from corpus_text.formats.pdf.visibility import Sight
from corpus_text.letters import UNDECODED

FEW_WORDS = 25  # A scanner or a court may stamp a line of real text on a scan.
SCAN_SHARE = 0.6


class Source(NamedTuple):
    name: str
    form: Handle
    has_layered_forms: bool
    pictures: pictures.Seen


def read_page(page: pypdfium2.PdfPage, number: int, source: Source) -> list[Page]:
    """Return the text that runs the way most of it does, and then any that runs another way."""
    text_page = page.get_textpage()  # PDFium finds its lines as they are shown.
    if rotation := page.get_rotation():
        page.set_rotation(0)
    upright = Frame(number, page.get_bbox(), rotation)
    drawing = Drawing(page)
    added = read_annotations(drawing, source.form)
    layer = TextLayer(text_page, upright)
    words = layer.words(drawing.texts)
    sight = Sight(layer, drawing, source.has_layered_forms)
    dropped: dict[int, list[Dropped]] = defaultdict(list)
    shapes: dict[int, Shapes] = {}
    for degrees, found in words.items():
        frame, aside = layer.frames[degrees], dropped[degrees]
        found = without_doubles(sight.sort(found, frame, aside), aside)
        if degrees % 90 == 0:
            shapes[degrees] = read_shapes(drawing, frame, added.boxes, found)
            marked = [(frame.box(rect), reason) for rect, reason in added.removals]
            slants = [frame.box(rect) for rect in drawing.slants]
            found = without_struck(found, shapes[degrees].rules, slants, marked, layer, aside)
        words[degrees] = layer.spelt(found)
    _read_pictures(words, drawing, upright, sight.scans, added, source)
    main = max(words, key=lambda degrees: (degrees % 90 == 0, len(words[degrees])), default=0)
    frame = upright.turned(main)
    others = {}
    for degrees in [degrees for degrees in words if degrees != main]:
        turned = upright.turned(degrees)
        rest = take_headings(words[degrees], turned, words[main], frame)
        others[degrees] = without_stamps(rest, turned, dropped[degrees])
    for rect, reason, text in added.aside:
        box = frame.box(rect)
        dropped[main].append(
            Dropped(
                reason,
                [Word(text, box.left, box.right, box.bottom, (box.bottom - box.top) / 0.8)],
                is_apart=True,
            )
        )
    own = shapes.get(main) or read_shapes(drawing, frame, added.boxes, [])
    typed = [(frame.box(rect), text) for rect, text in added.typed]
    rows = find_rows(with_drop_caps_joined(words[main]), own, typed, dropped[main])
    spans = find_spans(rows, dropped[main])
    pages = [Page(frame, spans, dropped[main], own.rules, own.dividers)]
    text_page.close()
    for degrees, found in others.items():
        spans = find_spans(
            find_rows(found, Shapes([], [], []), [], dropped[degrees]), dropped[degrees]
        )
        pages.append(Page(upright.turned(degrees), spans, dropped[degrees], [], [], True))
    return pages


def _read_pictures(
    words: dict[int, list[Word]],
    drawing: Drawing,
    upright: Frame,
    known: list[Rect],
    added: Annotations,
    source: Source,
) -> None:
    layer = [word for found in words.values() for word in found]
    place = f"{source.name}, page {upright.number}"
    if _is_undecoded(layer):
        scan = pictures.read_region(drawing, upright.page, upright, source.pictures)
        if not scan.words:
            raise _refusal(place)
        for degrees, found in words.items():
            words[degrees] = [word for word in found if not UNDECODED.search(word.text)]
        turned, read = upright.turned(90 * scan.turns), words[90 * scan.turns]
        taken = [word.box for word in read] + [turned.box(rect) for rect, _ in added.typed]
        for word in pictures.placed(scan, upright.page, turned):
            x, y = (word.left + word.right) / 2, word.baseline - word.size / 3
            if not any(box.left < x < box.right and box.top < y < box.bottom for box in taken):
                read.append(word)
        return
    for rect in pictures.regions(drawing, upright.page, known):
        with drawing.without(drawing.texts):
            scan = pictures.read_region(drawing, rect, upright, source.pictures)
        box = upright.box(rect)
        share = (box.right - box.left) * (box.bottom - box.top) / (upright.width * upright.height)
        is_scan = len(layer) <= FEW_WORDS and share > (SCAN_SHARE if layer else 0.1)
        if scan.is_passage or (is_scan and scan.words):
            words[90 * scan.turns] += pictures.placed(scan, rect, upright.turned(90 * scan.turns))
            added.typed = [typed for typed in added.typed if not overlap(typed[0], rect)]
        elif scan.unread and is_scan:
            raise _refusal(place)
        else:
            text = scan.unread or " ".join(word.text for word in scan.words)
            added.aside.append((rect, Reason.UNREAD if scan.unread else Reason.PICTURE, text))


def _is_undecoded(words: list[Word]) -> bool:
    """Is the page set in fonts that do not say which letters they draw?"""
    texts = [word.text for word in words if not word.text.isascii() and len(word.text) > 1]
    return sum(bool(UNDECODED.search(text)) for text in texts) > max(3, 0.3 * len(words))


def _refusal(place: str) -> InputError:
    if ocr.has_tesseract():
        return InputError(
            f"{place} is a scan that is too unclear to read. Scan it again at 300 dpi."
        )
    return InputError(
        f"{place} is a scan with no text layer, and reading it needs the OCR program Tesseract, "
        "which is not installed. Install it, or use a PDF with text."
    )

"""The title that a reader would see on the first page."""

from corpus_text.blocks import emphasised_kind
from corpus_text.formats.pdf.flow import HEADING_SCALE
from corpus_text.formats.pdf.layout import Page, Paragraph
from corpus_text.lines import Kind

TOP_SHARE = 0.4


def printed_title(
    page: Page, paragraphs: list[Paragraph], furniture: list[str], body_size: float
) -> str:
    """Return the largest heading near the top of the page, or nothing.

    One that the running headers or footers repeat comes first, since the largest may be a logo.
    """
    repeated = "\n".join(furniture).lower()
    ranked = [
        (text.lower() in repeated, paragraph.size, text)
        for paragraph in paragraphs
        if paragraph.size > HEADING_SCALE * body_size
        and paragraph.spans[0].baseline < TOP_SHARE * page.height
        and emphasised_kind(text := " ".join(span.text for span in paragraph.spans)) == Kind.HEADING
    ]
    return max(ranked, key=lambda heading: heading[:2])[2] if ranked else ""

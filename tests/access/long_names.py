"""Putting a long name with no space in it wherever a page shows a name that someone chose."""

import re

from tests.access.world import HOSTILE

LONG_NAME = "Tenancy_agreement_" * 8
NAMES = rf"{re.escape(HOSTILE)}|\w+@example\.org|guest-\w+|Lease study|A lucky guess|^\s*lease\s*$"
LENGTHEN = """([names, long]) => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    texts.currentNode.data = texts.currentNode.data.replace(new RegExp(names, "g"), long);
  }
}"""
# How far the page, and each table, can be scrolled sideways.
HIDDEN = """[document.documentElement, ...document.querySelectorAll(".table-wrap")]
  .map((box) => box.scrollWidth - box.clientWidth)"""
WIDEST_CELL = """Math.max(0, ...[...document.querySelectorAll("td, th")]
  .filter((cell) => cell.textContent.includes("Tenancy_agreement_"))
  .map((cell) => cell.offsetWidth))"""


def faults_with_long_names(page, wide, narrow):
    """On a phone a table may scroll, but each of its cells must fit the screen."""
    page.set_viewport_size(wide)
    before = page.evaluate(HIDDEN)
    page.evaluate(LENGTHEN, [NAMES, LONG_NAME])
    if any(now > was for now, was in zip(page.evaluate(HIDDEN), before, strict=True)):
        yield "a long name pushes something out of a wide window"
    page.set_viewport_size(narrow)
    if page.evaluate(HIDDEN)[0] or page.evaluate(WIDEST_CELL) > narrow["width"]:
        yield "a long name pushes something off a phone's screen"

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
# Cells that are wider than the window, or whose contents run into the next cell.
MISFITS = """[...document.querySelectorAll("td, th")]
  .filter((cell) => cell.checkVisibility())
  .filter((cell) => cell.offsetWidth > innerWidth || cell.scrollWidth > cell.clientWidth + 1)
  .map((cell) => cell.innerText.slice(0, 40))"""


def faults_with_long_names(page, wide, narrow):
    """On a phone a table may scroll, but each of its cells must fit the screen."""
    page.set_viewport_size(wide)
    before = page.evaluate(HIDDEN)
    page.evaluate(LENGTHEN, [NAMES, LONG_NAME])
    if any(now > was for now, was in zip(page.evaluate(HIDDEN), before, strict=True)):
        yield "a long name pushes something out of a wide window"
    page.set_viewport_size(narrow)
    if page.evaluate(HIDDEN)[0]:
        yield "a long name pushes something off a phone's screen"
    if misfits := page.evaluate(MISFITS):
        yield f"on a phone, these do not fit their cells: {misfits}"

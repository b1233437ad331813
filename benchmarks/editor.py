"""How fast the editor feels in Chromium.

It starts `corpus serve` on loopback with the default models, and does the same things to SimPA's
sentences as a draft of 50 lines and as one of 5,000. Times are taken in the page, up to the frame
that shows the result.
"""

import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.data import argument_parser, lines_of
from benchmarks.workload import cpu_seconds_of, web_workers
from corpus_text.models.store import fetch_default_models
from corpus_text.reading import read_text
from tests.browser import launch, sign_in
from tests.stack import ADMINISTRATOR, Site, wait_for

SIZES = (50, 5000)
ROUNDS = 12
TYPED = " and indemnify"
KEY_GAP_MS = 80
TARGETS_MS = {
    "Key to frame": 50,
    "Last key to marks": 250,
    "Click to substitutes": 300,
    "Autosave, with the figures": 200,
    "Turning a page": 200,
}

# Runs from an event to the end of the first frame in which an element starts with some text.
STOPWATCH = """([type, selector, text]) => {
  window.lap = new Promise((resolve) => {
    const stop = new AbortController();
    let start;
    const options = { capture: true, signal: stop.signal };
    addEventListener(type, (event) => (start = event.timeStamp), options);
    const look = () => {
      const isShown = document.querySelector(selector)?.textContent.startsWith(text);
      if (!start || !isShown) return requestAnimationFrame(look);
      stop.abort();
      setTimeout(() => resolve(performance.now() - start));
    };
    look();
  });
}"""
WATCH_KEYS = """() => {
  performance.setResourceTimingBufferSize(10000);
  window.keys = [];
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => keys.push(performance.now() - timeStamp))));
}"""
AUTOSAVES = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith("/lines/")).map(({ duration }) => duration)"""


def open_menu(page: Page, mark: Locator) -> float:
    page.evaluate(STOPWATCH, ["click", "#menu:not([hidden]) button", ""])
    mark.click(force=True)
    return page.evaluate("lap")


def open_menus(page: Page, position: int) -> list[float]:
    """Open the menu of the marked word at one position in each line."""
    laps = []
    for row in page.locator("#rows > :has(mark)").all()[: 2 * ROUNDS]:
        marks = row.locator("mark")
        laps.append(open_menu(page, marks.nth(position % marks.count())))
        assert "model" not in page.locator("#menu").inner_text(), "A default model is missing."
        page.keyboard.press("Escape")
    return laps


def use_editor(page: Page, line_count: int) -> dict[str, list[float]]:
    """Type in the middle of the draft, and turn pages."""
    laps = defaultdict(list)
    page.evaluate(WATCH_KEYS)
    for row in range(1, ROUNDS + 1):
        mark = f"#rows > :nth-child({row}) mark:last-child"
        field = page.locator(f"#rows > :nth-child({row}) textarea")
        field.fill(field.input_value() + " Go")
        page.locator("#saving", has_text="Draft saved").wait_for()
        page.keyboard.type(TYPED[:-1], delay=KEY_GAP_MS)
        page.evaluate(STOPWATCH, ["keydown", mark, TYPED.split()[-1]])
        page.keyboard.type(TYPED[-1])
        laps["Last key to marks"].append(page.evaluate("lap"))
    page.locator("#saving", has_text="Draft saved").wait_for()
    for turn in range(ROUNDS):
        first = line_count // 2 + (-24 if turn % 2 == 0 else 1)
        page.evaluate(STOPWATCH, ["click", ".row-number", str(first)])
        page.locator("#previous" if turn % 2 == 0 else "#next").click()
        laps["Turning a page"].append(page.evaluate("lap"))
    laps["Key to frame"] = page.evaluate("keys")
    laps["Autosave, with the figures"] = page.evaluate(AUTOSAVES)
    return laps


def cpu_ms_per_key(page: Page) -> float:
    """Count all that the page's thread does while a sentence is typed, autosaves included."""

    def used_ms() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(m["value"] for m in metrics if m["name"] == "TaskDuration")

    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.locator("#rows textarea").last.click()
    before, sentence = used_ms(), TYPED * 4
    page.keyboard.type(sentence, delay=KEY_GAP_MS)
    return (used_ms() - before) / len(sentence)


def server_seconds(site: Site) -> float:
    return cpu_seconds_of(web_workers(site))


def wait_until_loaded(site: Site) -> None:
    """The models load in the background once the editor has been opened."""

    def is_idle() -> bool:
        before = server_seconds(site)
        time.sleep(1)
        return server_seconds(site) - before < 0.03

    wait_for(is_idle)


def measure(site: Site, page: Page, draft: int, line_count: int) -> dict[str, str]:
    page.goto(f"{site.url}/editor/{draft}/#line-{line_count // 2 + 1}")
    page.locator("#loading").wait_for(state="hidden")
    page.locator("#level", has_text="target").wait_for()
    wait_until_loaded(site)
    page.reload()
    page.locator("#rows mark").first.wait_for()
    opening = page.evaluate("performance.now()")
    wait_until_loaded(site)
    before = server_seconds(site)
    # The server remembers its answers, so each draft asks about other words where it can.
    menus = open_menus(page, SIZES.index(line_count))
    laps = use_editor(page, line_count) | {"Click to substitutes": menus}
    server_ms = (server_seconds(site) - before) * 1000
    wait_until_loaded(site)
    return {
        **{name: median_and_95th(laps[name]) for name in TARGETS_MS},
        "The first menu": f"{menus[0]:.0f}",
        "Opening, to the first marks": f"{opening:.0f}",
        "CPU in the page, for a key": f"{cpu_ms_per_key(page):.1f}",
        "CPU in the server, all rounds": f"{server_ms:.0f}",
        "Elements in the page (count)": str(page.locator("*").count()),
    }


def median_and_95th(laps: list[float]) -> str:
    cuts = quantiles(laps, n=20, method="inclusive")
    return f"{cuts[9]:.0f} / {cuts[18]:.0f}"


def text_of(sentences: list[str], line_count: int) -> str:
    """One page of sentences over and over, so that both drafts show the same page."""
    return "\n\n".join(islice(cycle(sentences[:25]), line_count))


def main(data: Path) -> None:
    fetch_default_models()
    originals = dict.fromkeys(lines_of(data / "simpa/ss.original"))
    sentences = [text for text in originals if len(read_text(text)) == 1]
    with Site(CORPUS_PARSER="no-parser").serve() as site, sync_playwright() as playwright:
        api = site.administrator()
        page = launch(playwright).new_page()
        page.set_default_timeout(120_000)
        sign_in(page, site.url, ADMINISTRATOR["email"])
        columns = []
        for size in SIZES:
            draft = api.post("drafts/", json={"text": text_of(sentences, size)}).json()
            assert draft["line_count"] == size
            columns.append(measure(site, page, draft["id"], size))
    heads = "".join(f"{f'{size:,} lines':>14}" for size in SIZES)
    print(f"{'Milliseconds, median / 95th':32}{heads}{'target (95th)':>16}")
    for name in columns[0]:
        figures = "".join(f"{column[name]:>14}" for column in columns)
        print(f"{name:32}{figures}{TARGETS_MS.get(name, ''):>16}")


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)

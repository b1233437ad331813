"""Telling a web page's content from the site around it."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from corpus_text import limits
from corpus_text.sentences import ends_with_stop

_LANDMARKS = (
    "nav, dialog, [role=navigation], [role=contentinfo], [role=search], [role=menu], "
    "[role=menubar], [role=dialog]"
)
_CONTAINERS = "header, footer, aside, div, section, ul, ol, table, td, p, a, span"
_BLOCKS = "p, div, li, h1, h2, h3, nav, section, td"
_ALWAYS_SITE = re.compile(
    r"\b(?:breadcrumbs?|skip-?(?:links?|nav\w*|to\w*)|sr-only|visually-?hidden|screen-reader\w*|usa-banner"
    r"|cookies?-?(?:banner|bar|consent|notice))\b"
)
_OFTEN_SITE = re.compile(
    r"nav|menu|sidebar|footer|header|banner|masthead|share|social|toolbar|skip"
)
_FOLDED = re.compile(r"accordion|collaps|tab-?(?:pane|content)|panel|answer|faq|expand|toggle|more")
_OPENERS = {"aria-controls": "", "data-target": "#", "data-bs-target": "#", "href": "#"}
MIN_MENU_LINKS = 3
MIN_NOTICE_WORDS = 4


def site_around(tree: LexborHTMLParser) -> set[int]:
    """Return the ids of the nodes that are menus, banners and footers, or outside the content."""
    if tree.body is None:
        return set()
    mains = [node for node in tree.css("main, [role=main]") if _length(node)]
    main = max(mains, key=_length, default=None)
    root = main or tree.body
    site = root.css(_LANDMARKS)
    site += [node for node in root.css(_CONTAINERS) if _is_site(node, in_main=bool(mains))]
    # Pages misuse every one of these marks, so none may take most of the prose with it.
    prose = _length(root) - _link_length(root)
    site = [node for node in site if _length(node) - _link_length(node) < prose / 2]
    above = [node for node in site if _is_header(node)]
    site = [node for node in site if not _is_header(node)]
    while main is not None and main.parent is not None and main.tag != "body":
        beside = above
        for node in main.parent.iter(include_text=True):
            if node.mem_id == main.mem_id:
                beside = site
            else:
                beside.append(node)
        main = main.parent
    return {node.mem_id for node in site + [n for top in above for n in _without_notices(top)]}


def folded(tree: LexborHTMLParser) -> set[str]:
    """Return the `id` of each element that a button or link on the page opens."""
    return {
        name.removeprefix(prefix)
        for attribute, prefix in _OPENERS.items()
        for node in tree.css(f"[{attribute}]")
        for name in (node.attributes.get(attribute) or "").split()
        if name.startswith(prefix)
    }


def is_folded(node: LexborNode, opened: set[str]) -> bool:
    """A passage that opens on a click is hidden in the saved page, yet part of the document."""
    attributes = node.attributes
    if attributes.get("id") in opened - {""} or attributes.get("hidden") == "until-found":
        return True
    if attributes.get("role") in ("tabpanel", "region") or _FOLDED.search(_names(node)):
        return True
    before = node.prev
    while before is not None and not before.is_element_node and not before.text().strip():
        before = before.prev
    if before is None or not before.is_element_node or node.tag == "span":
        return False
    is_opener = before.css_first("button, [aria-expanded], [onclick]") is not None
    return is_opener or before.tag == "dt" or before.text().strip().endswith("?")


def _is_header(node: LexborNode) -> bool:
    attributes = node.attributes
    return "header" in (node.tag, attributes.get("id")) or attributes.get("role") == "banner"


def _without_notices(node: LexborNode, depth: int = 0) -> Iterator[LexborNode]:
    """Yield all of what stands above the content, but for its title and its sentences."""
    is_menu = node.is_element_node and (
        node.tag in ("nav", "dialog") or _ALWAYS_SITE.search(_names(node))
    )
    if is_menu or not node.is_element_node or depth > limits.MAX_HTML_DEPTH:
        yield node
    elif node.tag == "h1" or len(node.css(_BLOCKS)) <= (node.tag in _BLOCKS.split(", ")):
        text = node.text().strip()
        is_notice = ends_with_stop(text) and len(text.split()) >= MIN_NOTICE_WORDS
        if not (is_notice or node.tag == "h1") or _link_length(node) > _length(node) / 2:
            yield node
    else:
        for child in node.iter(include_text=True):
            yield from _without_notices(child, depth + 1)


def _names(node: LexborNode) -> str:
    attributes = node.attributes
    return f"{attributes.get('id') or ''} {attributes.get('class') or ''}".lower()


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _link_length(node: LexborNode) -> int:
    return sum(map(_length, node.css("a[href]")))


def _is_site(node: LexborNode, *, in_main: bool) -> bool:
    attributes, names = node.attributes, _names(node)
    if _ALWAYS_SITE.search(names):
        return True
    if node.tag in ("a", "span"):
        return "skip" in names and (attributes.get("href") or "").startswith("#")
    is_edge = _is_header(node) or "footer" in (node.tag, attributes.get("id"))
    links = len(node.css("a[href]"))
    if is_edge and not in_main and not _is_in_article(node):
        return links > 0 or node.tag == "footer"
    if not links or node.css_first("h1"):
        return False
    linked_share = _link_length(node) / max(1, _length(node))
    if is_edge or node.tag == "aside" or _OFTEN_SITE.search(names):
        return linked_share > 0.5
    return not in_main and links >= MIN_MENU_LINKS and linked_share > 0.85


def _is_in_article(node: LexborNode) -> bool:
    parent = node.parent
    while parent is not None and parent.tag not in ("article", "section"):
        parent = parent.parent
    return parent is not None

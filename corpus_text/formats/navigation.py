"""Telling a web page's content from the site around it."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_LANDMARKS = (
    "nav, dialog, [hidden], [role=navigation], [role=banner], [role=contentinfo], [role=search], "
    "[role=menu], [role=menubar], [role=dialog]"
)
_CONTAINERS = "header, footer, aside, div, section, ul, ol, table, td, p, a, span"
_ALWAYS_SITE = re.compile(
    r"\b(?:breadcrumbs?|skip-?(?:links?|nav\w*|to\w*)|sr-only|visually-?hidden|screen-reader\w*|usa-banner"
    r"|cookies?-?(?:banner|bar|consent|notice))\b"
)
_OFTEN_SITE = re.compile(
    r"nav|menu|sidebar|footer|header|banner|masthead|share|social|toolbar|skip"
)
_NOT_DISPLAYED = re.compile(r"display:\s*none")
MIN_MENU_LINKS = 3


def content_of(tree: LexborHTMLParser) -> LexborNode | None:
    """Return the page's main element, or else its body, without menus, banners and footers."""
    mains = [node for node in tree.css("main, [role=main]") if _length(node)]
    root = max(mains, key=_length) if mains else tree.body
    if root is None:
        return None
    whole = _length(root)
    site = [
        node
        for node in root.css(_LANDMARKS)
        if not ("hidden" in node.attributes and _is_folded_content(node))
    ]
    site += [node for node in root.css(_CONTAINERS) if _is_site(node, in_main=bool(mains))]
    # Pages misuse every one of these marks, so none may take most of the prose with it.
    prose = whole - _link_length(root)
    for node in [node for node in site if _length(node) - _link_length(node) < prose / 2]:
        node.decompose(recursive=False)
    return root


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _link_length(node: LexborNode) -> int:
    return sum(map(_length, node.css("a[href]")))


def _is_folded_content(node: LexborNode) -> bool:
    """An answer that opens on a click is hidden in the saved page, yet part of the document."""
    if node.tag == "nav":
        return False
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    answers = before is not None and before.text().strip().endswith("?")
    return answers or node.css_first("p") is not None


def _is_site(node: LexborNode, *, in_main: bool) -> bool:
    attributes = node.attributes
    names = f"{attributes.get('id') or ''} {attributes.get('class') or ''}".lower()
    if _ALWAYS_SITE.search(names):
        return True
    if _NOT_DISPLAYED.search(attributes.get("style") or ""):
        return not _is_folded_content(node)
    if node.tag in ("a", "span"):
        return "skip" in names and (attributes.get("href") or "").startswith("#")
    is_edge = node.tag in ("header", "footer") or attributes.get("id") in ("header", "footer")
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

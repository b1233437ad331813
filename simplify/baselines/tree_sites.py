"""The subtrees of a dependency parse that grammar allows to be dropped or moved.

Whether editors do drop or move them is learned, from the features given here.
"""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from corpus_text.frequency import zipf
from simplify.baselines.grammar import Doc
from simplify.baselines.grammar import Token as Node
from simplify.baselines.rewordings import NEEDED_WORDS
from simplify.baselines.tokens import ASIDE, Token
from simplify.sentences.wording import is_balanced

_COMPLEMENTS = {"dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "prep", "agent"}
_BOUND_PREPOSITIONS = frozenset({"of", "to", "than", "as", "between", "into"})
_PRONOUNS = frozenset({"he", "she", "it", "they", "his", "her", "its", "their", "him", "them"})


class Site(NamedTuple):
    start: int  # Characters, with the commas and conjunction that go with the subtree
    end: int
    head: int | None  # Where the word on which it hangs starts
    pattern: str
    features: dict[str, float]


def drop_sites(doc: Doc, tokens: list[Token]) -> Iterator[Site]:
    asides = [token for token in tokens if token.text == ASIDE]
    for aside in asides:
        inside = doc.text[aside.start : aside.end]
        features = {"aside": 1, "aside_size": log(len(inside)), "aside_digit": inside[1].isdigit()}
        yield Site(aside.start, aside.end, None, "aside in brackets", features)
    # A subtree may not cut a token, such as "well-known", or reach into a quotation or a name.
    starts, ends = {token.start for token in tokens}, {token.end for token in tokens}
    for node in doc:
        if _is_optional(node) and not _holds_clause_together(node) and (span := _extent(node)):
            start, end = span.start_char, span.end_char
            is_quoted = doc.text.count('"', 0, start) % 2 or "“" in doc.text[:start].split("”")[-1]
            beside = doc.text[:start].rstrip()[-1:] + doc.text[end:].lstrip()[:1]
            if any(mark in beside for mark in "-–/") or _introduces_example(span):
                continue
            if start in starts and end in ends and is_balanced(span.text) and not is_quoted:
                yield Site(start, end, node.head.idx, _pattern(node), _features(node, span))


def move_site(doc: Doc) -> Site | None:
    """Return an opening phrase or clause, with its comma, that could close the sentence instead."""
    root = next(doc.sents).root
    node = next(root.lefts, None)
    if node is None or node.dep_ not in ("prep", "advcl") or node.tag_ not in ("IN", "VBD", "VBZ"):
        return None
    span = _extent(node)
    if not span or span.start or span[-1].text != "," or len(span) < 3 or doc[-1].text != ".":
        return None
    rest = doc[span.end :]
    # Moved past another clause, it would attach to that. Moved past a pronoun, it would leave the
    # pronoun with nothing to refer to.
    if (
        any((word.pos_ == "VERB" or word.dep_ == "conj") and word != root for word in rest)
        or "," in rest.text
    ):
        return None
    if len(span) > 4 and any(word.lower_ in _PRONOUNS for word in rest):
        return None
    if node.lower_ in ("of", "as") or span[1].lower_ in ("example", "addition", "fact", "general"):
        return None
    return Site(0, span.end_char, root.idx, _pattern(node), _features(node, span))


def _introduces_example(span: Doc) -> bool:
    return span.start > 0 and any(word.lower_ in ("example", "instance") for word in span[:4])


def _is_optional(node: Node) -> bool:
    head, is_set_off = node.head, _follows_comma(node) or node.left_edge.i == 0
    match node.dep_:
        case "advmod":
            is_complement = node.i > head.i and not _has_other_complement(node)
            return node.lower_ not in NEEDED_WORDS and node.tag_ == "RB" and not is_complement
        case "amod":
            is_plain = node.tag_ in ("JJ", "VBN", "VBG") and node.lower_ not in NEEDED_WORDS
            # In "is a small town" or "an important part", the adjective may be the whole point.
            is_point = head.dep_ == "attr" and head.n_lefts < 3 and not head.n_rights
            is_point |= any(w.dep_ == "conj" or w.lower_ in NEEDED_WORDS for w in node.children)
            return is_plain and node.is_lower and head.pos_ == "NOUN" and not is_point
        case "prep":
            if node.i < head.i or is_set_off:
                return head.pos_ in ("VERB", "AUX") or is_set_off
            if node.lower_ in _BOUND_PREPOSITIONS or _opens_range(node):
                return False
            if head.pos_ in ("NOUN", "PROPN"):
                return head.dep_ not in ("attr", "nsubj") or _has_other_complement(node)
            return head.pos_ in ("VERB", "AUX") and _has_other_complement(node)
        case "appos" | "relcl" | "acl" | "parataxis" | "npadvmod":
            return is_set_off and not any(word.dep_ == "conj" for word in (head, *node.children))
        case "advcl":
            return is_set_off or (node.i > head.i and _has_other_complement(node))
        case "conj":
            is_pair = head.dep_ != "conj" and len(head.conjuncts) == 1
            is_joined = node.left_edge.i > 0 and node.left_edge.nbor(-1).lower_ in ("and", "or")
            is_bound = any(word.dep_ == "preconj" for word in head.children)
            if head.pos_ in ("VERB", "AUX"):
                return is_pair and is_joined and not is_bound and _has_other_complement(node)
            is_bound |= head.dep_.startswith("nsubj") or head.head.lower_ == "between"
            return is_pair and is_joined and not is_bound and head.pos_ in ("NOUN", "ADJ")
    return False


def _holds_clause_together(node: Node) -> bool:
    """As do "in which", the "even" of "even if", and the "Below" of "Below are the links"."""
    if node.dep_ == "prep" and any(word.tag_ in ("WDT", "WP") for word in node.children):
        return True
    end = node.right_edge.i + 1
    following = node.doc[end : end + 1].text
    if node.lower_ == "even":
        return following in ("if", "when")
    return node.left_edge.i == 0 and end == node.head.i and node.head.lemma_ == "be"


def _has_other_complement(node: Node) -> bool:
    return any(other.dep_ in _COMPLEMENTS and other.i < node.i for other in node.head.rights)


def _opens_range(node: Node) -> bool:
    return node.lower_ == "from" and any(word.lower_ == "to" for word in node.head.subtree)


def _follows_comma(node: Node) -> bool:
    return node.left_edge.i > 0 and node.left_edge.nbor(-1).text == ","


def _extent(node: Node) -> Doc | None:
    """Return a subtree with the marks that set it off, or None if it is not in one piece."""
    doc = node.doc
    start, end = node.left_edge.i, node.right_edge.i + 1
    if end - start != sum(1 for _ in node.subtree):
        return None
    while end > start + 1 and doc[end - 1].text in ",.;:":
        end -= 1
    if node.dep_ == "conj":
        start -= 1
    opened = start > 0 and doc[start - 1].text == ","
    closed = end < len(doc) and doc[end].text == ","
    ends_clause = end == len(doc) or doc[end].text in ".;:!?"
    if closed and (opened or start == 0 or node.dep_ == "amod"):
        return doc[start - (opened and node.dep_ != "amod") : end + 1]
    return doc[start - (opened and ends_clause) : end]


def _marker(node: Node) -> str:
    """Return the word that says most about a subtree's role."""
    return node.lower_ if node.dep_ in ("advmod", "amod", "prep") else node.left_edge.lower_


def _pattern(node: Node) -> str:
    word = _marker(node) if node.dep_ in ("advmod", "prep") else node.tag_
    parts = [node.head.pos_, f"{node.dep_}({word})"]
    return " ".join(reversed(parts) if node.i < node.head.i else parts)


def _features(node: Node, span: Doc) -> dict[str, float]:
    role, head, length = node.dep_, node.head, len(node.doc)
    flags = {
        "": "",
        "word": _marker(node),
        "tag": node.tag_,
        "head_role": head.dep_,
        "head_tag": head.tag_,
        "head_word": head.lemma_,
        "first": span.start == 0,
        "last": span.end >= length - 1,
        "comma": "," in (span[0].text, span[-1].text),
        "before_head": node.i < head.i,
        "adverb_ly": node.lower_.endswith("ly"),
        "siblings": min(head.n_lefts + head.n_rights, 5),
        "name": any(word.pos_ == "PROPN" for word in span),
        "number": any(word.like_num for word in span),
    }
    return {f"{role} {name}={value}": 1.0 for name, value in flags.items()} | {
        f"{role} size": log(len(span)),
        f"{role} frequency": zipf(node.lower_) - 4,
        "share": len(span) / length,
        "line": log(length) - 3,
        "place": span.start / length,
        "depth": log(sum(1 for _ in node.ancestors)),
    }

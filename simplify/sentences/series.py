"""Finds a series that closes a sentence, and where its first item starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_text.forms import forms
from simplify.sentences.clauses import FINITE, acts_as_verb, clause, lemma, opens_with_verb
from simplify.sentences.mentions import closing_phrase
from simplify.sentences.scope import has_limit
from simplify.sentences.spans import Span

_INTRODUCER = (
    r"such as|includ(?:es?|ing)(?:(?: ,)? (?:but (?:is |are )?not limited to|without limitation))?"
    r"(?: ,)?|for example(?: ,)?|(?:consists?|made up) of|either|:"
)
_CONJUNCTION = r"(?:and|or|and/or)(?! (?:more|less|fewer|not) )"
_LEAST_PAIR_WORDS = 4  # In each of just two items
_LEAST_SAFE_PAIR_WORDS = 6
_LONGEST_NOUN_ITEM = 14


class Start(NamedTuple):
    place: int
    is_sure: bool


class Series(NamedTuple):
    items: list[Span]
    conjunction: str
    is_sure: bool  # Both of its ends are marked.


def closing_series(sentence: Span) -> Iterator[Series]:
    """Yield a series for each "and" or "or" that may join the last item. The longest is first."""
    mark = ";" if sentence.has(";") else ","
    joints = [joint for _, joint, _ in sentence.around(f"(?:{mark} )?{_CONJUNCTION}|{mark}")]
    for number, last in enumerate(joints):
        rest = sentence[last.end :]
        if last.last == mark or (mark == ";" and last.first != ";"):
            continue
        has_rival = rest.has("c") and (rest.has("ca?[bvzym]") or not rest.has("^[^c]*[biv].*c"))
        has_rival |= rest.says("(?:and|or) that")
        if (mark == "," and rest.has(",")) or (last.first != mark and has_rival):
            continue  # A later "and" could as well be the one that ends the series.
        cuts = [*(joint for joint in joints[:number] if joint.first == mark), last]
        for first in range(len(cuts)):
            if any(len(cut) > 1 and cut.last != last.last for cut in cuts[first:-1]):
                continue
            ends = [*(cut.start for cut in cuts[first + 1 :]), len(sentence)]
            items = [sentence[cut.end : end] for cut, end in zip(cuts[first:], ends, strict=True)]
            since = cuts[first - 1].end if first else 0
            head = sentence[since : cuts[first].start]
            if not (all(items) and head) or not (found := _first_item(head, items, mark)):
                continue
            start, is_sure = found
            items.insert(0, sentence[start : head.end])
            is_slight = len(items) == 2 and min(map(len, items)) < _LEAST_PAIR_WORDS
            if start > since and not (is_slight or _shares_ending(items)):
                yield Series(items, last.last, is_sure and (len(items) > 2 or _is_weighty(items)))


def _is_weighty(pair: list[Span]) -> bool:
    """Two items are worth a list with nobody watching if each is a long act or statement."""
    are_acts = pair[0].has("^a?b") and not pair[1].says("^(?:so|therefore|thus)")
    are_clauses = all(item.first == "that" for item in pair)
    return (are_acts or are_clauses) and min(map(len, pair)) >= _LEAST_SAFE_PAIR_WORDS


def _shares_ending(items: list[Span]) -> bool:
    """A closing condition, date or comparison may cover every item, as may a verb's object."""
    *others, last = items
    has_own = all(map(has_limit, others))
    is_unfinished = any(item.has("[itdo]$") for item in others)
    compares = last.says("(?<!more )(?<!less )(?<!later )(?<!other )than")
    return is_unfinished or compares or (has_limit(last[1:]) and not has_own)


def _first_item(head: Span, items: list[Span], mark: str) -> Start | None:
    """Return where in `head` the series starts, if the items are alike and one there is too."""
    if all(map(opens_with_verb, items)) and (found := _first_verb(head, items)):
        return found
    if all(item.has("^a?e[it]") for item in items):
        return _only(_places(head, "(?<!a)a?e")) if head.has("[bzve]a?e[it]") else None
    if all(item.has(f"^a?{FINITE}.") and acts_as_verb(item[item.has("^a") :]) for item in items):
        return _first_finite_verb(head, items)
    if all(item.says("^(?:what|how|where|when|why|who|whether)") for item in items) and items[1:]:
        return _only(_places(head, "[wk]"))
    if all(item.has("^[itkw]") for item in items):
        same = [at for at in _places(head, "[itkw]") if at.first == items[0].first]
        if items[0].first == "to":
            same = [at for at in same if opens_with_verb(at[1:]) == opens_with_verb(items[0][1:])]
        return _only(same) if len({item.first for item in items}) == 1 else None
    if all(parts and parts.subject and not parts.opening for parts in map(clause, items)):
        starts = [at[1:] for at in _places(head, "[kw:]") if clause(at[1:])]
        # In "We called if he was late, and he was afraid", the comma closes the inner clause.
        is_closed = len(items) == 1 and head.between(head.end, head.end + 1).has(",")
        is_whole = not (is_closed or any(part.has("k") for part in (*starts, *items)))
        return (
            _only(starts, sure=False) if is_whole and head.has(f"(?:{FINITE}|b).*[kw:]") else None
        )
    if all(item.has("^a?g.") for item in items):
        return _only(_places(head, "(?<=[izvybg])g."), sure=len(items) > 1)
    if all(_is_noun_phrase(item, mark) for item in items):
        is_introduced = mark == ";" or head.says(_INTRODUCER)
        return _introduced_noun(head, items, mark) if is_introduced else _first_noun(head, items)
    return None


def _first_verb(head: Span, items: list[Span]) -> Start | None:
    starts = [at for at in _places(head, "(?<=[mta:])b") if opens_with_verb(at)]
    # A verb with no object of its own only leads to the next: "You will need to sign it".
    starts = [at for at in starts if not at.has("^.a?[je]?tb")]
    is_item = head.start > 0 and opens_with_verb(head)  # Of a longer series
    if len(starts) != 1 or is_item or any(len(item) < 2 for item in items):
        return None
    own = starts[0][1:]
    has_rival = own.has(f"{FINITE}|b") or any(
        lemma(rest.first, "VB") for *_, rest in own.around("to")
    )
    # In "offer and charge a fee", the verbs share an object.
    return _only(starts) if own.has("[nspr0j]") and not has_rival else None


def _first_finite_verb(head: Span, items: list[Span]) -> Start | None:
    starts = _places(head, f"a?{FINITE}")
    kinds = {item.tags.lstrip("a")[0] for item in items}
    is_sure = len(starts) == 1
    if not is_sure:  # "It helps people who are ill, are old or have no home"
        starts = [at for at in starts if at.tags.lstrip("a")[0] in kinds]
    if items[1:] and head.says("(?:if|unless) (?:you|they|we|it)") and len(starts) == 2:
        starts = starts[1:]
    if kinds & {"v", "y"} and any(at.has("m") for at in starts):
        return None  # The later verbs may share the modal, or a "to" after it.
    return _only(starts, sure=is_sure) if all(at.has("[nspr0j]") for at in starts) else None


def _introduced_noun(head: Span, items: list[Span], mark: str) -> Start | None:
    introduced = [rest for *_, rest in head.around(_INTRODUCER)]
    if not introduced or not _is_noun_phrase(first := introduced[-1], mark):
        return None
    if mark == ";":
        return Start(first.start, is_sure=True)
    has_articles = all(item.has("^d") for item in items)
    if len(items) == 1 and not (has_articles and first.first == items[0].first):
        return None
    # In "any warranty of title, fitness or safety", the series starts further in.
    if _shares_last_words(items) or (first.has("^d.*i") and not has_articles):
        return None
    return Start(first.start, first.fits("d?[jnspo]+") and not _is_qualified(items[-1]))


def _first_noun(head: Span, items: list[Span]) -> Start | None:
    """With no word to bring the series in, its first item must be shaped like the others."""
    # A head with no verb may itself be an item of a longer series.
    if len(items) == 1 or not head.has(f"{FINITE}|[beg]"):
        return None
    if all(item.has("^d") for item in items):
        starts = [at for at in _places(head, "(?<=[ibzvyeg])d") if not at.has(f"{FINITE}|b")]
        return _only([at for at in starts if head[: -len(at)].last != "of"], sure=False)
    noun = closing_phrase(head)
    lead = head[: len(head) - len(noun)]
    is_describing = "JJ" in {form.tag for form in forms(noun.last)} and items[0].has("^j")
    if not noun or is_describing or not lead.has("[ibzvyeg]$"):
        return None
    are_single = all(len(item) == 1 for item in items[:-1])
    are_names = all(item.has("p$") for item in items[:-1])
    # "Safe homes, roads and parks" may or may not share "safe", and "tax, rent and loan forms".
    shares_start = len(noun) > 1 and any(len(item) == 1 for item in items[:-1]) and not are_names
    shares_end = are_single and len(items[-1]) > 1 and not noun.has("s$")
    is_unlike = noun.has("^d") != items[0].has("^d")
    # "Loss of life, injury or damage" may start at either noun.
    is_nested = lead.last == "of" and not (are_names or noun.has("s$"))
    is_nested |= any(map(_is_qualified, items))
    is_doubtful = shares_start or shares_end or is_unlike or is_nested
    return None if is_doubtful else Start(noun.start, is_sure=False)


def _shares_last_words(items: list[Span]) -> bool:
    """In "taxes, fees and duties that are due", the last words belong to all three."""
    *others, last = map(_is_qualified, items)
    return last and not (all(item.has("^d") for item in items) or any(others))


def _is_qualified(noun: Span) -> bool:
    return noun.has("[nsp][itkwegr]")


def _is_noun_phrase(item: Span, mark: str) -> bool:
    is_noun = item.has("^[djnspo0]") and item.has("[nsp]") and not item.has(f"^[^wk]*{FINITE}")
    is_plain = len(item) <= _LONGEST_NOUN_ITEM and not item.says(_INTRODUCER)
    return is_noun and (is_plain or mark == ";")


def _places(head: Span, tags: str) -> list[Span]:
    """Return the rest of the head from each match."""
    return [head[found.start() :] for found in re.finditer(tags, head.tags)]


def _only(starts: list[Span], *, sure: bool = True) -> Start | None:
    """With two places at which the series could start, a list would only be a guess."""
    return Start(starts[0].start, sure) if len(starts) == 1 else None

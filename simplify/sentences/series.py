"""Finds a series that closes a sentence, and where its first item starts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_text.forms import forms
from simplify.sentences.clauses import FINITE, acts_as_verb, clause, lemma, opens_with_verb
from simplify.sentences.mentions import closing_phrase
from simplify.sentences.scope import has_limit, is_conditional
from simplify.sentences.spans import Span

_INTRODUCER = (
    r"such as|includ(?:es?|ing)(?:(?: ,)? (?:but (?:is |are )?not limited to|without limitation))?"
    r"(?: ,)?|for example(?: ,)?|(?:consists?|made up) of|either|:"
)
_LEAST_PAIR_WORDS = 4  # In each of just two items
_LONGEST_NOUN_ITEM = 14


class Series(NamedTuple):
    items: list[Span]
    conjunction: str
    is_sure: bool  # Both of its ends are marked.


def closing_series(sentence: Span) -> Iterator[Series]:
    """Yield a series for each "and" or "or" that may join the last item. The longest is first."""
    mark = ";" if sentence.has(";") else ","
    joints = [
        joint
        for _, joint, _ in sentence.around(
            f"(?:{mark} )?(?:and|or|and/or)(?! (?:more|less|fewer|not) )|{mark}"
        )
    ]
    for number, last in enumerate(joints):
        rest = sentence[last.end :]
        if last.last == mark or rest.has(";") or (mark == ";" and last.first != ";"):
            continue
        has_rival = rest.has("c") and (rest.has("ca?[bvzym]") or not rest.has("^[^c]*[biv].*c"))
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
            if start > since and items[0] and not (is_slight or _shares_ending(items)):
                yield Series(items, last.last, is_sure and len(items) > 2)


def _shares_ending(items: list[Span]) -> bool:
    """A closing condition or date may cover every item, and so may the last verb's object."""
    *others, last = items
    has_own = all(map(has_limit, others))
    is_unfinished = any(item.has("[itdo]$") for item in others)
    return is_unfinished or (has_limit(last[1:]) and not has_own)


def _first_item(head: Span, items: list[Span], mark: str) -> tuple[int, bool] | None:
    """Return where in `head` the series starts, if the items are alike and one there is too."""
    if all(map(opens_with_verb, items)) and (found := _first_verb(head, items)):
        return found
    if all(item.has(f"^a?{FINITE}.") and acts_as_verb(item[item.has("^a") :]) for item in items):
        return _first_finite_verb(head, items)
    if all(item.says("^(?:what|how|where|when|why|who|whether)") for item in items) and items[1:]:
        return _only(_places(head, "[wk]"))
    if all(item.has("^[itkw]") for item in items):
        same = [at for at in _places(head, "[itkw]") if at.first == items[0].first]
        if items[0].first == "to":
            same = [at for at in same if at.has("^tb") == items[0].has("^tb")]
        return _only(same) if len({item.first for item in items}) == 1 else None
    if all(parts and parts.subject and not parts.opening for parts in map(clause, items)):
        starts = [at[1:] for at in _places(head, "[kw:]") if clause(at[1:])]
        is_whole = not any(item.has("k") for item in items) and not is_conditional(items[-1])
        return _only(starts) if is_whole and head.has(f"{FINITE}.*[kw:]|b.*[kw:]") else None
    if all(item.has("^a?g.") for item in items):
        return _only(_places(head, "(?<=[izvybg])g."))
    if len(items) > 1 and all(_is_noun_phrase(item, mark) for item in items):
        return _first_noun(head, items, mark)
    return None


def _first_verb(head: Span, items: list[Span]) -> tuple[int, bool] | None:
    starts = [at for at in _places(head, "(?<=[mta:])b") if opens_with_verb(at)]
    starts += [at[1:] for at in _places(head, ".") if at.first == "please"]
    starts = list({at.start: at for at in starts}.values())
    if (
        len(starts) != 1
        or starts[0].has(f"{FINITE}")
        or _has_infinitive(starts[0])
        or any(len(item) < 2 for item in items)
    ):
        return None
    # In "offer and charge a fee", the verbs share an object.
    return _only(starts) if starts[0].has("[nspr0j]") else None


def _has_infinitive(span: Span) -> bool:
    return any(lemma(rest.first, "VB") for _, _, rest in span.around("to"))


def _first_finite_verb(head: Span, items: list[Span]) -> tuple[int, bool] | None:
    starts = _places(head, f"a?{FINITE}")
    kinds = {item.tags.lstrip("a")[0] for item in items}
    is_sure = len(starts) == 1
    if is_sure and starts[0].has("^a?m") and "v" in kinds:
        return None  # The later verbs may share the modal, or a "to" after it.
    if not is_sure:  # "It helps people who are ill, are old or have no home"
        starts = [at for at in starts if at.tags.lstrip("a")[0] in kinds]
    if items[1:] and head.says("(?:if|unless) (?:you|they|we|it)") and len(starts) == 2:
        starts = starts[1:]
    return _only(starts, sure=is_sure) if all(at.has("[nspr0j]") for at in starts) else None


def _first_noun(head: Span, items: list[Span], mark: str) -> tuple[int, bool] | None:
    has_articles = all(item.has("^d") for item in items)
    # In "taxes, fees and duties that are due", the last words belong to all three.
    *others, last = (item.has(".[itkwegr]") for item in items)
    if last and not (has_articles or any(others) or mark == ";"):
        return None
    introduced = [rest for _, _, rest in head.around(_INTRODUCER)]
    if introduced and _is_noun_phrase(introduced[-1], mark):
        # In "any warranty of title, fitness or safety", the series starts further in.
        if introduced[-1].has("^d.*i") and not (has_articles or mark == ";"):
            return None
        is_plain = introduced[-1].fits("d?[jnspo]+") and not last
        return introduced[-1].start, is_plain or mark == ";"
    noun = closing_phrase(head)
    lead = head[: len(head) - len(noun)]
    is_describing = "JJ" in {form.tag for form in forms(noun.last)} and items[0].has("^j")
    if not noun or is_describing or not lead.has("[ibzvyeg]$"):
        return None
    if has_articles:
        starts = [at for at in _places(head, "(?<=[ibzvyeg])d") if not at.has(f"{FINITE}|b")]
        return _only(
            [at for at in starts if head.between(at.start - 1, at.start).first != "of"], sure=False
        )
    # "Safe homes, roads and parks" may or may not share "safe", and "tax, rent and loan forms".
    shares_start = (
        len(noun) > 1 and not noun.has("^p+$") and not all(len(i) > 1 for i in items[:-1])
    )
    shares_end = len(items[-1]) > 1 and not noun.has("s$") and all(len(i) == 1 for i in items[:-1])
    is_mixed = noun.has("^d") != items[0].has("^d") or any(others) or last or lead.last == "of"
    return None if shares_start or shares_end or is_mixed else (noun.start, False)


def _is_noun_phrase(item: Span, mark: str) -> bool:
    if mark == ";":
        return item.has("^[djnspo0]") and not item.has(f"^[^wk]*{FINITE}")
    is_aside = item.says(_INTRODUCER) or item.has(f"^[^wk]*{FINITE}")
    return (
        len(item) <= _LONGEST_NOUN_ITEM
        and item.has("^[djnspo0]")
        and item.has("[nsp]")
        and not is_aside
    )


def _places(head: Span, tags: str) -> list[Span]:
    """Return the rest of the head from each match."""
    return [head[found.start() :] for found in re.finditer(tags, head.tags)]


def _only(starts: list[Span], *, sure: bool = True) -> tuple[int, bool] | None:
    """With two places at which the series could start, a list would only be a guess."""
    return (starts[0].start, sure) if len(starts) == 1 else None

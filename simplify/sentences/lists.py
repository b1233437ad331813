"""Sets out a series that closes a long sentence as a list. No word is added or dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpus_text.word_classes import Tag
from corpus_text.words import count_words
from simplify.sentences.clauses import clause, has_verb, masked, opens_with_verb, read
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.scope import CONDITION, DETERMINER, TIME_LIMIT
from simplify.sentences.wording import as_sentence, is_balanced

LEAST_WORDS = 20
_LEAST_PAIR_WORDS = 4  # In each of just two items
_LONGEST_NOUN_ITEM = 12
_JOINT = re.compile(r"[,;] (?:(and|or|and/or) )?| (and|or|and/or) (?!(?:more|less|fewer)\b)")
_INTRODUCER = re.compile(
    r"\b(?:such as|includ(?:es?|ing)(?:,? (?:but (?:is |are )?not limited to|without limitation))?"
    r"|for example|(?:consists?|made up) of)[,:]? |: "
)
_BEFORE_VERB = re.compile(
    r"\b(?:must|may|might|can|cannot|could|will|would|shall|should|to|[Pp]lease)(?: not| also)? "
)
_INFINITIVE = re.compile(rf"\bto (?!{DETERMINER} |you\b|us\b|[A-Z\d])")
_BEFORE_CLAUSE = re.compile(r"\b(?:if|unless|when|where|because|that) ")
_OPENING_CONDITION = re.compile(r"(If|When|Where) ")
_POINTS_BACK = re.compile(
    r"\b(?:it|its|they|them|their|he|she|his|her|th[eo]se|this|that|such|so)\b"
)
_MARKERS = (Tag.PREPOSITION, Tag.TO, Tag.THAT, Tag.IF, Tag.WH, Tag.RELATIVE)
_INNER = (Tag.RELATIVE, Tag.THAT, Tag.WH, Tag.IF, Tag.SUBORDINATOR, Tag.SUBJECT)
_MODIFIERS = (*_INNER, Tag.PREPOSITION, Tag.TO, Tag.OF, Tag.AND, Tag.PARTICIPLE, Tag.ING)


def as_list(sentence: str) -> Iterator[Suggestion]:
    """Yield at most one list: its lead-in, and then each item after "- "."""
    if count_words(sentence) < LEAST_WORDS or not sentence.endswith("."):
        return
    for text in (sentence[:-1], *_with_condition_last(sentence[:-1])):
        for starts in _series(text):
            lead, *items = (text[a:b].strip() for a, b in pairwise([0, *starts, len(text)]))
            is_introduced = count_words(lead) > 2 and (clause(lead) or has_verb(lead))
            if is_introduced and all(map(is_balanced, items)):
                lines = (f"{lead.rstrip(',;:')}:", *(f"- {item}" for item in items))
                yield Suggestion(Construction.LIST, (*lines[:-1], f"{lines[-1]}."), safe=False)
                return


def _with_condition_last(text: str) -> Iterator[str]:
    found, parts = _OPENING_CONDITION.match(text), clause(text)
    if found and parts:
        main = f"{parts.subject} {parts.predicate}".strip()
        if not (_POINTS_BACK.search(main) or CONDITION.search(main) or _JOINT.search(main)):
            condition = parts.opening.removesuffix("then ").rstrip(", ")
            yield f"{as_sentence(main)[:-1]} {condition[0].lower()}{condition[1:]}"


def _series(text: str) -> Iterator[list[int]]:
    """Yield where the items would start, for each "and" or "or" that may join the last one."""
    joints = list(_JOINT.finditer(masked(text)))
    mark = ";" if ";" in masked(text) else ","
    for last in (joint for joint in joints if joint[1] or joint[2]):
        if mark in masked(text)[last.end() :] or (mark == ";" and last[0][0] != ";"):
            continue
        if last[0][0] == " " and _JOINT.search(masked(text), last.end()):
            continue  # Either "and" could be the one that ends the series.
        cuts = [j for j in joints if j.start() < last.start() and j[0][0] == mark] + [last]
        for first in range(len(cuts)):  # The longest series is tried first.
            if any(cut[1] for cut in cuts[first:-1]):
                continue
            ends = [*(cut.start() for cut in cuts[first + 1 :]), len(text)]
            items = [text[cut.end() : end] for cut, end in zip(cuts[first:], ends, strict=True)]
            since = cuts[first - 1].end() if first else 0
            head = text[since : cuts[first].start()]
            start = _first_item(head, items)
            if start is not None and since + start > 0:
                yield [since + start, *(cut.end() for cut in cuts[first:])]


def _first_item(head: str, items: list[str]) -> int | None:
    """Return where in `head` the series starts, if the items are alike and it has one like them."""
    if not all(map(read, items)) or CONDITION.search(items[-1], 3) or TIME_LIMIT.search(items[-1]):
        return None  # A closing condition or date may cover every item.
    start = _like(head, items)
    if start is None or not read(head[start:]):
        return None
    is_slight = (
        len(items) == 1 and min(map(count_words, (head[start:], *items))) < _LEAST_PAIR_WORDS
    )
    return None if is_slight else start


def _like(head: str, items: list[str]) -> int | None:
    own, firsts = read(head), [read(item)[0] for item in items]
    if all(word.tag in _MARKERS for word in firsts):
        same = [word.start for word in own if word.text == firsts[0].text]
        if firsts[0].tag == Tag.TO:
            is_verb = opens_with_verb(items[0][3:])
            same = [at for at in same if opens_with_verb(head[at + 3 :]) == is_verb]
        return _only(same) if len({word.text for word in firsts}) == 1 else None
    if all(map(opens_with_verb, items)):
        anchors = [found.end() for found in _BEFORE_VERB.finditer(masked(head))]
        start = _only([at for at in anchors if opens_with_verb(head[at:])])
        is_sure = start is not None and " " in head[start:] and not _has(head[start:], _INNER)
        return start if is_sure and not _INFINITIVE.search(head, start or 0) else None
    if all(parts and parts.subject and not parts.opening for parts in map(clause, items)):
        start = _only([found.end() for found in _BEFORE_CLAUSE.finditer(masked(head))])
        is_whole = start is not None and clause(head[start:]) and has_verb(head[:start])
        return start if is_whole and not any(_has(item, _INNER[:-1]) for item in items) else None
    if len(items) == 1:
        return None
    if all(
        word.tag == Tag.ING and word.end < len(item)
        for word, item in zip(firsts, items, strict=True)
    ):
        return _only(
            [w.start for before, w in pairwise(own) if w.tag == Tag.ING and before.tag in _MARKERS]
        )
    return _first_noun(head, items) if all(map(_is_noun_phrase, items)) else None


def _first_noun(head: str, items: list[str]) -> int | None:
    has_articles = all(read(item)[0].tag == Tag.DETERMINER for item in items)
    # In "taxes, fees and duties that are due", the last words belong to all three.
    *others, last = (_has(item, _MODIFIERS, skip=1) for item in items)
    if last and not (has_articles or any(others)):
        return None
    if introducers := list(_INTRODUCER.finditer(masked(head))):
        start = introducers[-1].end()
        return start if _is_noun_phrase(head[start:]) else None
    # With neither sign, "safe homes, roads and parks" may or may not share "safe".
    own = pairwise(read(head)[-_LONGEST_NOUN_ITEM:] if has_articles else ())
    starts = [w.start for before, w in own if w.tag == Tag.DETERMINER and before.tag != Tag.OF]
    return _only(starts[-1:])


def _is_noun_phrase(item: str) -> bool:
    own = read(item)
    if not own or own[0].tag in (*_MARKERS, *_INNER, Tag.OF, Tag.ADVERB, Tag.NOT, Tag.MODAL):
        return False
    is_aside = _INTRODUCER.search(f"{item} ") or own[-1].tag in (Tag.PREPOSITION, Tag.OF, Tag.TO)
    return len(own) <= _LONGEST_NOUN_ITEM and not (is_aside or has_verb(item))


def _has(text: str, tags: tuple[Tag, ...], skip: int = 0) -> bool:
    return any(word.tag in tags for word in read(text)[skip:])


def _only(starts: list[int]) -> int | None:
    """With two places at which the series could start, a list would only be a guess."""
    return starts[0] if len(starts) == 1 else None

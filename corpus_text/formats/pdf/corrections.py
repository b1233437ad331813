"""Words that are seen but not meant to be read: those struck out, and those printed twice."""

import re
from bisect import bisect
from collections import defaultdict
from itertools import pairwise

from corpus_text.account import Doubt, Reason
from corpus_text.formats.pdf.layout import Box, Dropped, Word
from corpus_text.formats.pdf.text_layer import TextLayer

# In ems above the baseline. An underline is lower, and the border of a cell higher.
STRIKE_BOTTOM, STRIKE_TOP = 0.14, 0.52
MAX_OVERHANG = 1.5
MAX_STRIKE_RISE = 12  # In points. A steeper line does not say which words it means.
MAX_SLANTS = 50  # More is a drawing or a chart.
_CROSSES = re.compile(r"[Xx/#-]{3,}")
MAX_RUNS_IN_A_LINE = 200


def without_doubles(words: list[Word], dropped: list[Dropped]) -> list[Word]:
    """Programs make bold type by printing twice, and people type crosses over words."""
    if not _has_overprint(words):
        return words
    kept: list[Word] = []
    by_text: dict[str, list[Word]] = defaultdict(list)
    for word in words:
        same, reach = by_text[word.text], word.size / 5
        for other in same[-50:]:
            if abs(other.baseline - word.baseline) < reach and (
                abs(other.left - word.left) < min(reach, 0.7 * (word.right - word.left))
            ):
                dropped.append(Dropped(Reason.DOUBLED, [word]))
                break
        else:
            same.append(word)
            kept.append(word)
    for crosses in [word for word in kept if _CROSSES.fullmatch(word.text)]:
        under = [
            word
            for word in kept
            if abs(word.baseline - crosses.baseline) < word.size / 3
            and crosses.left < (word.left + word.right) / 2 < crosses.right
        ]
        if any(not _CROSSES.fullmatch(word.text) and word.text.strip("_") for word in under):
            dropped += (Dropped(Reason.STRUCK, [word]) for word in under)
            kept = [word for word in kept if word not in under]
    return kept


def _has_overprint(words: list[Word]) -> bool:
    starts = [
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if word.baseline != before.baseline or word.left < before.right - 1
    ]
    runs = sorted(
        (words[a].baseline, words[a].left, words[b - 1].right)
        for a, b in pairwise([0, *starts, len(words)])
        if a < b
    )
    for index, (baseline, left, right) in enumerate(runs):
        for other_baseline, other_left, other_right in runs[index + 1 : index + MAX_RUNS_IN_A_LINE]:
            if other_baseline - baseline > 3:
                break
            if left < other_right - 1 and other_left < right - 1:
                return True
    return False


def without_struck(
    words: list[Word],
    rules: list[Box],
    slants: list[Box],
    marked: list[tuple[Box, Reason]],
    layer: TextLayer,
    dropped: list[Dropped],
) -> list[Word]:
    """Take out the letters that a line runs through or a reviewer has marked, and close the gap."""
    slants = slants if len(slants) <= MAX_SLANTS else []
    flat = [s for s in slants if s.bottom - s.top < min(MAX_STRIKE_RISE, 0.8 * (s.right - s.left))]
    rules = sorted(rules + flat, key=lambda rule: rule.top + rule.bottom)
    depths = [(rule.top + rule.bottom) / 2 for rule in rules]
    through: dict[tuple[float, float], list[Box]] = {}
    for baseline, size in {(word.baseline, word.size) for word in words} if rules else ():
        first, last = (bisect(depths, baseline - ems * size) for ems in (STRIKE_TOP, STRIKE_BOTTOM))
        if first < last:
            through[baseline, size] = rules[first:last]
    if not (through or marked or slants):
        return words
    crossed: dict[Box, list[Word]] = defaultdict(list)
    for word in words:
        for rule in through.get((word.baseline, word.size), ()):
            if rule.left < word.right - 1 and word.left + 1 < rule.right and word.owner:
                crossed[rule].append(word)
    strikes: dict[Word, list[tuple[Box, Reason]]] = defaultdict(list)
    doubtful = {word for slant in slants for word in words if _is_slashed(word, slant)}
    for rule, under in crossed.items():
        covered = sum(min(w.right + w.size / 2, rule.right) - max(w.left, rule.left) for w in under)
        overhang = rule.right - rule.left - covered
        for word in under:
            if overhang < MAX_OVERHANG * word.size + 0.1 * covered:
                strikes[word].append((rule, Reason.STRUCK))
            else:
                doubtful.add(word)
    for box, reason in marked:
        for word in words:
            is_level = box.top < word.baseline - word.size / 3 < box.bottom
            if is_level and box.left < word.right and word.left < box.right and word.owner:
                strikes[word].append((box, reason))
    kept: list[Word] = []
    gap: Word | None = None  # What was taken out at the start of a line.
    for word in words:
        if word in strikes:
            pieces = layer.cut(word, _reasons(word, strikes[word], layer))
        else:
            pieces = iter(
                [(None, word._replace(doubt=Doubt.CROSSED) if word in doubtful else word)]
            )
        for why, piece in pieces:
            if why is None:
                kept.append(
                    piece._replace(left=gap.left) if gap and _is_next(gap, piece) else piece
                )
                gap = None
                continue
            dropped.append(Dropped(why, [piece]))
            if kept and _is_next(kept[-1], piece):
                kept[-1] = kept[-1]._replace(right=piece.right)
            else:
                gap = piece._replace(left=gap.left) if gap and _is_next(gap, piece) else piece
    return kept


def _is_slashed(word: Word, slant: Box) -> bool:
    down = (word.baseline - word.size / 3 - slant.top) / (slant.bottom - slant.top)
    if not (0 < down < 1 and word.text.isalnum()):
        return False
    across = down * (slant.right - slant.left)
    return any(word.left < x < word.right for x in (slant.left + across, slant.right - across))


def _is_next(word: Word, following: Word) -> bool:
    is_level = abs(word.baseline - following.baseline) < word.size / 2
    return is_level and -1 < following.left - word.right < word.size


def _reasons(
    word: Word, strikes: list[tuple[Box, Reason]], layer: TextLayer
) -> list[Reason | None]:
    frame = layer.frames[layer.styles[word.owner].degrees]
    middles = [(box.left + box.right) / 2 for box in map(frame.box, layer.letter_rects(word))]
    return [next((why for box, why in strikes if box.left < x < box.right), None) for x in middles]

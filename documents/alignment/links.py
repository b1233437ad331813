"""Links, and the rewrites that follow from them. All indexes count from 0."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from corpus_text.errors import InputError


class Link(NamedTuple):
    """Lines and the sentences that they became. An empty side is a deletion or an insertion."""

    original: tuple[int, ...]
    simplified: tuple[int, ...]
    confidence: float = 1.0


class LineRewrite(NamedTuple):
    line: int
    action: Literal["rewritten", "deleted", "merged"]
    text: str = ""
    merged_into: int | None = None


def links_from_corrections(sources: Sequence[Collection[int]], line_count: int) -> list[Link]:
    """Build links from the indexes of the original lines that each sentence belongs to.

    Sentences that share a line join one link. Links follow the order of the original, and an
    insertion follows the link of the sentence before it.
    """
    sentences_of: list[list[int]] = [[] for _ in range(line_count)]
    for sentence, lines in enumerate(sources):
        for line in lines:
            if not 0 <= line < line_count:
                raise InputError(
                    f"Sentence {sentence + 1} is linked to line {line + 1}, but the original has "
                    f"lines 1 to {line_count}. Choose one of those, or none for a new sentence."
                )
            sentences_of[line].append(sentence)

    links = []
    placed: set[int] = set()
    for line in range(line_count):
        if line not in placed:
            link = _connected(line, sources, sentences_of)
            placed.update(link.original)
            links.append(link)

    ordered = _insertions_from(0, sources)
    for link in links:
        ordered.append(link)
        for sentence in link.simplified:
            ordered += _insertions_from(sentence + 1, sources)
    return ordered


def rewrites_from_links(links: Sequence[Link], simplified: Sequence[str]) -> list[LineRewrite]:
    """Return one rewrite per original line, in order. An insertion rewrites no line."""
    rewrites = []
    for link in links:
        text = " ".join(simplified[index] for index in link.simplified).strip()
        if not text:
            rewrites += [LineRewrite(line, "deleted") for line in link.original]
        elif link.original:
            first, *others = link.original
            rewrites.append(LineRewrite(first, "rewritten", text))
            rewrites += [LineRewrite(line, "merged", merged_into=first) for line in others]
    return sorted(rewrites, key=lambda rewrite: rewrite.line)


def _connected(
    first: int, sources: Sequence[Collection[int]], sentences_of: Sequence[Collection[int]]
) -> Link:
    lines, waiting = {first}, [first]
    sentences: set[int] = set()
    while waiting:
        for sentence in set(sentences_of[waiting.pop()]) - sentences:
            sentences.add(sentence)
            waiting += set(sources[sentence]) - lines
            lines.update(sources[sentence])
    return Link(tuple(sorted(lines)), tuple(sorted(sentences)))


def _insertions_from(start: int, sources: Sequence[Collection[int]]) -> list[Link]:
    end = start
    while end < len(sources) and not sources[end]:
        end += 1
    return [Link((), (sentence,)) for sentence in range(start, end)]

"""Telling the breaks that end a paragraph from those that an author put inside a sentence."""

from itertools import pairwise

from corpus_text import limits
from corpus_text.blocks import Block
from corpus_text.lines import Kind
from corpus_text.normalise import clean
from corpus_text.wrapping import ends_clause, is_finished, runs_on, starts_mid_sentence

MAX_PHRASE_WORDS = 6
LINE_BREAK = "\0"  # The parser lets none through in text.


def broken_lines(typed: str) -> list[str]:
    return [part for part in map(clean, typed.split(LINE_BREAK)) if part]


def rejoined(parts: list[str]) -> list[str]:
    """Join the lines that breaks part inside a sentence, but not a column of short phrases."""
    are_phrases = all(part.count(" ") < MAX_PHRASE_WORDS for part in parts)
    if len(parts) > 2 and are_phrases and parts[0][0].islower() and not is_finished(parts[-1]):
        return parts
    groups = [[parts[0]]]
    for line, following in pairwise(parts):
        if runs_on(line, following):
            groups[-1].append(following)
        else:
            groups.append([following])
    return [" ".join(group) for group in groups]


def append_mended(blocks: list[Block], block: Block) -> None:
    if blocks and _was_broken(blocks[-1], block):
        block = Block(f"{blocks.pop().text} {block.text}")
    blocks.append(block)


def _was_broken(block: Block, following: Block) -> bool:
    """Recognise a sentence whose author pressed Enter at the end of each line."""
    ending = block.text[-200:]
    return (
        block.kind == following.kind == Kind.SENTENCE
        and len(block.text) < limits.MAX_LINE_CHARACTERS
        and starts_mid_sentence(following.text)
        and not ends_clause(ending)
        and ending.count(" ") > 7
    )

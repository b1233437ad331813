"""The phrases that can go without breaking a sentence, as far as word classes can tell.

A table of literal phrases is too sparse for deletion: in Coster and Kauchak's, "approximately"
goes once in 4,000 times. So each candidate is described by patterns that recur.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corpus_text.words import word_set
from simplify.baselines.rewordings import NEEDED_WORDS, is_content, tags, wording
from simplify.baselines.tokens import ASIDE, Token
from simplify.sentences.wording import is_balanced
from simplify.words.neighbours import ARTICLES, BE

_RELATIVES = frozenset({"which", "who", "whose", "where"})
_OPENERS = word_set(
    """
    in on at for with during after before since from by like unlike despite although though while
    when because following according under
    """
)
_CLOSERS = _RELATIVES | {"with", "including", "such", "although", "though", "while", "but"}
_SUBJECT_STARTS = ARTICLES | {"he", "she", "it", "they", "we", "you", "there", "this", "many"}
_NOUN_STARTS = ARTICLES | _OPENERS | {"of", "its", "his", "their", "your"}
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "had", "can", "will", "must"})
_PLACING = frozenset({"located", "situated", "sited"})
_LONGEST_SHARE = 0.5  # Of a line's tokens


class Deletion(NamedTuple):
    start: int
    end: int
    patterns: tuple[str, ...]  # The most specific first. Square brackets mark what goes.


def deletions(tokens: Sequence[Token]) -> Iterator[Deletion]:
    yield from _single_tokens(tokens)
    if tokens and tokens[-1].text == "." and not any(token.text in ";:" for token in tokens):
        for deletion in (*_between_commas(tokens), *_endings(tokens)):
            inside = tokens[deletion.start : deletion.end]
            is_short = len(inside) <= _LONGEST_SHARE * len(tokens)
            is_quoted = inside[0 if deletion.start else -1].is_fixed
            if is_short and not is_quoted and is_balanced(wording(inside)):
                yield deletion


def _single_tokens(tokens: Sequence[Token]) -> Iterator[Deletion]:
    for index, (token, following) in enumerate(pairwise(tokens)):
        word, before = token.text, tokens[index - 1].text if index else ""
        if token.is_fixed or word in NEEDED_WORDS:
            continue
        if word == ASIDE:
            yield Deletion(index, index + 1, (f"[{word}] {following.text}", f"[{word}]"))
        elif word == "," and following.text in ("and", "or"):
            if "," in wording(tokens[max(0, index - 4) : index]):
                yield Deletion(index, index + 1, (f", ITEM [,] {following.text}",))
        elif word in _PLACING and before in BE and following.text in ("in", "on", "at"):
            yield Deletion(index, index + 1, (f"BE [{word}] PLACE",))
        elif word == "also" or (tags(word) == {"RB"} and word.endswith(("ly", "ever", "fore"))):
            if not index and following.text == ",":
                yield Deletion(0, 2, (f"[{word} ,] …", "[ADVERB ,] …"))
            elif is_content(following.text) and before not in ("and", "or", ",", *NEEDED_WORDS):
                yield Deletion(index, index + 1, (f"[{word}]", "[ADVERB]"))
        elif before in _NOUN_STARTS and _is_adjective(word) and _is_noun(following):
            yield Deletion(index, index + 1, (f"[{word}] NOUN", f"{before} [ADJECTIVE] NOUN"))


def _is_adjective(word: str) -> bool:
    return tags(word) in ({"JJ"}, {"JJ", "RB"}) or ("JJ" in tags(word) and word.endswith("al"))


def _is_noun(token: Token) -> bool:
    return is_content(token.text) and bool(tags(token.text) & {"NN", "NNS"})


def _between_commas(tokens: Sequence[Token]) -> Iterator[Deletion]:
    commas = [index for index, token in enumerate(tokens[:-2]) if token.text == ","]
    if not commas:
        return
    first, last = commas[0], commas[-1]
    opens_clause = tokens[first + 1].text in _SUBJECT_STARTS or commas == [first]
    if tokens[0].text in _OPENERS and opens_clause:
        yield Deletion(0, first + 1, (f"[{tokens[0].text} … ,] …",))
    if (word := tokens[last + 1].text) in _CLOSERS:
        yield Deletion(last, len(tokens) - 1, (f"… [, {word} …] .",))
    if len(commas) == 2 and (word := tokens[first + 1].text) in _RELATIVES:
        yield Deletion(first, last + 1, (f"… [, {word} … ,] …",))


def _endings(tokens: Sequence[Token]) -> Iterator[Deletion]:
    """Yield the phrases that close a sentence whose verb and its complement have gone before."""
    texts = [token.text for token in tokens]
    verb = next((i for i, text in enumerate(texts) if _is_tensed(text)), len(texts))
    if _RELATIVES.intersection(texts[:verb]) or texts[0] in _OPENERS or "that" in texts:
        return
    for index in reversed(range(verb + 3, len(tokens) - 3)):
        word, before, rest = texts[index], tokens[index - 1], texts[index + 1 : -1]
        if "," in rest:
            break
        if before.is_fixed or tags(before.text) in ({"NN"}, {"NNS"}, {"NNS", "VBZ"}):
            is_clause = word in _RELATIVES or (word == "and" and _is_tensed(rest[0]))
            if is_clause or (word in _OPENERS and not any(map(_is_tensed, rest))):
                yield Deletion(index, len(tokens) - 1, (f"… NOUN [{word} …] .",))


def _is_tensed(word: str) -> bool:
    return word in _AUXILIARIES or tags(word) in ({"VBD"}, {"VBZ"}, {"VBD", "VBN"})

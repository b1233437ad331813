"""The short cuts by which long texts are scored must change no score."""

import gc
import random
import sys

import numpy as np
import textstat

from corpus_text.word_classes import Tag
from readability import syllables, tokens
from readability.constructions import CONSTRUCTIONS, count_constructions, pattern_of
from readability.formulas import count


def test_each_construction_is_counted_as_its_pattern_finds_it():
    chance, inner = random.Random(0), [tag for tag in Tag if tag != Tag.START]
    lines = [Tag.START + "".join(chance.choices(inner, k=n % 40)) for n in range(400)]
    tags = np.frombuffer("".join(lines).encode(), np.uint8)
    counts = count_constructions(tags, np.flatnonzero(tags == ord(Tag.START)))
    for column, name in enumerate(CONSTRUCTIONS[:-1]):
        assert counts[:, column].tolist() == [len(pattern_of(name).findall(one)) for one in lines]


def test_numbers_count_as_textstat_counts_them_whatever_their_digits():
    text = "Pay $1,250.75 on the 3rd of May 2027 for H1N1 tests in 3D"
    counts = count([text])
    assert (counts.words, counts.syllables, counts.letters) == (
        textstat.lexicon_count(text),
        textstat.syllable_count(text),
        textstat.letter_count(text),
    )


def test_only_so_many_tokens_are_remembered_and_no_long_one(monkeypatch):
    monkeypatch.setattr(tokens, "MAX_REMEMBERED", 10)
    remembered, long = tokens.Remembered(str.encode), "x" * 100
    for token in [*map(str, range(25)), long]:
        assert remembered[token] == token.encode()
    assert 0 < len(remembered) <= 10 and long not in remembered


def test_unknown_words_do_not_pile_up_in_memory(monkeypatch):
    def blocks_after(numbers):
        for number in numbers:
            syllables.look_up(f"zq{number}")
        syllables.look_up.cache_clear()
        gc.collect()
        return sys.getallocatedblocks()

    monkeypatch.setattr(syllables, "WORDS_KEPT", 2000)
    before = blocks_after(range(2000))
    assert blocks_after(range(2000, 8000)) < before + 2000

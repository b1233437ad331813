import pytest

from corpus_text.forms import inflect, lemmas, stem
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import count_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the fee—not the fine", 5),
        ("the fee--not the fine", 5),
        ("the fee — not the fine", 5),
        ("Monday–Friday", 2),
        ("wait…then go", 3),
        ("pages 10–15", 2),
        ("a co-pay and/or $1,200.50", 4),
    ],
)
def test_a_dash_parts_words_and_a_hyphen_does_not(text, expected):
    assert count_words(text) == expected


@pytest.mark.parametrize(
    "family",
    ["pay pays paid payment payments", "swim swam swum", "tooth teeth", "find found findings"],
)
def test_the_forms_of_a_word_share_a_stem(family):
    assert len(set(map(stem, family.split()))) == 1


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [("vlog", "VBD", "vlogged"), ("skype", "VBG", "skyping"), ("copay", "NNS", "copays")],
)
def test_a_word_outside_the_table_is_regular(lemma, tag, form):
    assert inflect(lemma, tag) == form
    assert lemma in lemmas(form)


def test_word_classes_come_from_the_table_of_forms():
    found = map(word_class, ["the", "payment", "was", "withheld", "quickly", "zxqv"])
    assert list(found) == [
        *(Tag.DETERMINER, Tag.NOMINALISATION, Tag.BE, Tag.PARTICIPLE, Tag.ADVERB, Tag.UNLISTED)
    ]

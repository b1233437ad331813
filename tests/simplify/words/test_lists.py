from collections import Counter
from io import BytesIO

import pytest
from openpyxl import Workbook

from corpus_text.errors import InputError
from simplify.words.common_words import common_words
from simplify.words.glossary import read_glossary
from simplify.words.phrases import phrases
from simplify.words.vocabulary import Vocabulary, default_vocabulary, read_vocabulary


def workbook(*rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("word", ["Went", "children", "child’s", "happier", "doesn't", "texted"])
def test_inflected_forms_count_as_known(word):
    assert word in Vocabulary(["go", "child", "happy", "text"])


@pytest.mark.parametrize("word", ["childish", "unhappy", "happy tenant"])
def test_derived_and_other_words_do_not(word):
    assert word not in Vocabulary(["child", "happy"])


def test_a_british_spelling_is_known_but_a_word_that_only_looks_like_one_is_not():
    vocabulary = Vocabulary(["license", "center", "realize", "morning"])

    assert "licences centres realised" in vocabulary
    assert "mourning" not in vocabulary


def test_the_default_list_has_common_words_and_not_formal_ones():
    hard = ("numerous", "remit", "municipal", "mortgage", "waiver", "bind", "estate")

    assert "buy many books without help" in default_vocabulary()
    assert "printer wax fog" in default_vocabulary()
    assert not any(word in default_vocabulary() for word in hard)


def test_the_default_list_is_what_its_builder_makes():
    assert common_words() == list(default_vocabulary())


def test_no_plain_language_entry_is_listed_twice():
    entries = Counter((phrase.wording, phrase.part) for phrase in phrases())

    assert [entry for entry, count in entries.items() if count > 1] == []


@pytest.mark.parametrize(
    "data",
    [
        b"pay\nrent\ncaf\xc3\xa9\n",
        "Pay\r\n\r\nRent \r\nCafé".encode("cp1252"),
        "pay\nrent\ncafé".encode("utf-16"),
        "pay, rent,\ncafé".encode(),
        "# Week 1\n1. pay (verb)\n2. rent n.\n3. café".encode(),
        "level;headword;note\nA1;pay;give money\nA2;rent;\nA1;café;place\n".encode(),
        "Class list\nWord,Meaning\npay,give money\nrent,home cost\ncafé,place\n".encode(),
        "pay,give money\nrent,the cost of a home\ncafé,a place to eat\n".encode(),
        "pay\tverb\nrent\tnoun\ncafé\tnoun\n".encode(),
        workbook(["Word", "Level"], ["pay", 1], ["rent", 2], ["café", 1]),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert list(read_vocabulary(data, "list")) == ["café", "pay", "rent"]


def test_a_list_may_give_the_forms_of_each_word_in_its_row():
    assert list(read_vocabulary(b"go,went\npay,paid\n", "list")) == ["go", "paid", "pay", "went"]


def test_an_empty_list_is_refused():
    with pytest.raises(InputError, match=r"list\.txt has no words"):
        read_vocabulary(b"\n12\n", "list.txt")


@pytest.mark.parametrize(
    "data",
    [
        b'Term,Explanation\nLien,"a claim, by law"\nred zone,no parking\n',
        b"lien\ta claim, by law\nRed zone\tno parking\n",
        b"lien: a claim, by law\nred zone - no parking\n",
        b'Our terms\nTerm,Explanation\nlien,"a claim, by law"\nred zone,no parking\n',
        b"Definition;Term\na claim, by law;lien\nno parking;red zone\n",
        workbook(
            ["No.", "Term", "Meaning"],
            [1, "lien", "a claim, by law"],
            [2, "red zone", "no parking"],
        ),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(data):
    assert read_glossary(data, "terms") == {"lien": "a claim, by law", "red zone": "no parking"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"lien\ta claim\nescrow\n", "row 2 needs a term and an explanation"),
        (b"lien\ta claim\nLien\ta debt\n", "row 2 explains “Lien” a second time"),
        (b"", "has no terms"),
    ],
)
def test_a_faulty_glossary_is_refused_with_its_row(data, message):
    with pytest.raises(InputError, match=message):
        read_glossary(data, "terms")

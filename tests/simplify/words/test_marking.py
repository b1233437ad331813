import pytest

from corpus_text.words import words
from readability.word_difficulty import word_difficulty
from simplify.words.edits import apply_edits
from simplify.words.glossary import built_in_glossary, explanations
from simplify.words.marking import MarkKind, mark
from simplify.words.neighbours import is_name
from simplify.words.vocabulary import Vocabulary, default_vocabulary


def marked(sentence, *args, kind=None, **options):
    marks = mark(sentence, *args, **options)
    return [sentence[m.start : m.end] for m in marks if kind in (None, m.kind)]


def explain(sentence, term, **options):
    start = sentence.index(term)
    return explanations(sentence, start, start + len(term), **options)


def test_words_off_the_list_are_marked_but_not_their_known_forms():
    assert marked("The children paid a tariff.", Vocabulary(["child", "pay"])) == ["tariff"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Faizabad is in Uttar Pradesh.",
        "Smith and Ms. Okonkwo went to the DMV with $1,200.50.",
        "Write to remittance@example.gov or www.example.gov/forfeiture.",
    ],
)
def test_names_numbers_addresses_and_stop_words_are_never_marked(sentence):
    assert marked(sentence, Vocabulary(["go", "write"])) == []


def test_an_easy_word_is_marked_only_in_its_formal_use_or_off_a_writers_own_list():
    assert marked("We got your request.", default_vocabulary()) == []
    assert marked("You may request it.", default_vocabulary()) == ["request"]
    assert marked("We got your request.", Vocabulary(["get"])) == ["request"]


def test_shall_is_marked_where_it_has_a_plain_word():
    assert marked("The tenant shall pay.") == ["shall"]
    assert marked("Shall we pay?") == []


def test_a_capital_at_the_start_or_in_a_shouted_notice_does_not_make_a_name():
    assert marked("Remit the money.", default_vocabulary()) == ["Remit"]
    assert marked("YOU WAIVE THIS RIGHT.", default_vocabulary()) == ["WAIVE"]


def test_a_stop_word_that_opens_a_sentence_is_not_part_of_a_name():
    assert not is_name("The Tenant must pay.", 0, 3)
    assert is_name("The Tenant must pay.", 4, 10)


def test_a_lower_difficulty_marks_more_words():
    sentence = "The dog may forfeit its dinner."

    assert marked(sentence, max_difficulty=1) == []
    assert marked(sentence, max_difficulty=word_difficulty("forfeit") - 0.01) == ["forfeit"]
    assert marked(sentence, max_difficulty=-1) == ["dog", "forfeit", "dinner"]


@pytest.mark.parametrize(
    ("sentence", "kind", "expected"),
    [
        ("In the event that it rains, stop.", MarkKind.PHRASE, ["In the event that"]),
        ("Please refer to the instructions.", MarkKind.PHRASE, ["refer to"]),
        ("The word refers to your home.", MarkKind.PHRASE, []),
        ("We made a decision.", MarkKind.HIDDEN_VERB, ["made a decision"]),
        ("Perform a full calculation.", MarkKind.HIDDEN_VERB, ["Perform a full calculation"]),
        ("We made a cake.", MarkKind.HIDDEN_VERB, []),
        ("Delays are not uncommon.", MarkKind.DOUBLE_NEGATIVE, ["not uncommon"]),
        ("You are not ineligible.", MarkKind.DOUBLE_NEGATIVE, ["ineligible"]),
        ("Don’t sign unless you agree.", MarkKind.DOUBLE_NEGATIVE, ["unless"]),
        ("Do not include tips.", MarkKind.DOUBLE_NEGATIVE, []),
        ("No pets and no smoking.", MarkKind.DOUBLE_NEGATIVE, []),
        ("Don’t use words they won’t know.", MarkKind.DOUBLE_NEGATIVE, []),
        ("If you do not drive, you need no permit.", MarkKind.DOUBLE_NEGATIVE, []),
    ],
)
def test_roundabout_wording_is_pointed_out(sentence, kind, expected):
    assert marked(sentence, kind=kind) == expected


def test_a_glossary_term_is_marked_whole():
    glossary = {"red zone": "where nobody may park"}

    assert marked("Avoid red zones.", default_vocabulary(), glossary=glossary) == ["red zones"]


def test_an_explanation_goes_in_brackets_after_its_term():
    sentence = "Liens come first."

    assert apply_edits(sentence, [explain(sentence, "Liens")[0].edit]) == (
        "Liens (a legal claim on property until a debt is paid) come first."
    )


def test_the_users_glossary_comes_before_ours():
    found = explain("It is in escrow.", "escrow", glossary={"escrow": "our holding account"})

    assert [explanation.source for explanation in found] == ["glossary", "built-in"]


def test_wordnet_says_what_type_of_thing_it_is_even_if_not_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))

    assert [found.text for found in explain("She drives a limousine.", "limousine")] == [
        "a type of car"
    ]


@pytest.mark.parametrize("word", ["aspirin", "applicability"])
def test_a_distant_kind_or_the_word_itself_is_no_explanation(word):
    assert explain(f"Ask about {word} today.", word) == []


def test_a_word_with_several_usual_senses_gets_no_definition(monkeypatch, tmp_path):
    (tmp_path / "index.noun").write_text("  1 notice\ntablet n 1 1 @ 1 0 00000011  \n")
    (tmp_path / "data.noun").write_text("  1 notice\n00000011 06 n 01 tablet 0 000 | a slab\n")
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))

    assert explain("Take 2 tablets a day.", "tablets") == []


def test_an_installed_wordnet_adds_its_definition(monkeypatch, tmp_path):
    (tmp_path / "index.noun").write_text("  1 notice\nlimousine n 1 1 @ 1 0 00000011  \n")
    (tmp_path / "data.noun").write_text(
        '  1 notice\n00000011 06 n 01 limousine 0 000 | a (large) car; "x"\n'
    )
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))

    assert explain("She drives a limousine.", "limousine")[-1].text == "a car"


@pytest.mark.parametrize("word", ["disallowed", "appeal", "Applicants"])
def test_no_explanation_is_better_than_one_of_another_sense_or_an_empty_one(word):
    assert explain("Applicants may appeal the claim that we disallowed.", word) == []


@pytest.mark.parametrize(
    ("sentence", "term", "expected"),
    [
        ("Claim the deduction on your tax form.", "deduction", ["taxed income"]),
        ("An inference is a logical deduction.", "deduction", []),
        ("Your child is in our custody.", "custody", ["care for a child"]),
        ("He is in police custody.", "custody", ["in jail"]),
        ("The fee is levied by the council.", "levied", []),
        ("We may garnish your wages.", "garnish", ["from your pay for a debt"]),
        ("It is a trademark-related claim.", "trademark", []),
        ("Always wear your hearing protectors.", "protectors", []),
        ("Report any misuse of your card.", "misuse", []),
    ],
)
def test_an_explanation_fits_the_sense_and_the_part_of_speech(sentence, term, expected):
    found = [explanation.text for explanation in explain(sentence, term)]

    assert len(found) == len(expected)
    assert all(map(str.endswith, found, expected))


def test_every_built_in_explanation_is_easier_than_its_term():
    harder = [
        (term, word)
        for term, explanation in built_in_glossary().items()
        for word in words(explanation)
        if word not in default_vocabulary()
        and word_difficulty(word) >= max(map(word_difficulty, words(term)))
    ]

    assert harder == []

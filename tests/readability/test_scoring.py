import math
import subprocess
import sys
from dataclasses import asdict

import pytest
import textstat
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.lines import Kind, TextLine
from readability.constructions import CONSTRUCTIONS
from readability.features import tally
from readability.lexicon import shipped_lexicon
from readability.scoring import MEASURES, assess, cefr_band, line_levels, score_lines, score_text
from readability.word_difficulty import word_difficulty
from tests.readability.samples import LEGAL, PLAIN

GRADES = [name for name in MEASURES if name not in ("sentences", "words")]


def lines_of(texts):
    return [TextLine(text) for text in texts]


def grades(lines):
    return {name: getattr(score_lines(lines), name) for name in GRADES}


@pytest.mark.parametrize(
    "texts",
    [PLAIN, LEGAL, [*PLAIN, "The owner's well-known agent — \"Zxqv\" — won't take $1,200."]],
)
def test_the_formulas_agree_with_textstat_when_the_sentences_do(texts):
    text, scores = " ".join(texts), score_lines(lines_of(texts))

    assert (scores.sentences, scores.words) == (len(texts), textstat.lexicon_count(text))
    for ours, theirs in [
        (scores.flesch_kincaid, textstat.flesch_kincaid_grade),
        (scores.flesch_reading_ease, textstat.flesch_reading_ease),
        (scores.smog, textstat.smog_index),
        (scores.gunning_fog, textstat.gunning_fog),
        (scores.coleman_liau, textstat.coleman_liau_index),
        (scores.ari, textstat.automated_readability_index),
        (scores.dale_chall, textstat.dale_chall_readability_score),
    ]:
        assert ours == pytest.approx(theirs(text), abs=0.006)


def test_abbreviations_and_amounts_do_not_end_a_sentence():
    assert score_text("You must be a U.S. citizen to pay the $1,000.00 fee here.").sentences == 1


def test_a_dash_between_words_scores_as_one_between_spaces():
    text = "Pay the fee—not the fine—by the end of the week. Bring a pen and/or a pad to the desk."
    closed, spaced = score_text(text), score_text(text.replace("—", " — "))
    assert (closed.words, closed.flesch_kincaid) == (21, spaced.flesch_kincaid)


def test_legal_prose_is_several_grades_above_plain_prose():
    plain, legal = grades(lines_of(PLAIN)), grades(lines_of(LEGAL))

    assert plain["level"] < 6 < 11 < legal["level"]
    assert plain["lexical_level"] + 3 < legal["lexical_level"]
    assert plain["grammatical_level"] + 3 < legal["grammatical_level"]


def test_headings_labels_and_table_rows_are_counted_but_move_no_grade():
    furniture = [
        TextLine("Residential Lease Agreement", Kind.HEADING),
        TextLine("Your first name and middle initial", Kind.LABEL),
        TextLine("Deposit | $500 | due at signing | refundable", Kind.TABLE_ROW),
        TextLine("• Passport", Kind.LIST_ITEM),
        TextLine("Date of birth: __________"),
    ]
    form = [*furniture[:2], *lines_of(LEGAL[:2]), *furniture[2:], *lines_of(LEGAL[2:])]

    assert grades(form) == grades(lines_of(LEGAL))
    assert (score_lines(form).sentences, score_lines(form).graded_sentences) == (9, 4)


def test_list_numbers_blanks_and_dot_leaders_move_no_grade():
    listed = [
        TextLine(f"({number}) {text} ________ . . . . . .", Kind.LIST_ITEM)
        for number, text in enumerate(LEGAL, 1)
    ]
    assert grades(listed) == grades(lines_of(LEGAL))


def test_curly_apostrophes_move_no_grade():
    curly = [text.replace("'", "’") for text in PLAIN]
    assert grades(lines_of(curly)) == grades(lines_of(PLAIN))


def test_a_long_document_has_the_level_of_its_parts():
    once, many = grades(lines_of(PLAIN + LEGAL)), grades(lines_of((PLAIN + LEGAL) * 200))
    assert many == pytest.approx(once, abs=0.2)


@pytest.mark.parametrize("text", ["", "Sign here.", "12 34 56. " * 30])
def test_too_little_prose_is_marked_and_gets_no_grade(text):
    scores = score_text(text)
    assert scores.too_short
    assert scores.level is None
    assert scores.flesch_kincaid is None


def test_two_sentences_are_enough_for_a_grade():
    assert score_text(" ".join(PLAIN[:2])).level is not None


@pytest.mark.parametrize("texts", [PLAIN, LEGAL, [*PLAIN, LEGAL[0]], PLAIN[:2]])
def test_lines_average_to_their_text_and_keep_their_order(texts):
    scores, levels = assess(lines_of(texts))

    assert sum(levels) / len(levels) == pytest.approx(scores.level, abs=0.05)
    assert sorted(levels) == [
        level for _, level in sorted(zip(line_levels(texts), levels, strict=True))
    ]


@pytest.mark.parametrize("label", ["Pregnant", "Disabled.", "Marital status", "www.irs.gov/forms"])
def test_a_word_or_short_label_is_easy_even_in_hard_prose(label):
    assert line_levels([label])[0] < 5
    assert assess(lines_of([*LEGAL, label])).line_levels[-1] < 5


def test_a_line_in_another_language_has_no_level_and_moves_no_grade():
    lines = lines_of([*PLAIN, "Si necesita ayuda en español, llame a nuestra oficina."])

    assert grades(lines) == grades(lines_of(PLAIN))
    assert assess(lines).line_levels[-1] is None


def test_plain_lines_fall_in_lower_bands_than_legal_ones():
    assert {cefr_band(level) for level in line_levels(PLAIN)} <= {"A1", "A2", "B1"}
    assert {cefr_band(level) for level in line_levels(LEGAL)} <= {"B2", "C1", "C2"}


@given(st.lists(st.text() | st.sampled_from(LEGAL), max_size=8))
def test_any_text_gets_finite_scores_and_a_level_for_each_line(texts):
    scores, levels = assess(lines_of(texts))

    assert len(levels) == len(texts)
    assert all(level is None or 1 <= level <= 18 for level in levels)
    assert all(value is None or math.isfinite(value) for value in asdict(scores).values())


@pytest.mark.parametrize(
    ("text", "construction", "expected"),
    [
        ("The fee was not paid.", "passive", 1),
        ("She paid the fee.", "passive", 0),
        ("A tenant who smokes must leave.", "relative_clause", 1),
        ("Who smokes?", "relative_clause", 0),
        ("Call us if the person who signed says that you owe rent.", "clause_depth", 3),
        ("Call if you can; write if you cannot.", "clause_depth", 1),
    ],
)
def test_constructions_are_found_without_a_parser(text, construction, expected):
    counts = tally([text], shipped_lexicon()).sums.constructions
    assert counts[0, CONSTRUCTIONS.index(construction)] == expected


@pytest.mark.parametrize(
    ("easy", "hard"),
    [("buy", "procure"), ("start", "commence"), ("pay", "remuneration"), ("the", "zxqvish")],
)
def test_a_familiar_word_is_easier(easy, hard):
    assert 0 <= word_difficulty(easy) < word_difficulty(hard) <= 1


def test_a_word_is_as_hard_however_it_is_written():
    forms = ["lessee", "LESSEE", "Lessee’s", "(lessee),", "the lessee"]
    assert len({word_difficulty(form) for form in forms}) == 1


def test_scoring_imports_neither_django_nor_the_fitting_libraries():
    code = (
        "import sys; from readability.scoring import score_text; score_text('Pay the fee.');"
        "print(*{'django', 'sklearn', 'scipy', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""

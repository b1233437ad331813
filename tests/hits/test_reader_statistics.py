"""The parts of a reader study that need no site: its statistics, its drafts and its table."""

from statistics import fmean

import pytest
from scipy import stats

from benchmarks.reader_studies import Crowd, Design, false_alarms, power
from corpus_text.errors import InputError
from hits.reader_studies.drafts import draft_questions
from hits.reader_studies.findings import Marked, findings, harder_questions
from hits.reader_studies.intervals import Observation, estimate
from hits.reader_studies.power import detectable
from hits.reader_studies.questions import NOT_SAID, LineRange, NewQuestion, read_questions

HEADER = "document,first_line,last_line,question,right,wrong_1,wrong_2\n"


def observed(old, new, passage):
    rows = [("old", old), ("new", new)]
    return [
        Observation((name, n), passage(n), name, value)
        for name, values in rows
        for n, value in enumerate(values)
    ]


@pytest.mark.parametrize(
    ("passage", "peer"), [(lambda n: n, stats.ttest_rel), (lambda n: 0, stats.ttest_ind)]
)
def test_with_no_crossing_the_intervals_are_students(passage, peer):
    old, new = [0.2, 0.9, 0.4, 0.7, 0.5, 0.1], [0.5, 0.8, 0.9, 0.7, 1.0, 0.3]

    value, margin = estimate(observed(old, new, passage), "new", "old")

    assert (value - margin, value + margin) == pytest.approx(peer(new, old).confidence_interval())


def test_with_no_true_difference_about_one_study_in_twenty_finds_one():
    designs = [Design(1, 20, 1), Design(3, 12, 3), Design(8, 8, 4), Design(20, 4, 5)]

    rates = [rate for design in designs for rate in false_alarms(design, Crowd(), 80)]

    assert 0.03 <= fmean(rates) <= 0.07 and max(rates) <= 0.125


def test_the_promised_difference_is_found_four_times_in_five():
    promised, found = power(Design(8, 10, 4), 100)

    assert 0.68 <= found <= 0.92
    assert detectable([3] * 8, 20, 2, 4, 1) < promised < detectable([3] * 8, 10, 2, 4, 5)
    assert detectable([1], 2, 2, 1, 1) is detectable([3, 3], 100, 2, 2, 1) is None


def test_a_few_answers_that_agree_prove_nothing():
    two = [Marked(n, 0, name, {0: name == "new"}, 9) for n, name in enumerate(["old", "new"])]
    four = [*two, *(one._replace(reader=one.reader + 2, passage=1) for one in two)]

    for readings in (two, four):
        old, new = findings(readings, "old")
        assert (new.difference.value, new.difference.sign) == (pytest.approx(1), 0)
        assert old.share_right.high is None or old.share_right.high > 0.5


def test_a_few_readers_whom_the_version_suits_differently_prove_nothing():
    suits, names = [0.0, 0.0, 0.1, 0.9], ["old", "new"]
    rows = [
        Observation(reader, passage, names[is_new], 9 * reader + suit * is_new)
        for passage in range(30)
        for reader, suit in enumerate(suits)
        for is_new in [(reader + passage) % 2]
    ]

    value, margin = estimate(rows, "new", "old")

    assert margin > abs(value)
    assert detectable([3] * 30, 4, 2, 30, 1) > 1.3 * detectable([3] * 30, 4, 2, 10, 1)


def test_more_versions_widen_the_interval_of_each():
    def readings(*names):
        return [Marked((v, n), n % 6, v, {0: n * len(v) % 5 > 1}) for v in names for n in range(60)]

    alone, among = (findings(readings("o", "aa", *more), "o")[1] for more in ([], ["bbb", "cccc"]))

    assert (
        among.difference.low < alone.difference.low < alone.difference.high < among.difference.high
    )


def test_a_harder_question_has_fishers_chance():
    readings = [
        Marked((name, n), 0, name, {"fell": n < right, "rose": n >= right})
        for name, right in (("old", 9), ("new", 3))
        for n in range(10)
    ]

    (harder,) = harder_questions(readings, "old")

    assert harder.question == "fell" and harder.is_clear
    assert harder.chance == pytest.approx(stats.fisher_exact([[3, 7], [9, 1]], "less").pvalue)


@pytest.mark.parametrize(
    ("line", "rights"),
    [
        ("A fee of $1,250.50 applies after ten days.", ["$1,250.50", "10 days"]),
        ("Notice is due in thirty (30) days, or by March 31.", ["30 days", "March 31"]),
        ("You must not keep pets in the building.", ["It is not allowed"]),
        ("The tenant shall return the keys within 1 week.", ["1 week", "It must be done"]),
        ("A delay on the first day of each month may result in a loss of benefits.", []),
        ("See section 4 of form 1040.", []),
    ],
)
def test_drafts_ask_for_amounts_deadlines_and_duties(line, rights):
    drafts = draft_questions([line])

    assert [one.right for one in drafts] == rights
    for one in drafts:
        assert len({one.right, *one.wrong}) == 1 + len(one.wrong) > 2
        assert "April 31" not in one.wrong and not one.text.endswith("within”?")
        assert not any(right in one.text for right in rights)


def test_a_table_may_make_not_said_the_right_answer_or_list_it_as_wrong():
    table = (
        HEADER
        + "lease,2,,Who?,the text doesn't say.,Ann,\nlease,2,2,Why?,None,The text does not say,Rain"
    )

    assert read_questions(table.encode(), "q.csv") == {
        LineRange("lease", 2, 2): [
            NewQuestion("Who?", NOT_SAID, ["Ann"]),
            NewQuestion("Why?", "None", ["Rain"]),
        ]
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("lease,two,,Who?,Ann,Bob,", "row 2: “two” is not a line number"),
        ("lease,2,,Who?,,Bob,", "row 2: Give both the question and its right answer"),
        ("lease,2,,Who?,Ann,ann.,", "row 2: Two options are the same"),
        ("lease,2,,Who?,Ann,,", "row 2: Give from 1 to 4 wrong options"),
    ],
)
def test_a_faulty_row_is_named(row, message):
    with pytest.raises(InputError, match=message):
        read_questions((HEADER + row).encode(), "q.csv")

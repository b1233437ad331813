import pytest

from quality.checks.garbage import check_garbage

ORIGINAL = "The lessee shall remit a co-pay of $25 to Zyxco before taking 10mg of naproxen."


@pytest.mark.parametrize("answer", ["", "   ", "\t\n"])
def test_an_empty_answer_is_refused(answer):
    assert check_garbage(ORIGINAL, answer).check == "empty"


@pytest.mark.parametrize(
    "answer",
    [
        "asdf jkl; qwerty",
        "a s d f",
        "as df gh jk",
        "7dfg 8hjk",
        "...",
        "1234 5678",
        "the the the the",
        "sad",
    ],
)
def test_mashing_is_refused(answer):
    assert check_garbage(ORIGINAL, answer).check == "garbage"


def test_the_unknown_words_are_named():
    finding = check_garbage(ORIGINAL, "You mustt pay bfore you take it.")
    assert finding.words == ("mustt", "bfore")
    assert "“mustt”, “bfore”" in finding.message


@pytest.mark.parametrize(
    "answer",
    [
        "Pay Zyxco $25.",
        "Pay Zyxco’s copay first.",
        "Take 10 mg naproxen.",
        "Don't organise the cheque.",
        "Tell the DMV by 5 p.m.",
        "You must pay the fee to them bfore you take the pill.",
        "Pay.",
    ],
)
def test_names_numbers_british_spelling_and_one_slip_are_not_garbage(answer):
    assert check_garbage(ORIGINAL.replace("remit", "pay"), answer) is None


def test_a_line_without_words_may_be_left_as_it_is():
    assert check_garbage("§ 4.2 (b)", "§ 4.2 (b)") is None

"""What a writer is told about a hard line."""

from readability.advice import advice_on


def test_a_number_is_never_called_a_hard_word():
    assert advice_on("Pay by the 10th or the 23rd.") == []
    assert "“indemnify”." in advice_on("You indemnify us by the 10th.")[0]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quality.reliability import reliability, should_pause


def test_the_interval_is_wilsons():
    # Newcombe (1998), Table I: 81 of 263.
    assert reliability(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_nothing_is_known_of_a_new_worker():
    assert reliability(0, 0) == (0.5, 0, 1)


@given(st.integers(0, 5000), st.integers(0, 5000))
def test_the_rate_lies_within_its_interval(good, bad):
    rate, low, high = reliability(good, good + bad)
    assert 0 <= low <= rate <= high <= 1


def test_a_busy_worker_with_many_flags_is_not_paused():
    assert not should_pause(good=800, total=1000, floor=0.5)


def test_a_bad_start_is_not_enough_to_pause_but_a_bad_record_is():
    assert not should_pause(good=0, total=4, floor=0.5)
    assert not should_pause(good=8, total=20, floor=0.5)
    assert should_pause(good=3, total=20, floor=0.5)


def test_more_good_answers_than_answers_is_an_error():
    with pytest.raises(ValueError, match="not a rate"):
        reliability(3, 2)

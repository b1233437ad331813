import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from corpus_site import turns


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 60)
    return turns.Turns()


def test_turns_do_not_overlap_even_after_one_that_fails(patient):
    inside = []

    def work(number):
        with patient.take():
            inside.append(number)
            time.sleep(0.001)
            company = list(inside)
            inside.remove(number)
        return company

    with pytest.raises(ZeroDivisionError), patient.take():
        raise ZeroDivisionError
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(40), timeout=30)) == [[n] for n in range(40)]


def test_a_turn_that_never_ends_holds_nobody_up():
    line = turns.Turns()

    def work():
        with line.take():
            return "done"

    with ThreadPoolExecutor(1) as pool, line.take():
        assert pool.submit(work).result(30) == "done"

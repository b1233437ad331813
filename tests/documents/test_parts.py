from collections import Counter

import pytest

from tests.factories import make_document

pytestmark = pytest.mark.django_db


def part_of(number, lines):
    return make_document([f"Form {number} has box {number * 1000 + n}." for n in range(lines)]).part


def test_parts_are_shared_out_by_lines():
    assert Counter(part_of(number, 5) for number in range(10)) == {"train": 8, "dev": 1, "test": 1}
    assert part_of(10, 200) == "train"
    assert [part_of(number, 5) for number in (11, 12)] == ["dev", "test"]

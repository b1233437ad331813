import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_text.errors import InputError
from documents.alignment import (
    MAX_CHARACTERS,
    MAX_LINES,
    LineRewrite,
    Link,
    align,
    links_from_corrections,
    rewrites_from_links,
)

RENT = "Rent is payable on the first day of each month, and a late fee of $50 applies thereafter."
PETS = "Tenants shall not keep pets on the premises without written permission."
SMOKE = "Smoking is prohibited in all common areas of the building."
KEYS = "All keys must be surrendered to the landlord upon termination."
REPAIRS = "Requests for repairs must be submitted to the office in writing."
LEASE = [RENT, PETS, SMOKE, KEYS, REPAIRS]
PLAIN = [
    "Pay rent on the first day of each month.",
    "After that, there is a late fee of $50.",
    "Do not keep pets without written permission.",
    "No smoking in the common areas.",
    "Give all keys back to the landlord.",
    "Ask the office for repairs in writing.",
]


def shapes(links):
    return [(list(link.original), list(link.simplified)) for link in links]


@pytest.mark.parametrize(
    ("simplified", "expected"),
    [
        pytest.param(
            PLAIN, [([0], [0, 1]), ([1], [2]), ([2], [3]), ([3], [4]), ([4], [5])], id="split"
        ),
        pytest.param(
            [RENT, "No pets without permission, and no smoking in common areas.", KEYS, REPAIRS],
            [([0], [0]), ([1, 2], [1]), ([3], [2]), ([4], [3])],
            id="merge",
        ),
        pytest.param(
            [RENT, SMOKE, KEYS, "We hope you enjoy your new home!", REPAIRS],
            [([0], [0]), ([1], []), ([2], [1]), ([3], [2]), ([], [3]), ([4], [4])],
            id="deletion and insertion",
        ),
        pytest.param(
            [PLAIN[i] for i in (5, 4, 3, 2, 0, 1)],
            [([0], [4, 5]), ([1], [3]), ([2], [2]), ([3], [1]), ([4], [0])],
            id="reordering",
        ),
        pytest.param(
            [
                PLAIN[0],
                "A late fee of $50 applies thereafter, and tenants shall not keep pets.",
                *LEASE[2:],
            ],
            [([0, 1], [0, 1]), ([2], [2]), ([3], [3]), ([4], [4])],
            id="two to two",
        ),
    ],
)
def test_each_kind_of_change_is_found(simplified, expected):
    assert shapes(align(LEASE, simplified)) == expected


def test_a_repeated_line_is_linked_to_the_copy_in_its_place():
    original = [PETS, "Sign here.", SMOKE, "Sign here.", "Sign here.", KEYS, "Sign here."]
    assert shapes(align(original, original)) == [([i], [i]) for i in range(7)]
    assert ([3], [1]) in shapes(align(original, original[2:]))


def test_a_rewrite_in_other_words_is_placed_by_its_neighbours_with_least_confidence():
    links = align(LEASE, [RENT, "Ask us before you get a dog.", *LEASE[2:]])
    assert shapes(links) == [([i], [i]) for i in range(5)]
    assert min(links, key=lambda link: link.confidence) == links[1]


@pytest.mark.parametrize(
    ("original", "simplified"),
    [
        (
            ["Die Mietzahlung erfolgt monatlich.", "Haustierhaltung ist untersagt."],
            ["Haustiere sind verboten.", "Sie zahlen jeden Monat Miete."],
        ),
        (
            ["租金应于每月第一天支付。", "未经许可不得饲养宠物。"],
            ["不得饲养宠物。", "每月第一天付租金。"],
        ),
    ],
)
def test_other_languages_align(original, simplified):
    assert shapes(align(original, simplified)) == [([0], [1]), ([1], [0])]


texts = st.lists(st.sampled_from([*LEASE, *PLAIN, "", "***"]) | st.text(max_size=20), max_size=10)


@given(texts, texts)
def test_every_line_of_each_side_is_in_exactly_one_link(original, simplified):
    links = align(original, simplified)
    assert sorted(i for link in links for i in link.original) == list(range(len(original)))
    assert sorted(i for link in links for i in link.simplified) == list(range(len(simplified)))
    assert all(0 <= link.confidence <= 1 for link in links)
    rewrites = rewrites_from_links(links, simplified)
    assert [rewrite.line for rewrite in rewrites] == list(range(len(original)))


@pytest.mark.parametrize("text", [["a"] * (MAX_LINES + 1), ["a" * (MAX_CHARACTERS + 1)]])
def test_a_document_past_the_limit_is_refused(text):
    with pytest.raises(InputError, match=r"The simplification has .* at most"):
        align(LEASE, text)


def test_corrections_become_links_and_then_rewrites():
    links = links_from_corrections([{3}, set(), {0, 2}, {2}], 4)
    assert links == [Link((0, 2), (2, 3)), Link((1,), ()), Link((3,), (0,)), Link((), (1,))]
    assert rewrites_from_links(links, ["A.", "New.", "B.", "C."]) == [
        LineRewrite(0, "rewritten", "B. C."),
        LineRewrite(1, "deleted"),
        LineRewrite(2, "merged", merged_into=0),
        LineRewrite(3, "rewritten", "A."),
    ]


@pytest.mark.parametrize("line", [-1, 4])
def test_a_correction_must_name_a_line_of_the_original(line):
    with pytest.raises(InputError, match=f"Sentence 2 is linked to line {line + 1}"):
        links_from_corrections([{0}, {line}], 4)


def printed(result):
    assert result.returncode == 0, result.stderr
    links = map(json.loads, result.stdout.splitlines())
    return [(link["original"], link["simplified"]) for link in links]


def test_the_command_gives_the_files_own_line_numbers(corpus, tmp_path):
    (tmp_path / "a.txt").write_text(f"{RENT}\n\n{PETS}\n{SMOKE}\n")
    (tmp_path / "b.txt").write_text(f"\r\n{PLAIN[0]}\r\n{PLAIN[1]}\r\n\r\n{PLAIN[3]}", "utf-16")
    result = corpus("align", "a.txt", "b.txt", "--lines", "--json")
    assert printed(result) == [([1], [2, 3]), ([3], []), ([4], [5])]


def test_the_command_splits_prose_and_prints_a_table(corpus, tmp_path):
    (tmp_path / "a.txt").write_text(f"{RENT} {PETS}")
    (tmp_path / "b.txt").write_text(" ".join(PLAIN[:2]))
    rows = corpus("align", "a.txt", "b.txt").stdout.splitlines()
    assert rows[1].startswith("1-2") and rows[1].endswith(RENT)
    assert rows[4].startswith("deleted") and rows[4].endswith(PETS)


def test_the_command_names_an_empty_file(corpus, tmp_path):
    (tmp_path / "a.txt").write_text(RENT)
    (tmp_path / "b.txt").write_text("\n\n")
    result = corpus("align", "a.txt", "b.txt", "--lines")
    assert result.returncode != 0
    assert "b.txt" in result.stderr

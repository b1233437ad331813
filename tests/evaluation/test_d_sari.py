import json

import pytest

from evaluation.d_sari import by_document, d_sari

# The worked example of Sun, Jin and Wan (2021), from Wikipedia.
ORIGINAL = (
    "marengo is a town in and the county seat of iowa county , iowa , united states . it has "
    "served as the county seat since august 1845 , even though it was not incorporated until "
    "july 1859 . the population was 2,528 in the 2010 census , a decline from 2,535 in 2000 ."
)
REFERENCE = "marengo is a city in iowa in the US . the population was 2,528 in 2010 ."
OUTPUTS = {
    "in the US . 2,528 in 2010 .": 42.80,
    "marengo is a town in iowa . marengo is a town in the US . in the US . the population was "
    "2,528 . the population in the 2010 census .": 42.91,
    "marengo is a town in iowa , united states . in 2010 , the population was 2,528 .": 48.69,
}


@pytest.mark.parametrize(("output", "expected"), OUTPUTS.items())
def test_it_gives_the_known_values(output, expected):
    assert d_sari(ORIGINAL, output, [REFERENCE])[0] == pytest.approx(expected, abs=0.005)


def test_a_sentence_may_move_between_the_lines_of_its_document():
    originals = ["Remit the rent by the first.", "Retain this notice for your records."]
    references = [["Pay the rent by the first."], ["Keep this notice."]]
    outputs = ["", "Pay the rent by the first. Keep this notice."]
    [whole] = by_document(["a", "a"], originals, outputs, references)
    assert whole[0] == pytest.approx(100)
    assert max(row[0] for row in by_document(["a", "b"], originals, outputs, references)) < 50


def test_the_command_takes_an_exports_index(corpus, tmp_path):
    files = {"o": f"{ORIGINAL}\nkeep it .\n", "r": f"{REFERENCE}\nkeep it .\n", "i": "a\t1\na\t2\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    given = ("--originals", "o", "--outputs", "r", "--references", "r", "--compare", "o", "--json")
    result = json.loads(corpus("evaluate", *given, "--documents", "i").stdout)
    assert (result["documents"], result["d_sari_add"]) == (1, 100)
    assert "d_sari" not in result["intervals"]

"""Whatever a file holds, a reader gives a clean result or an InputError."""

import random
import re
from contextlib import suppress

import pytest

from corpus_text.archives import unpack
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.reading import read_document, read_text
from corpus_text.screening import screen
from corpus_text.tables import read_rows, read_table
from tests.corpus_text.samples import archive, column, pdf, texts, word_file, workbook
from tests.corpus_text.test_account import MERGED, mail

ROUNDS = 100
WORDS = ["you", "pay", "the", "Rent", "U.S.", "fee.", "TOTAL", "$500", "12", "and", "due:", "é"]
MARKS = [
    *"•-–—.,;\"'()|_*#$\t\n\r\f\0\xad²",
    *["\n\n", "1.", "(a)", "pay-\n", ".....", ". . .", "www.", "---\n", "a,b\n", "219-09-9999"],
    *["<p>", "<li>", "<ol start=²>", "<table><tr><td>", "<td>", "<br>", "<nav>", "<pre>", "<sup>"],
    *["</nav>", "<a href=#>", "<div class=menu>", "<main>", "<header>", "</table>", "<select>"],
]
FILES = {
    "a.pdf": pdf(column("Pay the rent on\ntime. Keep it."), pageCompression=0),
    "a.docx": word_file(lambda document: document.add_paragraph("Pay.", "List Number")),
    "a.odt": MERGED["a.odt"],
    "a.rtf": MERGED["a.rtf"],
    "a.eml": bytes(mail("<p>Pay £5.")),
    "a.xlsx": workbook([["a", "b"], [1, "Pay."]]),
    "a.zip": archive({"a.txt": "Pay.", "b.zip": archive({"c.txt": "Go."})}),
}


def read_every_way(data, name):
    is_text = name not in FILES  # Only there does `one_per_line` make a difference.
    for one_per_line in {False, is_text}:
        with suppress(InputError):
            lines = texts(data, name, one_per_line=one_per_line)
            assert all(line and line == clean(line) for line in lines)
            screen(lines)
    with suppress(InputError):
        read_table(data, name, ["a"], ["b"])
    if is_text:  # For a workbook, it would run the same parser again.
        with suppress(InputError):
            read_rows(data, name)
    with suppress(InputError):
        list(unpack(data, name))


def jumble(chance, pieces, most):
    chosen = chance.choices(pieces, k=chance.randint(1, most))
    return "".join(piece + chance.choice(["", " ", " "]) for piece in chosen)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_jumbled_text(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        read_every_way(jumble(chance, WORDS * 3 + MARKS, 60).encode(), name)


@pytest.mark.parametrize("name", FILES)
def test_damaged_files(name):
    chance = random.Random(name)
    for _ in range(ROUNDS // 4):
        data = bytearray(FILES[name])
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        read_every_way(bytes(data), name)


def test_scattered_pages_keep_every_amount():
    chance = random.Random(0)
    for _ in range(ROUNDS):
        page = []
        for y in range(150, 650, 50):
            for x in (50, 330):
                lines = [f"{jumble(chance, WORDS + MARKS[:14], 4)} $7{n}7" for n in range(3)]
                size = chance.choice([7, 10, 10, 13])
                page += column("\n".join(lines), x + chance.randint(0, 20), y, size)
        chance.shuffle(page)
        found = " ".join(line.text for line in read_document(pdf(page), "a.pdf").lines)
        assert len(re.findall(r"\$7\d7", found)) == len(page)


def test_plain_text_keeps_every_word_in_order():
    chance = random.Random(0)
    for _ in range(ROUNDS):
        text = jumble(chance, [*WORDS, "\n", "\n\n", "\t", "(a)", "• "], 80)
        found = "".join(line.text for line in read_text(text))
        assert re.findall(r"\w", found) == re.findall(r"\w", text)

"""Reads the public data sets that the shipped numbers come from, and an operator's own table."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_text.errors import InputError
from corpus_text.files import decode, read_file
from corpus_text.tables import read_table
from readability.levels import CEFR_BANDS, HIGHEST_GRADE

# CLEAR's excerpts were chosen for grades 3 to 12, but carry no grade of their own.
CLEAR_GRADES = (3, 12)
CLEAR_PERCENTILES = (5, 95)

_LEAKS = re.compile(r"""^Intermediate|[^\n -~]|['"]""")
_GRADE = re.compile(r"[0-9]+(?:[.,][0-9]+)?")


class Rated(NamedTuple):
    text: str
    rating: float


def _open(path: Path) -> io.StringIO:
    return io.StringIO(decode(read_file(path), str(path)), newline="")


def _tab_separated(path: Path) -> list[list[str]]:
    return list(csv.reader(_open(path), delimiter="\t", quoting=csv.QUOTE_NONE))


def read_graded_table(path: Path) -> list[Rated]:
    """Read a table with a `text` and a `grade` in each row."""
    table = read_table(read_file(path), str(path), required=("text", "grade"))
    graded = []
    for row in table.rows:
        grade = row.cells["grade"]
        if not _GRADE.fullmatch(grade) or float(grade.replace(",", ".")) > HIGHEST_GRADE:
            raise InputError(
                f"{path}, row {row.number}: the grade “{grade[:40]}” is not a number from 0 to "
                f"{HIGHEST_GRADE}. Write a US grade, such as 7 or 7.5."
            )
        # The untouched cell keeps its line breaks, which mark headings and lists.
        text = row.typed[table.columns.index("text")]
        graded.append(Rated(text, float(grade.replace(",", "."))))
    return graded


def read_clear(data: Path) -> list[Rated]:
    """Return the excerpts, with teachers' judgements of ease stretched onto the grade scale."""
    rows = list(csv.DictReader(_open(data / "clear/clear.csv")))
    hardness = np.array([-float(row["BT_easiness"]) for row in rows])
    scale = np.polyfit(np.percentile(hardness, CLEAR_PERCENTILES), CLEAR_GRADES, 1)
    grades = np.polyval(scale, hardness)
    return [Rated(row["Excerpt"], grade) for row, grade in zip(rows, grades, strict=True)]


def read_one_stop(data: Path, *, as_published: bool = False) -> list[list[str]]:
    """Return the three versions of each OneStopEnglish article, easiest first.

    Only the intermediate files start with their level's name, and lack apostrophes, quotation
    marks and all that is not ASCII. Unless told otherwise, take these away from every version.
    """
    folder = data / "onestopenglish/Texts-SeparatedByReadingLevel"
    articles = []
    for easiest in sorted((folder / "Ele-Txt").glob("*.txt")):
        stem = easiest.name.removesuffix("ele.txt")
        paths = [folder / f"{n}-Txt/{stem}{n.lower()}.txt" for n in ("Ele", "Int", "Adv")]
        texts = [read_file(path).decode("utf-8-sig") for path in paths]
        articles.append(texts if as_published else [_LEAKS.sub("", text) for text in texts])
    if not articles:
        raise InputError(f"{folder} has no articles. Put OneStopEnglish in the data folder.")
    return articles


def read_cefr_sp(data: Path, part: str) -> list[Rated]:
    """Return sentences with the mean of their two CEFR levels, 1 for A1 to 6 for C2."""
    rows = _tab_separated(data / f"cefr-sp/CEFR-SP_Wikiauto_{part}.txt")
    return [Rated(text, (int(first) + int(second)) / 2) for text, first, second in rows]


def read_complex(data: Path, part: str) -> list[Rated]:
    rows = _tab_separated(data / f"complex-lcp/{part}/lcp_single_{part}.tsv")
    return [Rated(word.lower(), float(complexity)) for *_, word, complexity in rows[1:]]


def read_word_ratings(data: Path) -> list[Rated]:
    rows = _tab_separated(data / "word-complexity-lexicon/lexicon.tsv")
    return [Rated(word.lower(), float(rating)) for word, rating in rows]


def read_cefr_words(data: Path) -> dict[str, int]:
    """Return the lowest CEFR level at which each headword is taught."""
    levels: dict[str, int] = {}
    for name in ("cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"):
        for row in csv.DictReader(_open(data / "cefrj" / name)):
            level = CEFR_BANDS.index(row["CEFR"]) + 1
            for word in row["headword"].lower().split("/"):
                levels[word] = min(level, levels.get(word, level))
    return levels

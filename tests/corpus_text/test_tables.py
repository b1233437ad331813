import csv
from io import BytesIO

import openpyxl
import pytest

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.spreadsheet import csv_lines, safe_cell
from corpus_text.tables import ColumnPattern, MissingColumnError, read_rows, read_table
from tests.corpus_text.samples import workbook

COLUMNS = ["original", "answer"]
CLEAN = 'original,answer\n"Pay, or go.",N/A\nIt’s 3,None\n'
EXPECTED = [{"original": "Pay, or go.", "answer": "N/A"}, {"original": "It’s 3", "answer": "None"}]
SAVED = {
    "clean": CLEAN.encode(),
    "Windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "UTF-16 with tabs": 'original\tanswer\n"Pay, or go."\tN/A\nIt’s 3\tNone'.encode("utf-16"),
    "semicolons": "sep=;\noriginal;answer\nPay, or go.;N/A\nIt’s 3;None".encode(),
    "title": f"Answers, May\n\n{CLEAN},\n\n".encode(),
    "header case": CLEAN.replace("original,answer", " Original , ANSWER").encode(),
    "trailing commas": CLEAN.replace("\n", ",,\n").encode(),
    "workbook": workbook(
        [["Notes"]], [["May"], [], COLUMNS, ["Pay, or go.", "N/A"], [], ["It’s 3", "None"]]
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(how):
    table = read_table(SAVED[how], "a", COLUMNS)
    assert (table.columns, [row.cells for row in table.rows]) == (COLUMNS, EXPECTED)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("original,answer\na,b\nPay, or go.,c\n", "row 3 has 3 cells"),
        ("original,answer,comment\na,b,\nPay, or go.,c,\n", "row 3 has 4 cells"),
        ("original,answer,comment\nPay, or go.,c,\n", "row 2 has 4 cells"),
        ('original,answer\n\na,"b\nc,d\n', "row 3: a cell opens with a quotation mark"),
        ('original,answer\na,"b\nc,"d"\n', "row 2: a cell opens with a quotation mark"),
        ("original,answer\nPay\nnow,b\n", "row 2 ends before the column “answer”"),
        ("original,reply\na,b\n", "no column named “answer”. Row 1 has: original, reply"),
        ("original,answer,Answer\n", "2 columns are named “answer”"),
        ("\n", "is empty"),
    ],
)
def test_an_ambiguous_table_is_refused_at_its_row(text, message):
    with pytest.raises(InputError, match=rf"a\.csv.*{message}"):
        read_table(text.encode(), "a.csv", COLUMNS)


def test_empty_columns_beside_a_single_one_leave_no_commas_in_it():
    [row] = read_table(b"word,,\nrent,,\n", "a", ["word"]).rows
    assert row.cells == {"word": "rent"}


def test_rows_can_be_written_back_as_they_came():
    table = read_table(
        b'Answer,WorkerId,My Note\n"a\n b",7,x\n', "a", ["answer"], ["worker_id", "age"]
    )
    [row] = table.rows
    assert row.cells == {"answer": "a b", "worker_id": "7", "my_note": "x", "age": ""}
    assert (table.headers, row.typed) == (["Answer", "WorkerId", "My Note"], ["a\n b", "7", "x"])


def test_columns_are_found_by_pattern_in_a_mechanical_turk_batch():
    batch = b"HITId,Input.sentence1,Answer.simple1,Approve,Reject\nH,Remit it.,Pay it.\n"
    [row] = read_table(batch, "a", [ColumnPattern("answer", r"answer_simple\d+")]).rows
    assert (row.cells["input_sentence1"], row.cells["reject"]) == ("Remit it.", "")


def test_a_missing_column_is_asked_for_by_its_plain_name():
    with pytest.raises(MissingColumnError, match="no column named “value”"):
        read_table(b"document,grade\na,1\n", "a", [ColumnPattern("value", "value|score")])


def test_a_quoted_cell_keeps_its_tab():
    [row] = read_table(b'original\tanswer\n"1.\tRemit it."\tPay it.\n', "a", COLUMNS).rows
    assert row.typed == ["1.\tRemit it.", "Pay it."]


def test_workbook_numbers_read_as_typed():
    [row] = read_rows(workbook([[3, 0.1 + 0.2, 1234567890123, "007"]]), "a")
    assert row.cells == ["3", "0.3", "1234567890123", "007"]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_TABLE_CELLS", 1000, "more than the limit of 1,000 cells"),
        ("MAX_WORKBOOK_CHARACTERS", 1, "more than the limit of 1 characters"),
        ("MAX_WORKBOOK_SECONDS", 0.001, "took too long"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=cause):
        read_rows(workbook([["a"], {"ZZ": "b"}]), "a")


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "a"
    book.save(file := BytesIO())
    with pytest.raises(InputError, match="spans more than the limit"):
        read_rows(file.getvalue(), "a")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" + "," * 100 + "\n" + "x\n" * 100, "limit of 1,000 cells"),
        ("a\n" + "," * 1001, "limit of 1,000 cells"),
        ("a,b\n" + "," * 200, "row 2 has more than the limit of 150 columns"),
        ("a\r" * 201, "limit of 200 lines"),
        ("a" * 200_000, "row 1: a cell is too long"),
    ],
    ids=["short rows", "cells", "columns", "lines", "one long cell"],
)
def test_a_text_table_past_a_limit_is_refused(monkeypatch, text, message):
    monkeypatch.setattr(limits, "MAX_TABLE_CELLS", 1000)
    monkeypatch.setattr(limits, "MAX_TABLE_COLUMNS", 150)
    monkeypatch.setattr(limits, "MAX_LINES", 200)
    with pytest.raises(InputError, match=message):
        read_table(text.encode(), "a.csv", ["a"], ["b"])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            '"Stop," he said\tsaid\n\n"Go\tGo\n',
            [(1, ['"Stop," he said', "said"]), (3, ['"Go', "Go"])],
        ),
        ('"Stop\tStop\nnow"\tnow\n', [(1, ['"Stop', "Stop"]), (2, ['now"', "now"])]),
        ('"Pay, now"\tPay\n', [(1, ["Pay, now", "Pay"])]),
        ('"Pay, now",Pay\nGo,Go', [(1, ["Pay, now", "Pay"]), (2, ["Go", "Go"])]),
    ],
)
def test_a_table_needs_neither_header_nor_quoting(text, rows):
    assert read_rows(text.encode(), "a") == rows


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_a_formula_stays_text(text):
    assert safe_cell(text) == "'" + text


def test_csv_keeps_numbers_and_text_as_they_are():
    rows = [[-3, "-1.5e-3", None], ['Say "a, b"', "x\ny", "a=b"]]
    assert list(csv.reader(csv_lines(["a", "b", "=c"], rows))) == [
        ["a", "b", "'=c"],
        ["-3", "-1.5e-3", ""],
        rows[1],
    ]


@pytest.mark.parametrize("count", [1, 29, 45])
@pytest.mark.parametrize("title", ["", "Export of May,\n"])
def test_a_table_with_no_required_column_loses_no_row(count, title):
    ids = [f"w{n}" for n in range(count)]
    table = read_table("\n".join([f"{title}Worker", *ids]).encode(), "ids.csv", [], ["worker"])
    assert [row.cells["worker"] for row in table.rows] == ids

"""table.txt, as the visitors who may use each method of each address."""

from pathlib import Path

from tests.access.world import GROUPS

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


def read_table():
    table = {}
    for line in Path(__file__).with_name("table.txt").read_text().splitlines():
        if line.startswith("/"):
            address, *rules = line.split()
            table[address] = {method: set() for method in METHODS}
            for method, who in (rule.split("=") for rule in rules):
                table[address][method] = {v for n in who.split("+") for v in GROUPS.get(n, [n])}
    return table


TABLE = read_table()


def reader_of(address):
    """Return the visitor who is shown the most of a page: mostly the administrator."""
    readers = TABLE[address]["GET"]
    return "contributor" if readers == GROUPS["members"] else min(readers)

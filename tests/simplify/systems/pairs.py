"""A small, model-written corpus in which editors are perfectly consistent."""

from itertools import product

from simplify.systems.examples import Example

PEOPLE = ["tenant", "owner", "driver", "student", "worker"]
THINGS = ["form", "ticket", "letter", "key"]
LINE = "The nurse must furnish the card (a copy is fine) to the office."


def pairs(things=THINGS):
    return [
        (
            f"The {person} must furnish the {thing} (see the guide) to the office.",
            f"The {person} must bring the {thing} to the office.",
        )
        for person, thing in product(PEOPLE, things)
    ]


def examples(rows=None):
    return [Example(*row) for row in rows or pairs()]


def write_pairs(folder):
    paths = [folder / "originals.txt", folder / "simple.txt"]
    for path, lines in zip(paths, zip(*pairs(), strict=True), strict=True):
        path.write_text("\n".join(lines))
    return paths

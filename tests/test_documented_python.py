"""Every Python name that the manual shows can be imported, and needs no Django."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
LINTER = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
PACKAGE = "|".join(LINTER["root_packages"])
# These pages are for people who change the project, so they name its insides too.
FOR_DEVELOPERS = {"architecture.md"}


def documented_names():
    pages = [page for page in (ROOT / "docs").glob("*.md") if page.name not in FOR_DEVELOPERS]
    text = "\n".join(page.read_text("utf-8") for page in [ROOT / "README.md", *pages])
    imports = re.findall(rf"^from ((?:{PACKAGE})[\w.]*) import (.+)", text, re.MULTILINE)
    names = {f"{module}.{name}" for module, listed in imports for name in listed.split(", ")}
    called = re.findall(rf"`((?:{PACKAGE})(?:\.\w+)+)\(", text)
    in_table = re.findall(
        r"^\| `(\w+\.\w+)\(", (ROOT / "docs/word-suggestions.md").read_text("utf-8"), re.MULTILINE
    )
    return sorted({*names, *called, *(f"simplify.words.{name}" for name in in_table)})


def test_they_import_without_django():
    code = (
        "import pkgutil, sys; sys.modules['django'] = None;"
        "print(len([pkgutil.resolve_name(name) for name in sys.argv[1:]]))"
    )
    names = documented_names()
    found = subprocess.check_output([sys.executable, "-c", code, *names], text=True, cwd=ROOT)

    assert int(found) == len(names) > 20


def test_the_import_contract_covers_them():
    [contract] = [c for c in LINTER["contracts"] if "django" in c.get("forbidden_modules", ())]
    covered = tuple(f"{module}." for module in contract["source_modules"])

    assert [name for name in documented_names() if not name.startswith(covered)] == []

"""The suite runs with the development tools installed, and they can hide a missing dependency."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.utils import canonicalize_name

from tests.stack import ROOT

# The optional parser, and the tool with which developers build the table of word forms.
OPTIONAL = {"spacy", "lemminflect"}


def installed_for_users():
    lock = tomllib.loads((ROOT / "uv.lock").read_text())
    packages = {package["name"]: package for package in lock["package"]}
    found, waiting = set(), [{"name": "everyday-corpus"}]
    while waiting:
        wanted = waiting.pop()
        package = packages[wanted["name"]]
        if wanted["name"] not in found:
            found.add(wanted["name"])
            waiting += package.get("dependencies", [])
        for extra in wanted.get("extra", []):
            waiting += package["optional-dependencies"][extra]
    return found


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_the_source_imports_only_what_users_get():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    ours = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    installed = installed_for_users()
    there = {*ours, *OPTIONAL, *sys.stdlib_module_names} | {
        module
        for module, names in packages_distributions().items()
        if installed & set(map(canonicalize_name, names))
    }

    missing = {
        (module, str(path.relative_to(ROOT)))
        for package in ours
        for path in (ROOT / package).rglob("*.py")
        for module in imported(path)
        if module not in there
    }

    assert missing == set()

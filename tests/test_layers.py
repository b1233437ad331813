"""`lint-imports` sees imports alone. Templates and address names must keep to the layers too."""

import re
import tomllib

from django.urls import URLResolver, get_resolver

from tests.stack import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
ROWS = [row.split(" | ") for row in CONTRACTS["contracts"][0]["layers"]]
DEPTH = {package: depth for depth, row in enumerate(ROWS) for package in row}
FRAME = re.compile(r"(base|page|[45]0\d\w*)\.html")  # The site's frame, and its error pages.
TEMPLATE = r"""["']([\w/.-]+\.(?:html|md|txt))["']"""
CALL = r"(?:{% url|{% nav_link|reverse\(|reverse_lazy\(|redirect\()\s*"
ADDRESS = CALL + r"""["'](\w+)["']|["'](\w+:\w+)["']"""


def files_of(package):
    return [path for path in (ROOT / package).rglob("*") if path.suffix in (".py", ".html")]


def address_owners(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from address_owners(pattern, prefix + inner)
        elif pattern.name:
            yield prefix + pattern.name, pattern.lookup_str.split(".")[0]


def owners():
    templates = {
        path.relative_to(folder).as_posix(): package
        for package in DEPTH
        for folder in (ROOT / package / "templates", ROOT / package / "jinja2")
        for path in folder.rglob("*.*")
    }
    return templates | dict(address_owners(get_resolver()))


def upward_names(package, text, owner_of):
    names = {*re.findall(TEMPLATE, text), *map("".join, re.findall(ADDRESS, text))}
    names -= set(filter(FRAME.fullmatch, names))
    others = (name for name in names if owner_of.get(name) in DEPTH.keys() - {package})
    return {name for name in others if DEPTH[owner_of[name]] <= DEPTH[package]}


def test_no_package_names_a_template_or_an_address_of_a_higher_one():
    owner_of = owners()
    faulty = """{% url 'releases:data' %}{% include "demo/banner.html" %} reverse("join_demo")"""
    assert len(upward_names("documents", faulty, owner_of)) == 3

    found = {
        str(path.relative_to(ROOT)): names
        for package in DEPTH
        for path in files_of(package)
        if (names := upward_names(package, path.read_text(), owner_of))
    }
    assert found == {}

"""Who made a release and where it lives, as BibTeX and as CITATION.cff."""

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, unquote

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from corpus_text.errors import InputError
from corpus_text.normalise import clean

Manifest = dict[str, Any]
NOBODY_NAMED = "Everyday Corpus contributors"
AUTHOR_RULE = "Write a person as “Family name, Given names”. A name with no comma is a group's."
MAX_AUTHORS, MAX_AUTHOR_LENGTH, MAX_ADDRESS_LENGTH, MAX_DOI_LENGTH = 100, 200, 500, 200
# The characters are those that CITATION.cff's schema allows, less the backslash.
_DOI = re.compile(r"10\.\d{4,9}(\.\d+)?/[A-Za-z0-9:/_;.()\[\]-]+", re.ASCII)
_DOI_PREFIX = re.compile(r"^(doi:\s*|(https?://)?(dx\.)?doi\.org/)", re.IGNORECASE)
# BibTeX counts braces even after a backslash, so those are spelt out.
_TEX = {ord(mark): f"\\{mark}" for mark in "&%$#_"} | {
    ord(mark): f"{{\\text{name}}}"
    for mark, name in {
        "\\": "backslash",
        "{": "braceleft",
        "}": "braceright",
        "~": "asciitilde",
        "^": "asciicircum",
        "`": "asciigrave",  # Three would end the dataset card's block of code.
    }.items()
}


def clean_credit(authors: Iterable[str], homepage: str, doi: str) -> dict[str, Any]:
    """Return what was typed as fields of a `Release`."""
    names = list(dict.fromkeys(filter(None, map(clean, authors))))
    if len(names) > MAX_AUTHORS or any(len(name) > MAX_AUTHOR_LENGTH for name in names):
        raise InputError(
            f"Name at most {MAX_AUTHORS} authors, each in {MAX_AUTHOR_LENGTH} characters or fewer."
        )
    for name in names:
        if name.count(",") > 1 or not all(map(str.strip, name.split(","))):
            raise InputError(f"“{name}” is not one author. Give each on its own. {AUTHOR_RULE}")
    doi = _DOI_PREFIX.sub("", unquote(doi.strip()))
    if doi and not (len(doi) <= MAX_DOI_LENGTH and _DOI.fullmatch(doi)):
        raise InputError(f"“{doi[:MAX_DOI_LENGTH]}” is not a DOI, such as 10.5281/zenodo.1234.")
    return {"authors": names, "homepage": _address(homepage.strip()), "doi": doi}


def _address(typed: str) -> str:
    try:
        if typed:
            URLValidator(["http", "https"])(typed)
    except ValidationError:
        raise InputError("The home address must be a whole one, starting with https://.") from None
    if len(address := quote(typed, safe="%/:?#[]@!$&'()*+,;=")) > MAX_ADDRESS_LENGTH:
        raise InputError(f"The home address has at most {MAX_ADDRESS_LENGTH} characters.")
    return address


def title(manifest: Manifest) -> str:
    return f"Everyday Corpus, release {manifest['name']}"


def authors_of(manifest: Manifest) -> list[tuple[str, str]]:
    """Return each family name and given names, or a group's name and nothing."""
    parted = (name.partition(",") for name in manifest["authors"] or [NOBODY_NAMED])
    return [(family.strip(), given.strip()) for family, _, given in parted]


def bibtex(manifest: Manifest) -> str:
    names = (
        f"{_name_part(family)}, {_name_part(given)}" if given else f"{{{family.translate(_TEX)}}}"
        for family, given in authors_of(manifest)
    )
    fields = {
        "author": " and ".join(names),
        "title": f"{{{title(manifest)}}}",
        "year": manifest["date"][:4],
        "doi": manifest["doi"],
        "url": manifest["url"],
        "note": f"{manifest['edition'].title()} edition, SHA-256 {manifest['hash']}",
    }
    body = ",\n".join(f"  {name} = {{{value}}}" for name, value in fields.items() if value)
    return f"@misc{{everyday-corpus-{manifest['name']},\n{body}\n}}"


def _name_part(text: str) -> str:
    """A bare "and" would start another author."""
    return re.sub(r"(?i)(?<!\S)and(?!\S)", r"{\g<0>}", text.translate(_TEX))


def citation_file(manifest: Manifest) -> str:
    """Citation File Format 1.2.0. It is YAML, of which JSON values are a part."""
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it as below.",
        "type": "dataset",
        "title": title(manifest),
        "authors": [
            {"family-names": family, "given-names": given} if given else {"name": family}
            for family, given in authors_of(manifest)
        ],
        "version": manifest["name"],
        "date-released": manifest["date"],
        "doi": manifest["doi"],
        "url": manifest["url"],
        "identifiers": [
            {"type": "other", "value": manifest["hash"], "description": "SHA-256 of the data"}
        ],
    }
    return "".join(
        f"{name}: {json.dumps(value, ensure_ascii=False)}\n"
        for name, value in fields.items()
        if value
    )

"""The licences that a document can have."""

from typing import NamedTuple

from corpus_text.errors import InputError


class Licence(NamedTuple):
    title: str
    redistributable: bool
    url: str = ""


_CC = "https://creativecommons.org/"
RESTRICTED = "restricted"

# Keys are SPDX identifiers where one exists.
LICENCES = {
    RESTRICTED: Licence("Not redistributable, or unknown", False),
    "public-domain": Licence("Public domain, such as a US federal work", True),
    "CC0-1.0": Licence("CC0 1.0", True, _CC + "publicdomain/zero/1.0/"),
    "CC-BY-4.0": Licence("CC BY 4.0", True, _CC + "licenses/by/4.0/"),
    "CC-BY-SA-4.0": Licence("CC BY-SA 4.0", True, _CC + "licenses/by-sa/4.0/"),
    "CC-BY-SA-3.0": Licence("CC BY-SA 3.0", True, _CC + "licenses/by-sa/3.0/"),
    "CC-BY-NC-4.0": Licence("CC BY-NC 4.0", True, _CC + "licenses/by-nc/4.0/"),
    "CC-BY-NC-SA-4.0": Licence("CC BY-NC-SA 4.0", True, _CC + "licenses/by-nc-sa/4.0/"),
    "Apache-2.0": Licence("Apache 2.0", True, "https://www.apache.org/licenses/LICENSE-2.0"),
    "MIT": Licence("MIT", True, "https://opensource.org/license/mit"),
}


def licence_choices() -> list[tuple[str, str]]:
    return [(key, licence.title) for key, licence in LICENCES.items()]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def licence_id(written: str) -> str:
    """Return the id of a licence however it was typed ("cc by 4.0"). None given is restricted."""
    ids = {_letters(key): key for key in LICENCES} | {"": RESTRICTED, "cc0": "CC0-1.0"}
    try:
        return ids[_letters(written)]
    except KeyError:
        known = ", ".join(LICENCES)
        raise InputError(f"The licence “{written}” is unknown. Use one of: {known}.") from None

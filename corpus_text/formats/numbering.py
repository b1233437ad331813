"""The numbers of list items. Clauses refer to one another by them, so they are part of the text."""

from string import ascii_lowercase

MAX_SPELT_OUT = 399
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def numeral(position: int, style: str) -> str:
    """Write a position in one of HTML's list styles: "1", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 1 <= position <= MAX_SPELT_OUT:
        return str(position)
    if style in "aA":
        rounds, index = divmod(position - 1, len(ascii_lowercase))
        text = ascii_lowercase[index] * (rounds + 1)
    else:
        text = ""
        for letters, value in _ROMAN.items():
            count, position = divmod(position, value)
            text += letters * count
    return text.upper() if style.isupper() else text

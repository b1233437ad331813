"""What a person should look at before a document is published."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus_text.english import NOT_ENGLISH, foreign_share, is_foreign
from corpus_text.lines import TextLine

PERSONAL_DATA = "personal_data"

SOCIAL_SECURITY = "Social Security number"
CARD = "card number"
ACCOUNT = "account number"

MAX_PERSONAL_DATA_FLAGS = 50
MAX_FOREIGN_SHARE = 0.25

_MANY_DIGITS = re.compile(r"\d(?:[ .–-]?\d){5}")
_NINE_DIGITS = re.compile(r"\d(?:[ .–-]?\d){8}")
_NUMBER = re.compile(r"(?<![\w$§/.,–-])(?:[A-Z]{1,3}-?)?\d++(?:[ .–-]\d++){0,12}+(?![\w/]|,\d{3})")
_GROUPED_SOCIAL_SECURITY = re.compile(r"(?<![\w$–-])(?<!\d\.)\d{3}([ .–-])\d\d\1\d{4}(?!\w|[–-]\d)")
_CARD = re.compile(
    r"(?<![\w$–-])(?<!\d\.)[2-6]\d{3}"
    r"(?:\d{9,15}|([ –-])\d{4}\1\d{4}\1\d{4}|([ –-])\d{6}\2\d{4,5})(?!\w|[–-]\d)"
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")
_FILLER = r"(?:[\s:#.|()=-]|\b(?:numbers?|num|no|nbr|id|is|was)\b)*$"
_SOCIAL_SECURITY_LABEL = re.compile(rf"\b(?:ssn?|social security|i?tin){_FILLER}", re.IGNORECASE)
_ACCOUNT_LABEL = re.compile(
    rf"\b(?:account|acct|a/c|routing|aba|checking|savings){_FILLER}", re.IGNORECASE
)
_PUBLIC_LABEL = re.compile(
    rf"(?:§|\b(?:bulletin|form|docket|part|model|section|sec|code|statute|rule)){_FILLER}",
    re.IGNORECASE,
)
_NOT_AN_ACCOUNT = re.compile(r"(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}|\d+\.\d\d|20\d\d[–-]20\d\d")
_NOT_A_DIGIT = re.compile(r"\D")


class Flag(NamedTuple):
    kind: str  # PERSONAL_DATA or NOT_ENGLISH.
    line_number: int
    message: str


def personal_data(text: str) -> list[str]:
    """Return the kinds of personal number in the text: SOCIAL_SECURITY, CARD and ACCOUNT."""
    return list(dict.fromkeys(kind for kind, _ in _personal_numbers(text)))


def screen(lines: Sequence[str | TextLine], unit: str = "line") -> list[Flag]:
    """Flag the first lines that hold personal numbers, and text that is not English.

    `unit` is what the messages call a line.
    """
    texts = [line if isinstance(line, str) else line.text for line in lines]
    flags = []
    for index, text in enumerate(texts):
        for kind, digits in _personal_numbers(text, texts[index - 1] if index else ""):
            place = f"{unit.capitalize()} {index + 1}"
            message = f"{place} seems to hold a personal {kind} that ends in {digits[-2:]}."
            flags.append(Flag(PERSONAL_DATA, index + 1, message))
        if len(flags) >= MAX_PERSONAL_DATA_FLAGS:
            break
    return flags[:MAX_PERSONAL_DATA_FLAGS] + _language_flags(texts, unit)


def _personal_numbers(text: str, line_before: str = "") -> list[tuple[str, str]]:
    """Return each number's kind and digits. On a form, its caption may be on the line before."""
    if not _MANY_DIGITS.search(text):
        return []
    kinds: dict[str, str] = {}
    for kind, number in _candidates(text, line_before):
        digits = _NOT_A_DIGIT.sub("", number)
        if len(set(digits)) > 1 and _is_valid(kind, digits):  # 000-00-0000 is a blank.
            kinds.setdefault(digits, kind)
    return [(kind, digits) for digits, kind in kinds.items()]


def _candidates(text: str, line_before: str) -> Iterator[tuple[str, str]]:
    if _NINE_DIGITS.search(text):
        for match in _GROUPED_SOCIAL_SECURITY.finditer(text):
            if not _PUBLIC_LABEL.search(text[max(0, match.start() - 50) : match.start()]):
                yield SOCIAL_SECURITY, match[0]
        yield from ((CARD, match[0]) for match in _CARD.finditer(text))
    yield from ((ACCOUNT, match[0]) for match in _IBAN.finditer(text) if _is_iban(match[0]))
    for match in _NUMBER.finditer(text):
        caption = text[max(0, match.start() - 50) : match.start()] or line_before[-50:]
        if _SOCIAL_SECURITY_LABEL.search(caption):
            yield SOCIAL_SECURITY, match[0]
        elif _ACCOUNT_LABEL.search(caption) and not _NOT_AN_ACCOUNT.fullmatch(match[0]):
            yield ACCOUNT, match[0]


def _is_valid(kind: str, digits: str) -> bool:
    if kind == SOCIAL_SECURITY:  # No part of an issued number is all zeros.
        return len(digits) == 9 and all(map(int, (digits[:3], digits[3:5], digits[5:])))
    if kind == CARD:
        return _passes_luhn(digits)
    return 6 <= len(digits) <= 34


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10 == 0


def _is_iban(text: str) -> bool:
    """Apply the check of ISO 13616."""
    compact = text.replace(" ", "")
    return int("".join(str(int(sign, 36)) for sign in compact[4:] + compact[:4])) % 97 == 1


def _language_flags(texts: list[str], unit: str) -> list[Flag]:
    if (share := foreign_share(texts)) <= MAX_FOREIGN_SHARE:
        return []
    first = next((number for number, text in enumerate(texts, 1) if is_foreign(text)), 1)
    message = f"About {share:.0%} of the text is not English, starting near {unit} {first}."
    return [Flag(NOT_ENGLISH, first, message)]

"""British spellings, for dictionaries and lists that are American."""

import re

_BRITISH_SPELLINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=..)our", "or"),
        (r"(?<=.[tb])re(?=s?$)", "er"),
        (r"(?<=..)ence(?=s?$)", "ense"),
        (r"(?<=..)ll(?=ed|ing|er|or)", "l"),
        (r"(?<=...)mme", "m"),
        (r"que(?=s?$)", "ck"),
        (r"(?<=.)[ao]e", "e"),
    ]
]


def american_guesses(word: str) -> list[str]:
    """Return what a lower-case word would be in America, were it British. Most are no words."""
    return [
        british.sub(american, word)
        for british, american in _BRITISH_SPELLINGS
        if british.search(word)
    ]

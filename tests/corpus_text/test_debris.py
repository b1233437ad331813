import pytest

from corpus_text.debris import is_debris


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date of Receipt: Time of Receipt: Control Number:", True),
        ("Signature ________ Date ________", True),
        ("Name: | Signature: | Date:", True),
        ("☐ Yes ☐ No", True),
        ("G.L. c. 239, §16(b)(c)(d)(e)&(k).", True),
        ("Warning: keep it dry: damp ruins it.", False),
        ("I certify that on ____ a true copy was served by:", False),
        ("Fees: $25 a month", False),
        ("Go on.", False),
    ],
)
def test_captions_blanks_and_references_are_debris_and_sentences_are_not(text, expected):
    assert is_debris(text) == expected

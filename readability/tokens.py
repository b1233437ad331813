"""Tokens: whatever stands between spaces. Most of a text's are repeats, so each is read once."""

from collections.abc import Callable

LONGEST_WORD = 64  # Longer strings are addresses or junk.
MAX_REMEMBERED = 2**16

_TO_ZEROS = bytes.maketrans(b"123456789", b"000000000")


def with_zeros(text: str) -> str:
    """No score depends on which digits a number has, so numbers of one shape become one token."""
    # `str.translate` is thirty times slower once a text has one letter beyond ASCII.
    return text.encode(errors="surrogatepass").translate(_TO_ZEROS).decode(errors="surrogatepass")


class Remembered(dict[str, bytes]):
    """What `read` makes of each token, packed so that many join quickly into an array."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.read = read

    def __missing__(self, token: str) -> bytes:
        found = self.read(token)
        if len(token) <= LONGEST_WORD:
            if len(self) >= MAX_REMEMBERED:
                self.clear()
            self[token] = found
        return found

"""The large first letters of chapters."""

from statistics import median

from corpus_text.english import english_words
from corpus_text.formats.pdf.layout import Word
from corpus_text.words import words as plain_words

DROP_CAP_SCALE = 1.9
MAX_DROP_CAPS = 10


def with_drop_caps_joined(words: list[Word]) -> list[Word]:
    usual = median([word.size for word in words] or [0])
    letters = [
        word
        for word in words
        if word.size > DROP_CAP_SCALE * usual and len(word.text) == 1 and word.text.isupper()
    ]
    result = list(words)
    for letter in letters[:MAX_DROP_CAPS]:
        beside = [word for word in result if _is_beside(letter, word)]
        rest = min(beside, key=lambda word: word.baseline, default=None)
        if rest is not None and rest.text[0].islower():
            joined = letter.text + rest.text
            if letter.text in "AI" and plain_words(joined)[0] not in english_words():
                joined = f"{letter.text} {rest.text}"
            result[result.index(rest)] = rest._replace(text=joined)
            result.remove(letter)
    return result


def _is_beside(letter: Word, word: Word) -> bool:
    return (
        letter.size > DROP_CAP_SCALE * word.size
        and abs(word.left - letter.right) < word.size
        and -1 < letter.baseline - word.baseline < 0.8 * letter.size
    )

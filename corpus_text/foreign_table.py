"""Builds the shipped table of other languages' words: `python -m corpus_text.foreign_table`."""

from collections import defaultdict

from wordfreq import top_n_list, zipf_frequency

from corpus_text.english import FOREIGN_WORDS
from corpus_text.packed import index_rows, pack_table
from corpus_text.words import word_set

WORDS_PER_LANGUAGE = 6000
MIN_ZIPF_GAP = 1.3  # Twenty times as common as in English.
# A language with a script of its own is known by that.
LANGUAGES = word_set(
    "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
)


def build_table() -> bytes:
    languages = defaultdict(list)
    for code in sorted(LANGUAGES):
        for word in filter(str.isalpha, top_n_list(code, WORDS_PER_LANGUAGE)):
            if zipf_frequency(word, code) - zipf_frequency(word, "en") >= MIN_ZIPF_GAP:
                languages[word].append(code)
    return pack_table(index_rows({word: " ".join(codes) for word, codes in languages.items()}))


if __name__ == "__main__":
    FOREIGN_WORDS.write_bytes(build_table())

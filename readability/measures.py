"""What each computed score means. Importing this loads no model."""

from typing import NamedTuple


class MeasureInfo(NamedTuple):
    title: str
    description: str
    reference: str = ""
    higher_is_harder: bool = True


_KINCAID = (
    "Kincaid, Fishburne, Rogers and Chissom (1975). Derivation of new readability formulas for "
    "Navy enlisted personnel."
)
_HEILMAN = (
    "After Heilman, Collins-Thompson, Callan and Eskenazi (2007). Combining lexical and "
    "grammatical features to improve readability measures for first and second language texts."
)
_PELLOW = (
    "Pellow and Eskenazi (2014). An open corpus of everyday documents for simplification tasks."
)

MEASURES = {
    "sentences": MeasureInfo(
        "Sentences", "Lines with a word in them, headings, labels and table rows included.", _PELLOW
    ),
    "words": MeasureInfo("Words", "Words and numbers in all lines.", _PELLOW),
    "words_per_sentence": MeasureInfo(
        "Words per sentence",
        "The mean length of a sentence. Headings, labels and table rows are left out.",
        _PELLOW,
    ),
    "flesch_kincaid": MeasureInfo(
        "Flesch-Kincaid", "A US grade, from sentence length and syllables per word.", _KINCAID
    ),
    "flesch_reading_ease": MeasureInfo(
        "Flesch reading ease",
        "About 0 to 100, from sentence length and syllables per word. Higher is easier.",
        "Flesch (1948). A new readability yardstick.",
        higher_is_harder=False,
    ),
    "smog": MeasureInfo(
        "SMOG",
        "A US grade, from the words of three or more syllables per sentence.",
        "McLaughlin (1969). SMOG grading: a new readability formula.",
    ),
    "gunning_fog": MeasureInfo(
        "Gunning fog",
        "A US grade, from sentence length and the share of long, unfamiliar words.",
        "Gunning (1952). The technique of clear writing.",
    ),
    "coleman_liau": MeasureInfo(
        "Coleman-Liau",
        "A US grade, from sentence length and letters per word.",
        "Coleman and Liau (1975). A computer readability formula designed for machine scoring.",
    ),
    "ari": MeasureInfo(
        "Automated readability index",
        "A US grade, from sentence length and characters per word.",
        "Smith and Senter (1967). Automated readability index.",
    ),
    "dale_chall": MeasureInfo(
        "Dale-Chall",
        "From sentence length and the share of words outside a list of 3,000 easy ones. "
        "Under 5 suits grade 4; 9 and over suits college.",
        "Dale and Chall (1948). A formula for predicting readability.",
    ),
    "lexical_level": MeasureInfo(
        "Lexical level (L)", "An approximate US grade, from the words alone.", _HEILMAN
    ),
    "grammatical_level": MeasureInfo(
        "Grammatical level (G)",
        "An approximate US grade, from constructions such as passives, relative clauses and "
        "clause depth.",
        _HEILMAN,
    ),
    "level": MeasureInfo(
        "Reading level",
        "The best overall estimate: L and G combined, as an approximate US grade.",
        "Fitted to Crossley and others (2023). A large-scaled corpus for assessing text "
        "readability.",
    ),
}

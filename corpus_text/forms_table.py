"""Builds the shipped table of word forms from LemmInflect's dictionaries, which are slow to load.

Run `python -m corpus_text.forms_table` with the development tools installed. The table has two
sections:

1. Readings: a word, then "lemma:TAG" for each way to read it.
2. Inflections: "lemma:TAG", then its usual spelling.
"""

from lemminflect import config, getAllInflections, getAllLemmas
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
from lemminflect.codecs.OverridesCodec import OverridesCodec

from corpus_text.forms import BASE_TAGS, NOUN, TABLE, TAGS
from corpus_text.packed import index_rows, pack_table


def build_table() -> bytes:
    words = _dictionary_words()
    readings = {word: " ".join(found) for word in words if (found := _readings(word))}
    inflections = {
        f"{lemma}:{tag}": spellings[0]
        for lemma in words
        for part, tags in TAGS.items()
        for tag in tags
        if tag != BASE_TAGS[part] and (spellings := _spellings(lemma, part, tag))
    }
    return pack_table(index_rows(readings), index_rows(inflections))


def _dictionary_words() -> set[str]:
    # LemmInflect has no function that lists its words.
    words = {
        *LemmaLUCodec.load(config.lemma_lu_fn),
        *OverridesCodec.load(config.lemma_overrides_fn),
        *InflectionLUCodec.load(config.inflection_lu_fn),
        *OverridesCodec.load(config.infl_overrides_fn),
    }
    return set(filter(str.islower, words))


def _readings(word: str) -> list[str]:
    return [
        f"{lemma}:{tag}"
        for part, lemmas in sorted(getAllLemmas(word).items())
        for lemma in lemmas
        for tag in TAGS.get(part, ())
        if word in _spellings(lemma, part, tag)
    ]


def _spellings(lemma: str, part: str, tag: str) -> list[str]:
    if tag == BASE_TAGS[part]:
        return [lemma]
    inflections = getAllInflections(lemma, part)
    if tag == "VBN" and tag not in inflections:
        tag = "VBD"
    spellings = list(inflections.get(tag, ()))
    if part == NOUN:  # Most singulars are also listed as plurals, for their use as mass nouns.
        return spellings[:1] + [other for other in spellings[1:] if other != lemma]
    return spellings


if __name__ == "__main__":
    TABLE.write_bytes(build_table())

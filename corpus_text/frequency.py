"""How common a word is."""


def zipf(word: str) -> float:
    """Return the base-10 logarithm of its uses in a billion English words."""
    from wordfreq import zipf_frequency  # Slow to import, and most processes never ask.

    return zipf_frequency(word, "en")

"""MinHash sketches (Broder 1997), which estimate how much wording two texts share."""

import hashlib
import string
from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np

SHINGLE_WORDS = 4
SAMPLE = 2048  # The shingles with the lowest hashes stand for a long text.
BATCH_LINES = 5000
# Texts that share half of their shingles have a band in common 99.6% of the time.
BANDS, BAND_SIZE = 42, 3

_MULTIPLIERS = np.frombuffer(hashlib.shake_128(b"sketch").digest(8 * BANDS * BAND_SIZE), "<u8") | 1
_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def digest(texts: Sequence[str]) -> str:
    """The same for the same text, wherever its lines break."""
    hashed = hashlib.sha256()
    for index, batch in enumerate(_batches(texts)):
        hashed.update((f" {batch}" if index else batch).encode())
    return hashed.hexdigest()


def sketch(texts: Sequence[str]) -> bytes:
    sample = np.empty(0, np.uint64)
    for shingles in map(_shingles, _batches(texts)):
        if len(sample) == SAMPLE:
            shingles = shingles[shingles < sample[-1]]
        merged = np.sort(np.concatenate([sample, shingles]))  # Many times faster than np.union1d.
        sample = merged[np.append(True, merged[1:] != merged[:-1])][:SAMPLE]
    lowest = np.multiply.outer(_MULTIPLIERS, sample).min(axis=1, initial=2**64 - 1)
    return lowest.astype("<u4").tobytes()


def bands(sketched: bytes) -> list[int]:
    size = 4 * BAND_SIZE
    return [n << 32 | crc32(sketched[n * size : (n + 1) * size]) for n in range(BANDS)]


def resemblance(one: bytes, other: bytes) -> float:
    """Estimate the share of all their shingles that both texts have, to about 0.04."""
    return float(np.mean(np.frombuffer(one, "<u4") == np.frombuffer(other, "<u4")))


def _batches(texts: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(texts), BATCH_LINES):
        yield " ".join(texts[start : start + BATCH_LINES])


def _shingles(text: str) -> np.ndarray:
    # Stored fingerprints were made from these words, so `corpus_text.words` cannot replace them.
    plain = text.replace("’", "'").encode("ascii", "ignore").translate(_PUNCTUATION).lower()
    words = plain.split() or text.encode().split()
    hashes = np.fromiter(map(crc32, words), np.uint64, len(words))
    count = max(len(words) - SHINGLE_WORDS + 1, 1)
    shingles = np.zeros(count, np.uint64)
    for offset in range(min(SHINGLE_WORDS, len(words))):
        shingles = (shingles ^ hashes[offset : offset + count]) * _MULTIPLIERS[offset]
        shingles ^= shingles >> np.uint64(29)
    return shingles

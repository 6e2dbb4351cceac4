"""A sample of a text's runs of letters. Texts that share a passage share shingles."""

import string

import numpy as np
from numpy.typing import NDArray

Shingles = NDArray[np.uint32]

ONE_IN = 24
"""A shingle stands for about so many bytes of text."""
SAME = 0.8
"""A text with this share of its shingles in another is that text again."""
_MOST_BYTES = 24_000
_RUN = 32
_UNREAD = (
    string.punctuation + string.whitespace + string.digits
).encode()  # Dates and counts vary.
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)
_KEPT_BELOW = np.uint64(2**64 // ONE_IN)
_LOW_BITS = np.uint64(27)  # They depend on few of a run's bytes.


def shingles_of(text: str) -> Shingles:
    """Sorted and distinct. Runs of bytes need no notion of a word, so any script will do."""
    data = text[:_MOST_BYTES].encode(errors="replace").lower().translate(None, _UNREAD)
    if len(data) < _RUN:
        return np.empty(0, np.uint32)
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,)).copy()
    sixteens = eights[:-8] * _MIXERS[0] + eights[8:]
    hashes = (sixteens[:-16] * _MIXERS[1] + sixteens[16:]) * _MIXERS[2]
    kept = hashes[hashes <= max(_KEPT_BELOW, hashes.min())]  # Even a short text has one.
    shingles = (kept >> _LOW_BITS).astype(np.uint32)
    shingles.sort()
    return np.append(shingles[:1], shingles[1:][shingles[1:] != shingles[:-1]])


def share_within(part: Shingles, whole: Shingles) -> float:
    return len(np.intersect1d(part, whole, assume_unique=True)) / max(1, len(part))

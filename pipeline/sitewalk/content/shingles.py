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
_KEPT_UP_TO = np.uint64(2**64 // ONE_IN)
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93, 0xFF51AFD7ED558CCD], np.uint64
)


def shingles_of(text: str) -> Shingles:
    """Sorted and distinct. Runs of bytes need no notion of a word, so any script will do."""
    data = text[:_MOST_BYTES].encode(errors="replace").lower().translate(None, _UNREAD)
    runs = len(data) - _RUN + 1
    if runs <= 0:
        return np.empty(0, np.uint32)
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,)).copy()  # Aligned, for speed.
    hashes = np.zeros(runs, np.uint64)
    for start, mixer in zip(range(0, _RUN, 8), _MIXERS, strict=True):
        hashes ^= eights[start : start + runs]
        hashes *= mixer
        hashes ^= hashes >> np.uint64(29)
    kept = hashes[hashes <= max(_KEPT_UP_TO, hashes.min())]  # Even a short text has one.
    shingles = np.sort(kept.astype(np.uint32))  # On a long page, np.unique is ten times as slow.
    return np.append(shingles[:1], shingles[1:][shingles[1:] != shingles[:-1]])


def share_within(part: Shingles, whole: Shingles) -> float:
    return len(np.intersect1d(part, whole, assume_unique=True)) / max(1, len(part))

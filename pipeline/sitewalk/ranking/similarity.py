"""How alike two linked pages are, judged by their links (Zhang et al., formulas 4 to 6).

The product of the link matrix with its transpose would give every overlap, but one menu makes
it dense. So overlaps are counted for linked pairs alone, on link vectors packed 64 to a word.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Integers = NDArray[np.integer]

# Both keep the arrays of one batch small enough for the processor's cache.
_BATCH_WORDS = 2**16
_TABLE_WORDS = 2**18
_FEW_PAGES = 50  # For so few, the whole product takes less time than packing.


def link_similarity(links: csr_array) -> NDArray[np.float64]:
    """The cosine of in-links plus the cosine of out-links, for each stored link in order.

    `links` holds each pair once.
    """
    sources, targets = links.tocoo().coords
    return _cosines(links, sources, targets) + _cosines(links.T.tocsr(), sources, targets)


def _cosines(vectors: csr_array, left: Integers, right: Integers) -> NDArray[np.float64]:
    # A zero vector overlaps with nothing, so any length gives it the cosine 0.
    lengths = np.sqrt(np.diff(vectors.indptr).clip(min=1))
    if len(lengths) <= _FEW_PAGES:
        dense = vectors.toarray().astype(np.int32)
        overlaps = (dense @ dense.T)[left, right]
    else:
        overlaps = _overlaps(_pack(vectors), left, right)
    cosines: NDArray[np.float64] = overlaps / lengths[left]
    cosines /= lengths[right]
    return cosines


def _pack(vectors: csr_array) -> csr_array:
    """Rows of 64-bit words. Columns go in order of popularity, so a menu shares one word."""
    height, width = vectors.shape
    order = np.argsort(np.bincount(vectors.indices, minlength=width), kind="stable")
    columns = np.argsort(order).astype(vectors.indices.dtype)[vectors.indices]
    bits = np.uint64(1) << (columns % 64).astype(np.uint64)
    shape = height, width // 64 + 1
    packed = csr_array((bits, columns // 64, vectors.indptr.copy()), shape=shape)
    packed.sum_duplicates()
    return packed


def _overlaps(packed: csr_array, left: Integers, right: Integers) -> Integers:
    """The bits that each pair of rows has in common.

    The words of the shorter row are looked up in the longer, so a link to a page that all
    others link to costs no more than any other link.
    """
    sizes = np.diff(packed.indptr)
    swap = sizes[left] < sizes[right]
    longer, shorter = np.where(swap, right, left), np.where(swap, left, right)
    pairs = np.flatnonzero(sizes[shorter])
    pairs = pairs[np.argsort(longer[pairs])]
    longer, shorter = longer[pairs], shorter[pairs]

    table_rows = max(1, _TABLE_WORDS // packed.shape[1])
    batches = np.cumsum(sizes[shorter]) // _BATCH_WORDS + longer // table_rows
    starts = np.flatnonzero(np.diff(batches, prepend=-1))
    overlaps = np.zeros(len(left), dtype=np.int32)
    for start, end in pairwise([*starts, len(pairs)]):
        overlaps[pairs[start:end]] = _count_batch(packed, longer[start:end], shorter[start:end])
    return overlaps


def _count_batch(packed: csr_array, longer: Integers, shorter: Integers) -> Integers:
    table = packed[longer[0] : longer[-1] + 1].toarray()
    words = packed[shorter]
    cells = np.repeat((longer - longer[0]) * table.shape[1], np.diff(words.indptr)) + words.indices
    common = np.bitwise_count(table.take(cells) & words.data)
    counts: Integers = np.add.reduceat(common, words.indptr[:-1], dtype=np.int32)
    return counts

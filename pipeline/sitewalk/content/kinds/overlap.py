"""Who contains whom. A passage belongs to the likeliest original among the pages with it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sitewalk.content.shingles import Shingles
from sitewalk.content.template import FEWEST_PAGES

Numbers = NDArray[np.intp]
Values = NDArray[np.float64]
_MOST_SHINGLES = 3_000_000


class Overlap(NamedTuple):
    """For each page, in shingles."""

    size: Values
    unique: Values
    """No other page has these."""
    repeated: Values
    """Other pages of its group have these."""


class Borrowing(NamedTuple):
    """For each page, in shingles."""

    borrowed: Values
    """These belong to a page of another group, or to one with its title."""
    source: Numbers
    """The page that most of them belong to, or -1."""
    from_source: Values
    lent: Values
    """These belong to it, and other pages borrow them."""


class Passages:
    """The shingles of all pages, less what most pages of a group have."""

    def __init__(self, shingles: Sequence[Shingles], groups: Numbers) -> None:
        self._count, self._groups = len(shingles), groups
        # Sorting takes many times their memory, so on a huge site a part stands for the rest.
        self._one_in = 1 + sum(map(len, shingles)) // _MOST_SHINGLES
        if self._one_in > 1:
            shingles = [each[each % self._one_in == 0] for each in shingles]
        pages = np.repeat(np.arange(self._count, dtype=np.int32), [len(s) for s in shingles])
        hashes = np.concatenate([*shingles, np.empty(0, np.uint32)])
        pages, hashes = _by_hash(pages, hashes)
        holders = _run_lengths(hashes)
        unique = self._tally(pages[holders == 1])
        pages, hashes = pages[holders > 1], hashes[holders > 1]

        group = groups[pages]
        _, pair, pairs = np.unique(
            hashes.astype(np.uint64) << np.uint64(32) | group.astype(np.uint64),
            return_inverse=True,
            return_counts=True,
        )
        in_group = pairs[pair]
        is_own = in_group < np.maximum(FEWEST_PAGES, 0.6 * np.bincount(groups))[group]
        self._pages, self._hashes = pages[is_own], hashes[is_own]
        repeated = self._tally(pages[is_own & (in_group > 1)])
        self.overlap = Overlap(unique + self._tally(self._pages), unique, repeated)

    def borrowing(self, ranks: Numbers, titles: Numbers, lists: NDArray[np.bool_]) -> Borrowing:
        """The page with the lowest rank is the original. Siblings may quote each other freely,
        unless they have one title and length, or are `lists`.
        """
        order = np.lexsort((ranks[self._pages], self._hashes))
        pages, hashes = self._pages[order], self._hashes[order]
        owners = pages[np.searchsorted(hashes, hashes)]
        ours, theirs = self.overlap.size[pages], self.overlap.size[owners]
        is_as_long = np.minimum(ours, theirs) > 0.7 * np.maximum(ours, theirs)
        is_again = (titles[owners] == titles[pages]) & is_as_long
        is_apart = (self._groups[owners] != self._groups[pages]) | is_again
        is_borrowed = (owners != pages) & (is_apart | lists[pages])
        is_lent = (owners == pages) & np.isin(hashes, hashes[is_borrowed])
        pairs = pages[is_borrowed].astype(np.int64) * self._count + owners[is_borrowed]
        pairs, counts = np.unique(pairs, return_counts=True)
        rising = np.lexsort((-ranks[pairs % self._count], counts))
        borrowers, sources = np.divmod(pairs[rising], self._count)
        source, from_source = np.full(self._count, -1), np.zeros(self._count)
        source[borrowers], from_source[borrowers] = sources, counts[rising]  # The last one stays.
        lent = self._tally(pages[is_lent])
        return Borrowing(self._tally(pages[is_borrowed]), source, from_source * self._one_in, lent)

    def _tally(self, pages: NDArray[np.int32]) -> Values:
        return np.bincount(pages, minlength=self._count).astype(np.float64) * self._one_in


def _by_hash(pages: NDArray[np.int32], hashes: Shingles) -> tuple[NDArray[np.int32], Shingles]:
    """Sorting each pair as one number is many times quicker than a stable argsort."""
    pairs = hashes.astype(np.uint64) << np.uint64(32) | pages.astype(np.uint64)
    pairs.sort()
    return pairs.astype(np.int32), (pairs >> np.uint64(32)).astype(np.uint32)


def _run_lengths(rising: Shingles) -> NDArray[np.int32]:
    """For each value, how often it occurs."""
    starts = np.flatnonzero(np.concatenate(([True], rising[1:] != rising[:-1], [True])))
    lengths = np.diff(starts).astype(np.int32)
    return np.repeat(lengths, lengths)[: len(rising)]

"""How good a boundary is, by the measures of the paper's section VI-B."""

from collections.abc import Set
from typing import NamedTuple


class Measures(NamedTuple):
    """The first five are over the pages clustered, so a page never visited costs them nothing."""

    accuracy: float
    precision: float
    recall: float
    f_measure: float
    score: float
    """The mean of the four above."""
    target_coverage: float
    """The share of the true target pages that were clustered, rightly or not."""
    noise_coverage: float


def measure(site: Set[str], noise: Set[str], true_site: Set[str], true_noise: Set[str]) -> Measures:
    """Compare the two clusters with the truth. A page in neither true set does not count."""
    kept, lost = len(site & true_site), len(noise & true_site)
    leaked, refused = len(site & true_noise), len(noise & true_noise)
    four = (
        _share(kept + refused, kept + refused + lost + leaked),
        _share(kept, kept + leaked),
        _share(kept, kept + lost),
        _share(2 * kept, 2 * kept + lost + leaked),
    )
    return Measures(
        *four,
        score=sum(four) / 4,
        target_coverage=_share(kept + lost, len(true_site)),
        noise_coverage=_share(leaked + refused, len(true_noise)),
    )


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0

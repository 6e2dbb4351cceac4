"""Draws the confusion matrix. It needs the `plots` extra."""

import warnings
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from sitewalk.errors import InputError, missing_extra
from sitewalk.topics.measures import Evaluation

_SUFFIXES = (".png", ".svg", ".pdf")
_MOST_NUMBERED = 40


def check_picture(path: Path) -> Path:
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot draw {path}.\nGive --plot a name that ends in .png, .svg or .pdf")
    if find_spec("matplotlib") is None:
        raise missing_extra("plots", "--plot")
    return path


def draw_confusions(result: Evaluation, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    truths = list(result.per_class)
    given = list(dict.fromkeys([*truths, *(mistake.taken_for for mistake in result.confusions)]))
    counts = np.zeros((len(truths), len(given)), int)
    for mistake in result.confusions:
        counts[truths.index(mistake.label), given.index(mistake.taken_for)] = mistake.sites
    sizes = np.array([score.sites for score in result.per_class.values()])
    np.fill_diagonal(counts, sizes - counts.sum(axis=1))
    shares = counts / sizes[:, None]

    # A label is plain text, even with a $ in it. In SVG, the viewer's fonts draw every script.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        side = min(3 + 0.35 * len(given), 30)
        figure = Figure(figsize=(side + 1, side))
        axes = figure.subplots()
        image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        names = ["(not read)" if name is None else name[:40] for name in given]
        axes.set_xticks(range(len(given)), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(truths)), names[: len(truths)])
        axes.set(xlabel="Answer", ylabel="True class")
        axes.set_title(f"{result.sites:,} sites, macro-F1 {result.macro_f1:.2f}")
        for row, column in np.argwhere(counts) if len(given) <= _MOST_NUMBERED else ():
            colour = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, str(counts[row, column]), ha="center", va="center", color=colour)
        figure.colorbar(image, ax=axes, label="Share of the true class", shrink=0.7)
        figure.savefig(path, dpi=120, bbox_inches="tight")

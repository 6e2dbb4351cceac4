"""The boundary paper's figures 2 and 3: its measures against steps, for each walk."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from sitewalk.boundary.paper.measures import Measures

STEPS = sorted({round(step) for step in np.geomspace(1, 25_000, 60)})

_PLOTS = {
    "walk-coverage.png": {
        "target_coverage": "Coverage of K_T (site pages visited)",
        "noise_coverage": "Coverage of K_N (other pages visited)",
    },
    "walk-measures.png": {
        "accuracy": "Accuracy",
        "f_measure": "F-measure",
        "recall": "Recall",
        "precision": "Precision",
    },
}
_LINES = {"BF": "--", "DF": ":"}


def plot_curves(curves: Mapping[str, np.ndarray], folder: Path) -> None:
    """`curves` has for each walk a row of Measures after each of STEPS."""
    from matplotlib.figure import Figure

    folder.mkdir(parents=True, exist_ok=True)
    for name, titles in _PLOTS.items():
        rows = len(titles) // 2
        figure = Figure(figsize=(9, 0.7 + 2.6 * rows), layout="constrained")
        panels = figure.subplots(rows, 2, sharex=True, sharey=True).flat
        for panel, (field, title) in zip(panels, titles.items(), strict=True):
            for walk, curve in curves.items():
                values = curve[:, Measures._fields.index(field)]
                panel.plot(STEPS, values, _LINES.get(walk, "-"), label=walk)
            panel.set(title=title, xscale="log", xlim=(1, STEPS[-1]), ylim=(0, 1.02))
            panel.xaxis.set_major_formatter("{x:,.0f}")
            panel.grid(alpha=0.3)
        figure.supxlabel("Steps", fontsize="medium")
        figure.legend(*panel.get_legend_handles_labels(), loc="outside upper center", ncols=5)
        figure.savefig(folder / name, dpi=90)

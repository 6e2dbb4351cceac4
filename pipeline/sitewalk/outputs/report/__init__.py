"""One self-contained HTML page about a site."""

from sitewalk.outputs.report.page import render_report

__all__ = ["render_report"]

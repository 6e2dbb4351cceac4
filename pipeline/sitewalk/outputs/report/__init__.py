"""Reports: one HTML file each, on a site or on the whole store."""

from sitewalk.outputs.report.directory import render_directory
from sitewalk.outputs.report.page import render_report

__all__ = ["render_directory", "render_report"]

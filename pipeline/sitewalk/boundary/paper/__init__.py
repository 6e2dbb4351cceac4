"""The method of Alshukri and Coenen: a walk that feeds pages to incremental 2-means."""

from sitewalk.boundary.paper.walks import start_paper_walk

__all__ = ["start_paper_walk"]

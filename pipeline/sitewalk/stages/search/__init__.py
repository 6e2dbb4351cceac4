"""Search over the passages of the stored sites' content."""

from sitewalk.stages.search.excerpts import excerpt
from sitewalk.stages.search.finding import Found, find_passages
from sitewalk.stages.search.indexing import current_index

__all__ = ["Found", "current_index", "excerpt", "find_passages"]

"""Learns which URL patterns add nothing, by fetching a few of each."""

from sitewalk.crawling.sampling.frontier import SamplingFrontier
from sitewalk.crawling.sampling.skipped import with_skipped

__all__ = ["SamplingFrontier", "with_skipped"]

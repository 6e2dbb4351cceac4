"""Learns which URL patterns add nothing, by fetching a few of each."""

from sitewalk.crawling.sampling.frontier import SamplingFrontier

__all__ = ["SamplingFrontier"]

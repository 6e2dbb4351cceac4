"""The guided walk: it finds a site's boundary from what the pages show, and says why."""

from sitewalk.boundary.guided.snapshots import SnapshotWalk
from sitewalk.boundary.guided.walk import GuidedWalk

__all__ = ["GuidedWalk", "SnapshotWalk"]

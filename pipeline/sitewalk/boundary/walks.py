"""The walks by name."""

from sitewalk.boundary.walk import Corrections, Walk
from sitewalk.options import CrawlOptions
from sitewalk.web.page import Page
from sitewalk.web.snapshots import is_snapshot


def start_walk(seed: Page, options: CrawlOptions, corrections: Corrections) -> Walk:
    if options.walk == "guided":
        from sitewalk.boundary.guided import GuidedWalk, SnapshotWalk

        walk = SnapshotWalk if is_snapshot(seed.url) else GuidedWalk
        return walk(seed, seed_is_home=options.seed_is_home, corrections=corrections)
    from sitewalk.boundary.paper import start_paper_walk

    return start_paper_walk(seed, options)

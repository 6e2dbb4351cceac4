"""Drawn sequences of edits, moves, outages and commands, on both back ends."""

import contextlib
from random import Random

import pytest

import sitewalk
from sitewalk import SitewalkError
from sitewalk.crawling.fleet import Fleet
from tests.crawling.changing_site import OUTAGES, Stored, stored_site


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_events_loses_a_page_or_an_exclusion(db, tmp_path, monkeypatch, seed):
    rng = Random(seed)
    with stored_site(12, db) as stored:
        site, held, excluded = stored.site, stored.paths(), set()
        told = dict(zip(sorted(held), stored.texts(), strict=True))
        for _ in range(14):
            _edit(site, rng, excluded)
            site.outage = rng.choice([None, rng.choice([*OUTAGES])])
            stored.server.log.clear()
            healthy = rng.choice([0, 2, 5])
            site.spares = lambda path, healthy=healthy: len(stored.server.log) <= healthy
            with monkeypatch.context() as patch, contextlib.suppress(SitewalkError):
                if rng.random() < 0.3:
                    _interrupt_after(rng.randrange(1, 8), patch)
                if changes := _act(stored, rng, excluded, tmp_path / "site.warc.gz"):
                    assert not stored.paths(changes.gone) & site.answering() & held
                    told = _check_that_all_is_told(stored, changes, told, excluded)
            now = stored.paths()
            assert (held & site.answering()) - excluded <= now
            assert not now & excluded
            held = now & site.answering()

        site.outage = None
        last = stored.crawl(refresh=True)
        _check_that_all_is_told(stored, last.changes, told, excluded)
        fresh = Stored(stored.server, tmp_path / "fresh")
        fresh.crawl(exclude=sorted(excluded))
        assert last.stopped == "complete"
        assert fresh.paths() == site.living() - excluded <= stored.paths() <= site.answering()
        assert fresh.texts() == stored.texts(fresh.paths())


def _check_that_all_is_told(stored, changes, told, excluded):
    """Whichever command first saw an edit or a loss, the next refresh lists it."""
    now = dict(zip(sorted(stored.paths()), stored.texts(), strict=True))
    edited = {path for path in told.keys() & now.keys() if told[path][:60] != now[path][:60]}
    assert edited <= stored.paths(changes.changed)
    assert told.keys() - now.keys() - excluded <= stored.paths(changes.gone)
    return now


def _edit(site, rng, excluded):
    number = rng.randrange(4, len(site.versions))
    match rng.choice(["rewrite", "rewrite", "add", "delete", "unlink", "move", "nothing"]):
        case "rewrite":
            site.versions[number] += 1
        case "add":
            site.add(rng.randrange(4))
        case "delete":
            site.deleted.add(number)
        case "unlink":
            site.parents.pop(number, None)
        case "move" if site.path(number) not in excluded:
            site.moved.setdefault(number, rng.random() < 0.5)


def _act(stored, rng, excluded, warc):
    """Returns the changes, if it was a refresh."""
    seed, budget = rng.choice(["/", "/", "/p1"]), rng.choice([{}, {}, {"max_pages": 4}])
    match rng.choice(["crawl", "warc", "refresh", "refresh", "classify", "exclude"]):
        case "crawl":
            stored.crawl(seed, **budget)
        case "warc":
            stored.crawl(seed, warc=warc)
        case "refresh":
            return stored.crawl(seed, refresh=True, **budget).changes
        case "classify":
            with contextlib.suppress(KeyboardInterrupt):
                stored.classify(seed, refresh=True, **budget)
        case "exclude":
            path = stored.site.path(rng.randrange(4, 12))
            sitewalk.exclude(path, site=stored.server.url, db=stored.db)
            excluded.add(path)
    return None


def _interrupt_after(answers, patch):
    """As Ctrl-C does, but at a moment that the seed decides."""
    receive, left = Fleet.receive, iter(range(answers))

    def counting(fleet, received):
        receive(fleet, received)
        fleet.is_interrupted |= next(left, None) is None

    patch.setattr(Fleet, "receive", counting)

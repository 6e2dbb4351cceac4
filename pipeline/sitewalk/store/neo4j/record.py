"""The part of the store protocol that keeps sites: one record node each, changed all at once."""

import uuid
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec import json, msgpack
from msgspec.structs import replace

from sitewalk.boundary.scope import Rule
from sitewalk.store.batches import batched
from sitewalk.store.layout import Layout
from sitewalk.store.links import one_line
from sitewalk.store.model import Decision, Derived, SiteLink, StoredSite
from sitewalk.store.neo4j.connection import Run
from sitewalk.store.neo4j.decisions import pack_decisions, unpack_decisions
from sitewalk.store.neo4j.fetches import Fetches
from sitewalk.store.neo4j.projection import ROWS_AT_ONCE, Projection
from sitewalk.store.topics import read_topics, with_answer
from sitewalk.topics.answer import Topic
from sitewalk.web.compression import pack, unpack

_SITES_AT_ONCE = 200


class Record(Fetches):
    def save_site(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        self._preview.stop()
        self._outbox.flush()
        version = uuid.uuid4().hex
        values = _packed(site, decisions) | {
            "title": one_line(site.title) or None,
            "pages": site.pages,
            "walk": site.walk,
            "stopped": site.stopped,
        }

        def save(run: Run) -> list[str]:
            run("save_record", site=site.home, version=version, **values)
            moves = [run("move_seed", site=site.home, seed=seed) for seed in site.seeds]
            return [home for dropped in moves for (home,) in dropped]

        for dropped in self._server.transact(save):
            self._catch_up(dropped)
        in_order = sorted(decisions, key=attrgetter("url"))
        Projection(self._server, site.home, version).write(in_order, site.boilerplate, {})

    def save_kinds(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        values, stored = _packed(site, decisions), self._part(site.home, "site")
        is_same = self._part(site.home, "decisions") == values["decisions"]
        is_same &= bool(stored) and _site(stored, []).boilerplate == site.boilerplate
        with self._server.as_far_as_allowed():
            self._server.upgrade()
            version = None if is_same else uuid.uuid4().hex
            self._server.write("save_kinds", site=site.home, version=version, **values)
            self._catch_up(site.home)

    def save_seed(self, home: str, seed: str) -> None:
        for (dropped,) in self._server.write("move_seed", site=home, seed=seed):
            self._catch_up(dropped)

    def drop_site(self, home: str) -> None:
        self._server.write("drop_site", site=home)
        self._catch_up(home)

    def sites(self) -> list[StoredSite]:
        return [_site(*row) for row in self._server.read("sites")]

    def count_sites(self) -> int:
        return int(self._server.read("count_sites")[0][0])

    def site(self, url: str) -> StoredSite | None:
        return next((_site(*row) for row in self._server.read("site", url=url)), None)

    def sites_that_met(self, url: str) -> list[tuple[StoredSite, Decision]]:
        self._catch_up()
        return [
            (_site(site, seeds), decision)
            for site, seeds, decisions in self._server.read("sites_that_met", url=url)
            for decision in unpack_decisions(decisions, url)
        ]

    def decisions(self, home: str) -> list[Decision]:
        return unpack_decisions(self._part(home, "decisions"))

    def save_corrections(self, home: str, rules: Sequence[Rule]) -> None:
        packed = json.encode(rules).decode() if rules else None
        self._server.write("save_corrections", site=home, rules=packed)

    def corrections(self) -> dict[str, list[Rule]]:
        rows = self._server.read("corrections")
        return {home: json.decode(rules, type=list[Rule]) for home, rules in rows}

    def save_ranks(self, home: str, scores: Mapping[str, float]) -> None:
        self._catch_up(home)
        shown = dict.fromkeys(self.ranks(home)) | dict(scores)
        packed = pack(msgpack.encode(dict(sorted(scores.items()))))
        with self._server.as_far_as_allowed():
            for rows in batched(shown.items(), ROWS_AT_ONCE):
                self._server.write("write_ranks", site=home, rows=rows)
            # Last, so that a site whose ranks were half written counts as unranked.
            self._server.write("save_ranks", site=home, packed=packed)

    def ranks(self, home: str) -> dict[str, float]:
        return _ranks(self._part(home, "ranks"))

    def save_topic(self, home: str, topic: Topic) -> None:
        def save(run: Run) -> None:
            for label, packed in run("site_topics", site=home):
                _show_topic(run, home, label, with_answer(packed, topic).decode())

        self._server.transact(save)

    def topics(self, home: str) -> list[Topic]:
        rows = self._server.read("site_topics", site=home)
        return read_topics(home, *rows[0]) if rows else []

    def topic(self, home: str) -> Topic | None:
        return next(iter(self.topics(home)), None)

    def save_label(self, home: str, label: str | None) -> None:
        def save(run: Run) -> None:
            run("save_label", site=home, label=label)
            _show_topic(run, home, *run("site_topics", site=home)[0])

        self._server.transact(save)

    def labels(self) -> dict[str, str]:
        return dict(self._server.read("labels"))

    def save_site_links(self, home: str, links: Sequence[SiteLink]) -> None:
        with self._server.as_far_as_allowed():
            self._server.write(
                "save_site_links", site=home, rows=[list(each[1:]) for each in links]
            )

    def all_site_links(self) -> list[SiteLink]:
        return [SiteLink(*row) for row in self._server.read("all_site_links")]

    def save_derived(self, name: Derived, by_home: Mapping[str, bytes]) -> None:
        with self._server.as_far_as_allowed():
            for rows in batched(sorted(by_home.items()), _SITES_AT_ONCE):
                self._server.write("save_derived", rows=[[h, {name: value}] for h, value in rows])

    def derived(self, name: Derived, home: str | None = None) -> dict[str, bytes]:
        if home is None:
            return dict(self._server.read("derived", name=name))
        return {home: value} if (value := self._part(home, name)) else {}

    def save_layout(self, home: str, layout: Layout) -> None:
        with self._server.as_far_as_allowed():
            self._server.upgrade()
            self._catch_up(home)
            projection = Projection(self._server, home, self._part(home, "version"))
            projection.write_layout(layout, [d.url for d in self.decisions(home) if d.in_site])

    def revisions(self) -> dict[str, str]:
        return dict(self._server.read("revisions"))

    def sites_lacking(self, name: Derived) -> list[str]:
        return [home for (home,) in self._server.read("sites_lacking", name=name)]

    def site_links(self, home: str) -> dict[str, int]:
        return dict(self._server.read("site_links", site=home))

    def _part(self, home: str, part: str) -> Any:
        rows = self._server.read("record_part", site=home, part=part)
        return rows[0][0] if rows else None

    def _catch_up(self, home: str | None = None) -> None:
        """Finish what a writer that was killed left undone, for one site or for all."""
        for name, version, site, decisions, ranks in self._server.read("unfinished", site=home):
            Projection(self._server, name, version).write(
                unpack_decisions(decisions), site and _site(site, []).boilerplate, _ranks(ranks)
            )


def _show_topic(run: Run, home: str, label: str | None, packed: str | None) -> None:
    topic = next(iter(read_topics(home, label, packed)), None)
    shown = one_line(topic.label) if topic and topic.label else None
    run("save_topic", site=home, packed=packed, label=shown, confidence=topic and topic.confidence)


def _packed(site: StoredSite, decisions: Sequence[Decision]) -> dict[str, object]:
    return {
        "packed": json.encode(replace(site, seeds=())).decode(),
        "decisions": pack_decisions(decisions),
    }


def _site(packed: str, seeds: list[str]) -> StoredSite:
    return replace(json.decode(packed, type=StoredSite), seeds=tuple(seeds))


def _ranks(packed: bytes | None) -> dict[str, float]:
    return msgpack.decode(unpack(packed), type=dict[str, float]) if packed else {}

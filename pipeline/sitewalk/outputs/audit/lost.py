"""Addresses that a move left behind: they lead nowhere, though their text lives on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sitewalk.content.difference import resemble, sketch_of
from sitewalk.outputs.audit.answers import Answers
from sitewalk.outputs.audit.problem import LOST, Problem
from sitewalk.outputs.view import SiteView
from sitewalk.store.history import history_of


class OldAddresses:
    """The content pages that have gone, and those that the last refresh was not shown."""

    def __init__(self, view: SiteView) -> None:
        self._view, history = view, history_of(view.site)
        self._gone = {
            u: c for u, c in history.changes.items() if c.what == "gone" and c.was_content
        }
        self._content = {
            page.url: page for page in view.members if page.kind in ("content", "copy")
        }
        self.urls = [*self._gone, *(url for url in history.unchecked if url in self._content)]

    def problems(self, answers: Answers) -> Iterator[Problem]:
        routes = {url: answers.route(url) for url in self.urls}
        home = {
            self._view.home,
            *(u for u, d in self._view.decisions.items() if d.same_as == self._view.home),
        }
        dead = [
            url
            for url, (passed, end) in routes.items()
            if (end and end.is_gone) or (len(passed) > 1 and passed[-1] in home)
        ]
        for url, heir in self._heirs(dead):
            if routes[url].urls[-1] != heir:
                yield Problem(
                    problem=LOST,
                    severity="error",
                    url=url,
                    found_on=[],
                    detail=heir,
                    redirects=routes[url].urls[1:],
                )

    def _heirs(self, urls: Sequence[str]) -> Iterator[tuple[str, str]]:
        """The history pairs a move that one refresh saw whole. The others are found by text."""
        unpaired = []
        for url in urls:
            if (heir := self._after_moves(url)) in self._content and heir != url:
                yield url, heir
            else:
                unpaired.append(url)
        if not unpaired:
            return
        from sitewalk.stages.texts import texts_of

        texts = texts_of(self._view.store, self._view.site, list(self._content.values()))
        sketches = {
            url: sketch_of(each.document.markdown())
            for url, each in zip(self._content, texts, strict=True)
        }
        holders = defaultdict(list)
        for url in sorted(sketches.keys() - set(urls)):
            for shingle in sketches[url]:
                holders[shingle].append(url)
        for url in unpaired:
            sketch = self._gone[url].shingles if url in self._gone else sketches[url]
            near = {other for shingle in sketch for other in holders[shingle]}
            alike = [other for other in near if resemble(sketch, sketches[other])]
            if alike:
                yield (
                    url,
                    min(
                        alike,
                        key=lambda o: (
                            -len({*sketch} & {*sketches[o]}),
                            self._content[o].kind == "copy",
                            o,
                        ),
                    ),
                )

    def _after_moves(self, url: str) -> str:
        passed = set()
        while url not in passed and url in self._gone and (to := self._gone[url].moved_to):
            passed.add(url)
            url = to
        return url

"""What an agent can ask of a store. It reads the docstrings, and every answer is bounded."""

from dataclasses import asdict
from typing import Any

import sitewalk
from sitewalk.content.plain import plain_line
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.results import Site
from sitewalk.stages.kinds import judged
from sitewalk.stages.outline import outline_of
from sitewalk.stages.texts import texts_of
from sitewalk.store.lookup import decision_on, find_site, followed, variants

Answer = dict[str, Any]

_ROWS = 50
_PASSAGES = 10
_PASSAGE_CHARS = 2_000
_PAGE_CHARS = 10_000
_TITLE_CHARS = 150
_MOST_CRAWLED = 5_000
_CRAWL_SECONDS = 300


class AgentTools:
    def __init__(self, db: Db) -> None:
        self._db = db

    def sites(self, offset: int = 0) -> Answer:
        """List the stored websites. For more, pass `next_offset` as `offset`."""
        found = sitewalk.sites(db=self._db)
        return {"sites": list(map(_brief, _from(found, offset))), **_more(found, offset)}

    def outline(
        self, site: str | None = None, section: int | None = None, offset: int = 0
    ) -> Answer:
        """Show how a site is arranged: its top sections, and the pages that are in none.

        Pass a section's `id` as `section` to look into it, and `next_offset` as `offset` for more.
        `site` is any URL of the site. It is not needed if only one is stored.
        """
        with open_store(self._db) as store:
            stored, decisions = judged(store, find_site(store, site))
            outline = outline_of(store, stored)
        if section is not None and not 0 <= section < len(outline.sections):
            raise InputError(
                f"There is no section {section}. Leave it out to see those at the top."
            )
        titles = {page.url: page.title for page in decisions if page.kind == "content"}
        here = None if section is None else outline.sections[section]
        below = [
            {"id": number, "title": _short(each.title), "url": each.url, "pages": each.pages}
            for number, each in enumerate(outline.sections)
            if each.parent == section
        ]
        held = here.holds if here else [url for url in titles if url not in outline.titles]
        pages = [{"url": url, "title": _short(titles[url])} for url in held if url in titles]
        return {
            "title": _short(here.title if here else stored.title),
            "url": here.url if here else stored.home,
            "pages": here.pages if here else len(titles),
            "sections": _from(below, offset),
            "own_pages": _from(pages, offset),
            **_more(max(below, pages, key=len), offset),
        }

    def search(self, query: str, site: str | None = None, top: int = 5) -> Answer:
        """Find the passages that best match a question or some words, in one site or in all.

        `top` is at most 10. `read_page` gives the whole of a passage's page.
        """
        passages = sitewalk.search(query, site=site, top=min(top, _PASSAGES), db=self._db)
        return {
            "passages": [
                asdict(each)
                | {"title": _short(each.title), "headings": list(map(_short, each.headings[-6:]))}
                | {"text": _cut(each.text, _PASSAGE_CHARS)}
                for each in passages
            ]
        }

    def read_page(self, url: str, offset: int = 0) -> Answer:
        """Read a stored page's main text as Markdown. For more, pass `next_offset` as `offset`."""
        with open_store(self._db) as store:
            site = find_site(store, url)
            met = (decision_on(store, site, spelling) for spelling in variants(url))
            page = next((followed(store, site, found) for found in met if found), None)
            if not (page and page.in_site):
                raise InputError(f"{_short(url)} is not a stored page. `explain` says why.")
            [found] = texts_of(store, site, [page])
        text = found.document.markdown()
        piece = text[max(0, offset) :][:_PAGE_CHARS]
        end = max(0, offset) + len(piece)
        if end < len(text) and (line := piece.rfind("\n", _PAGE_CHARS // 2) + 1):
            piece, end = piece[:line], end - len(piece) + line
        return {
            "url": page.url,
            "title": _short(page.title),
            "text": piece,
            "characters": len(text),
            "next_offset": end if end < len(text) else None,
        }

    def key_pages(self, site: str | None = None, top: int = 10) -> Answer:
        """List a site's most important pages, each with the reason. `top` is at most 50."""
        found = sitewalk.key_pages(site, top=min(top, _ROWS) or _ROWS, db=self._db)
        return {"key_pages": [asdict(page) | {"title": _short(page.title)} for page in found]}

    def explain(self, url: str, site: str | None = None) -> Answer:
        """Say why a URL is inside or outside a stored site, and what kind of page it is."""
        return asdict(sitewalk.explain(url, site=site, db=self._db))

    def crawl(self, url: str, max_pages: int = 200, refresh: bool = False) -> Answer:
        """Fetch and store the website that an http or https URL belongs to. It obeys robots.txt.

        It stops at `max_pages`, which is at most 5,000, or after five minutes; `stopped` says
        which. Call it again to go on. `refresh` checks the stored pages for changes.
        """
        site = sitewalk.crawl(
            url,
            max_pages=max(1, min(max_pages, _MOST_CRAWLED)),
            max_time=_CRAWL_SECONDS,
            refresh=refresh,
            db=self._db,
        )
        return _brief(site) | {"warnings": [_cut(each, 500) for each in site.warnings[:10]]}


def _brief(site: Site) -> Answer:
    return {
        "site": site.site,
        "title": _short(site.title),
        "pages": site.pages,
        "content": site.kinds.get("content", 0),
        "topic": site.topic and site.topic.label,
        "stopped": site.stopped,
    }


def _from(rows: list[Any], offset: int) -> list[Any]:
    return rows[max(0, offset) :][:_ROWS]


def _more(rows: list[Any], offset: int) -> Answer:
    end = max(0, offset) + _ROWS
    return {"next_offset": end if end < len(rows) else None}


def _short(title: str) -> str:
    return _cut(plain_line(title), _TITLE_CHARS)


def _cut(text: str, size: int) -> str:
    return text if len(text) <= size else f"{text[: size - 1]}…"

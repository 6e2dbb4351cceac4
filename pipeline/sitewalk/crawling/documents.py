"""The documents that a site's pages link to, and an account of those that were not read."""

from collections.abc import Callable

from sitewalk.web.documents.formats import looks_like_document
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.urls import looks_like_file, place

_MOST_SOURCES = 5


class LinkedDocuments:
    def __init__(self) -> None:
        self._linked_from: dict[str, list[str]] = {}
        self._partial: dict[str, str] = {}

    def note(self, fetch: Fetch) -> None:
        page, url = fetch.page, fetch.url
        if page and page.is_document and fetch.detail:
            self._partial[url] = fetch.detail
        # Plain text under any other name is mostly a page's source or a table's export.
        is_a_view = fetch.content_type.startswith("text/plain") and not looks_like_document(url)
        is_left = fetch.outcome is Outcome.FILE and fetch.is_document and not is_a_view
        if is_left or (page and page.is_document):
            self._linked_from.setdefault(url, []).append(url)
        elif page:
            for target in filter(looks_like_document, filter(looks_like_file, page.links)):
                self._note_link(url, target)
        elif fetch.target and looks_like_document(fetch.target):
            self._note_link(url, fetch.target)

    def warnings(
        self, is_own: Callable[[str], bool], is_page: Callable[[str], bool], *, are_read: bool
    ) -> list[str]:
        """`is_page` knows the names that proved to be pages about files."""
        linked = [
            url
            for url, sources in self._linked_from.items()
            if any(map(is_own, sources)) and not is_page(url)
        ]
        warnings = []
        if not are_read and (own := list(filter(is_own, linked))):
            warnings.append(
                f"Documents that were not read: {len(own):,}, such as {own[0]}. "
                "Crawl with --documents to read them."
            )
        if are_read and (outside := [url for url in linked if not is_own(url)]):
            directory = place(outside[0]).partition("?")[0].rpartition("/")[0]
            warnings.append(
                f"Linked documents outside the site, which were not read: {len(outside):,}, such "
                f"as {outside[0]}. To read those beside it, crawl with --include {directory}/"
            )
        if are_read and (partial := list(filter(is_own, self._partial))):
            warnings.append(
                f"Documents that were read only in part: {len(partial):,} "
                f"({partial[0]}: {self._partial[partial[0]]})."
            )
        return warnings

    def _note_link(self, source: str, target: str) -> None:
        sources = self._linked_from.setdefault(target, [])
        if len(sources) < _MOST_SOURCES:
            sources.append(source)

"""The store protocol. Pages and links are shared facts; membership is a site's opinion."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from sitewalk.boundary.scope import Rule
from sitewalk.store.layout import Layout
from sitewalk.store.model import Decision, Derived, SiteLink, StoredSite
from sitewalk.store.passages.protocol import PassageIndex
from sitewalk.topics.answer import Topic
from sitewalk.web.fetch import Fetch
from sitewalk.web.page import Page

T = TypeVar("T")
Access = Literal["read", "write", "create"]


class Neighbourhood(NamedTuple):
    out: list[str]
    into: list[str]


class StoredText(NamedTuple):
    """A page's main text, as `content.text.packed` writes it."""

    url: str
    facts: bytes
    document: bytes | None


class Store(Protocol):
    """Every list is in a fixed order, by URL unless it says otherwise. A site is named by its home.

    One thread at a time may use a store, but not always the same one.
    """

    name: str
    """What `--db` takes for this store."""
    is_watched: bool
    """Whether other programs read its graph, so that nothing in it can wait for a question."""

    # What was fetched.

    def save_fetches(self, fetches: Sequence[tuple[Fetch, bytes]]) -> None:
        """Keep answers with their bodies. One that is no page leaves older content in place."""

    def fetches(self, urls: Collection[str], *, checking_bodies: bool = False) -> dict[str, Fetch]:
        """The latest answer for each of `urls` that has one.

        Here and below, what is damaged counts as missing, and is named in a warning.
        """

    def pages(self, urls: Iterable[str]) -> Iterator[Page]:
        """The latest content of each of `urls` that ever had any, in their order."""

    def read_pages(self, read: Callable[[Page], T], urls: Sequence[str]) -> Iterator[T]:
        """What `read` makes of each of `pages`. Many are read on all cores, so it must pickle."""

    def body(self, url: str) -> bytes | None:
        """The page's HTML as it was served, decompressed."""

    def bodies(self, urls: Sequence[str]) -> dict[str, tuple[str, bytes]]:
        """The content type and the HTML of each of `urls` that has any."""

    def texts(self, urls: Sequence[str], *, with_documents: bool = True) -> list[StoredText]:
        """The main texts that were saved since each page's body last changed, in any order."""

    def save_texts(self, texts: Sequence[StoredText]) -> None:
        """A reader keeps them only if it can write."""

    def earlier_body(self, url: str, digest: str) -> bytes | None:
        """The HTML with this digest, if it was replaced since the page's site was last saved."""

    def preview(self, urls: Sequence[str]) -> None:
        """Hear of stored pages that a running crawl has found, for a graph that can be watched."""

    def fetched_urls(self) -> list[str]:
        """Every URL that has an answer."""

    # What each site makes of it.

    def save_site(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        """Replace the site, clear its ranks and answers, and write the links of its fetched pages.

        Its seeds are added to those it had, and taken from any other site. A site that is left
        with no seed, correction or label is dropped.
        """

    def save_kinds(self, site: StoredSite, decisions: Sequence[Decision]) -> None:
        """Replace a stored site and its decisions where nothing but the kinds of page differs.

        Like ranks and topics, these are kept by a reader only if it can write.
        """

    def save_seed(self, home: str, seed: str) -> None:
        """Add a seed to a stored site as `save_site` does, and change nothing else."""

    def drop_site(self, home: str) -> None:
        """Remove a site with its seeds, corrections and label. The pages that it fetched stay."""

    def sites(self) -> list[StoredSite]: ...

    def count_sites(self) -> int: ...

    def site(self, url: str) -> StoredSite | None:
        """The site with this seed, else the one with this home."""

    def sites_that_met(self, url: str) -> list[tuple[StoredSite, Decision]]:
        """Each site with a decision on `url`."""

    def decisions(self, home: str) -> list[Decision]: ...

    def save_corrections(self, home: str, rules: Sequence[Rule]) -> None:
        """Replace the site's corrections."""

    def corrections(self) -> dict[str, list[Rule]]:
        """Every site's corrections."""

    def save_ranks(self, home: str, scores: Mapping[str, float]) -> None: ...

    def ranks(self, home: str) -> dict[str, float]:
        """The scores of the site's component; empty until it has been ranked."""

    def save_topic(self, home: str, topic: Topic) -> None:
        """Keep a model's answer, in place of any earlier one of the same `source`."""

    def topics(self, home: str) -> list[Topic]:
        """The user's label, then the models' answers: the sure ones first, and then the latest."""

    def topic(self, home: str) -> Topic | None:
        """The first of those."""

    def save_label(self, home: str, label: str | None) -> None:
        """Keep the user's own topic, even before its site is saved. None removes it."""

    def labels(self) -> dict[str, str]: ...

    def save_site_links(self, home: str, links: Sequence[SiteLink]) -> None:
        """Replace the links from this site to other stored sites, if the store can be written."""

    def site_links(self, home: str) -> dict[str, int]: ...

    def all_site_links(self) -> list[SiteLink]: ...

    def save_derived(self, name: Derived, by_home: Mapping[str, bytes]) -> None:
        """Keep what was worked out from a site's pages, until the site is next saved."""

    def derived(self, name: Derived, home: str | None = None) -> dict[str, bytes]:
        """By home, for one site or for all."""

    def sites_lacking(self, name: Derived) -> list[str]: ...

    def save_layout(self, home: str, layout: Layout) -> None:
        """Show it in the graph. Until then, the site lacks the derived "layout"."""

    def revisions(self) -> dict[str, str]:
        """For each site, a name that changes whenever its pages or their kinds may have."""

    def passages(self) -> PassageIndex:
        """The search index as it was left. That of a store that cannot be written is private."""

    def for_queries(self) -> AbstractContextManager["Store"]:
        """This store, or a passing copy of it if its graph cannot be brought up to date."""

    # Questions to the graph, each a file in cypher/.

    def component(self, home: str) -> list[str]:
        """The site's pages that home reaches and that reach home, without leaving the site."""

    def links(self, home: str) -> Iterator[tuple[str, list[str]]]:
        """Each page of the site with the site's pages that it links to, in any order."""

    def outside_links(self, home: str) -> list[tuple[str, str]]:
        """The links from a page of the site to anything that is not one."""

    def neighbours(self, url: str, hops: int = 1) -> Neighbourhood | None:
        """The URLs within `hops` links in each direction, or None for a URL never met."""

    def query(self, cypher: str) -> list[dict[str, Any]]:
        """Rows of plain JSON values. Raises InputError for a query that is wrong or writes."""

    def close(self) -> None: ...

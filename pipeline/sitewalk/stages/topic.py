"""Names a stored site's topic from its key pages."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from sitewalk.stages.kinds import key_pages_of
from sitewalk.stages.rank import TOP_PAGES, ranked_pages
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store
from sitewalk.topics.answer import DEFAULT_THRESHOLD, SUPER_PAGES, Method, Status, Topic
from sitewalk.topics.placeholders import is_adverts, is_closed, is_locked, is_placeholder
from sitewalk.topics.site import SiteText
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page
from sitewalk.web.walls import holds_way_back

if TYPE_CHECKING:
    from sitewalk.topics.model import Model

Reading = Method | Literal["sample"]
"""Which pages are read: those of a trained model's method, or the few that say most."""

SAMPLE_PAGES = 8
_TELLING_CHARS = 500
_SURE_OF_FRONT = 0.95
_SURE = 0.85
_HOPELESS = 0.25
_SMALL_PRINT_PAGES = 2
_NO_BROWSER = "which no browser has run"

_WALLS: dict[str | None, tuple[Status, str]] = {
    "parked": ("parked", "the domain is parked or for sale"),
    "blocked": ("blocked", "it answered with a challenge for robots"),
    "consent": ("blocked", "it shows nothing without consent"),
    "age-check": ("blocked", "it shows nothing without an age check"),
    "maintenance": ("dead", "it is down for maintenance"),
    "missing": ("dead", 'it answered with a "not found" page'),
}
_FAILURES: dict[Outcome, Status] = {
    Outcome.BLOCKED: "blocked",
    Outcome.FORBIDDEN: "blocked",
    Outcome.FILE: "empty",
    Outcome.SITEMAP: "empty",
}


def name_topic(store: Store, site: StoredSite) -> None:
    """Apply the ready-made model, and keep its answer with the site."""
    from sitewalk.topics.readymade import ready_made_model

    store.save_topic(site.home, topic_of(store, site, ready_made_model()))


def topic_of(
    store: Store, site: StoredSite, model: "Model", threshold: float = DEFAULT_THRESHOLD
) -> Topic:
    text = read_site(store, site, reading_of(model))
    if isinstance(text, Topic):
        return dataclasses.replace(text, source=model.source)
    topic = dataclasses.replace(model.name(site.home, text, threshold), site=site.home)
    if site.stopped == "needs-render" and topic.status == "unsure":
        return dataclasses.replace(
            topic, reason=f"most of its text is made by scripts, {_NO_BROWSER}"
        )
    return topic


def failure_topic(url: str, failure: Fetch | None) -> Topic:
    """The answer for a URL that gave no page, or that is no URL."""
    if failure is None:
        return Topic(url=url, status="invalid", reason="it is not an http or https address")
    status, reason = _WALLS.get(
        failure.wall, (_FAILURES.get(failure.outcome, "dead"), failure.detail)
    )
    return Topic(url=url, status=status, reason=reason)


def reading_of(model: "Model") -> Reading:
    return "sample" if model.is_translating else model.method


def read_site(store: Store, site: StoredSite, reading: Reading) -> SiteText | Topic:
    """The text of the pages that `reading` chooses, or the answer for a site with none to read."""
    pages = list(store.pages(_choose(store, site, reading)))
    home = next((page for page in pages if page.url == site.home), None)
    return _text_of(home or next(store.pages([site.home]), Page(url=site.home)), pages, reading)


def is_enough(pages: Sequence[Page]) -> bool:
    """Whether more pages are unlikely to change the topic. The home page comes first."""
    from sitewalk.topics.readymade import ready_made_model

    text = _text_of(pages[0], [pages[0], *sorted(pages[1:], key=lambda page: page.url)], "sample")
    if isinstance(text, Topic):
        return text.status != "empty" and not _asks_for_login(pages[0])
    is_front_alone = len(pages) == 1
    if is_front_alone and len(pages[0].text) < _TELLING_CHARS:
        return False
    confidence = ready_made_model().probabilities(text).max()
    if is_front_alone:
        return bool(confidence >= _SURE_OF_FRONT)
    # Several pages of text that hint at nothing are seldom followed by one that settles it.
    is_wordy = all(len(page.text) >= _TELLING_CHARS for page in pages)
    return bool(confidence >= _SURE or (is_wordy and confidence < _HOPELESS))


def _text_of(home: Page, pages: Sequence[Page], reading: Reading) -> SiteText | Topic:
    def without_label(status: Status, reason: str) -> Topic:
        return Topic(url=home.url, site=home.url, status=status, reason=reason)

    if home.wall in _WALLS:
        return without_label(*_WALLS[home.wall])
    if is_placeholder(home):
        return without_label("parked", "it shows a placeholder where a site would be")
    if is_adverts(home):
        return without_label("parked", "it shows only adverts")
    if _asks_for_login(home):
        pages = [page for page in pages if page.wall is None and not is_locked(page)]
        # Past a lock, or a login that the seed was sent to, lie only its own help and terms.
        is_small_print = home.wall is None and len(pages) <= _SMALL_PRINT_PAGES
        if not pages or is_small_print or holds_way_back(home.url):
            return without_label("blocked", "it shows nothing without a login or consent")
    elif is_closed(home):
        return without_label("dead", "it says that it is closed, or not yet open")
    read = SiteText.of_own_text if reading == "sample" else SiteText.of
    text = read(list(filter(_has_text, pages)) or filter(_has_text, [home]))
    if not text.pages:
        hint = f" without its scripts, {_NO_BROWSER}" if home.wall == "app-shell" else ""
        return without_label("empty", f"it has no text{hint}")
    return text


def _asks_for_login(page: Page) -> bool:
    return page.wall == "login" or is_locked(page)


def _has_text(page: Page) -> bool:
    return bool(page.title or page.text or page.description or page.keywords)


def _choose(store: Store, site: StoredSite, method: Reading) -> list[str]:
    if site.pages <= 1:
        return [site.home]
    if method == "sample":
        if site.pages <= SAMPLE_PAGES:
            fit = [d.url for d in store.decisions(site.home) if d.in_site and d.can_be_key]
        else:
            fit = [url for url, _ in key_pages_of(store, site, TOP_PAGES)]
        return list(dict.fromkeys([site.home, *fit]))[:TOP_PAGES]
    if method == "superpage":
        return _nearest_to_home(store, site)[:SUPER_PAGES]
    best = ranked_pages(store, site, plain=method == "plain-pagerank")[:TOP_PAGES]
    if method != "best":
        return best
    chosen = [site.home, *best]
    if len(best) < min(TOP_PAGES, site.pages):
        chosen += _nearest_to_home(store, site)
    return list(dict.fromkeys(chosen))[:TOP_PAGES]


def _nearest_to_home(store: Store, site: StoredSite) -> list[str]:
    """The site's pages by the clicks it takes to reach them, then any that no click reaches."""
    links = dict(store.links(site.home))
    reached, queue = {site.home}, [site.home]
    for url in queue:
        fresh = sorted(set(links.get(url, ())) - reached)
        reached.update(fresh)
        queue += fresh
    fit = [d.url for d in store.decisions(site.home) if d.in_site and d.can_be_key]
    is_fit = {site.home, *fit}.__contains__
    return [*filter(is_fit, queue), *(url for url in fit if url not in reached)]

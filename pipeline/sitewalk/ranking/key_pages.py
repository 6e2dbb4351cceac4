"""The pages that a person would name: home, the main sections, and what the writing points to."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import log2, sqrt
from typing import NamedTuple
from urllib.parse import unquote

from sitewalk.content.kinds import Judgement
from sitewalk.content.profile import heed_noindex
from sitewalk.content.site import SiteModel
from sitewalk.options import Kind
from sitewalk.web.urls import path_of, without_index

_SMALL_PRINT = re.compile(
    r"privacy|cookie|\bterms\b|\btos\b|conditions|disclaimer|imprint|impressum|\blegal\b|copyright"
    r"|licen[cs]e|accessibility (?:statement|policy)|\baccessibility$|site ?map|gdpr|colophon"
    r"|code of conduct|trademark|(?:refund|return|shipping) policy|\b(?:log|sign) ?(?:in|up)\b"
    r"|datenschutz|\bagb\b|mentions l[ée]gales|confidentialit|privacidad|aviso legal|note legali"
    r"|personuppgift|tillgänglighetsredog|\bkakor\b|конфиденциальн|隐私|プライバシー|利用規約"
)
_SEPARATORS = re.compile(r"[-_/+]|\.\w+$")
_TITLE_PARTS = re.compile(r" [|–—·:-] ")
_DATE_OR_LANGUAGE = re.compile(r"/(?:19|20)\d\d[/-]\d\d|/[a-z]{2}(?:[_-][A-Za-z]{2,4})?/$")
_LONGEST_NAME = 6
_WELL_CITED = 3
_MOSTLY = 0.75
_SURE_FROM = 0.6
_CHARS_A_WORD = 6


class Candidate(NamedTuple):
    kind: Kind
    title: str
    links: Sequence[str]
    """To pages of the site, in its own order."""
    own_links: Sequence[str]
    """Those that stand outside its template."""
    words: float


def key_pages(
    model: SiteModel,
    menu: Iterable[str],
    outlined: Iterable[str],
    kinds: Mapping[str, Judgement],
    allowed: Collection[str],
) -> Iterator[tuple[str, str]]:
    """Each with its reason, from among the `allowed` URLs. `outlined` are the main sections."""
    heeds_noindex = heed_noindex(model.pages.values())
    content = [model.pages[url] for url, found in kinds.items() if found.kind == "content"]
    is_wordy = sum(bool(page.prose) for page in content) > _MOSTLY * len(content)
    unsure = {page.url for page in content if kinds[page.url].chance < _SURE_FROM}
    if 2 * len(unsure) >= len(content):  # Then doubt does not tell the pages apart.
        unsure = set()
    fit = {model.home} | {
        url
        for url in kinds
        if url in allowed
        and url not in unsure
        and not (heeds_noindex and model.pages[url].is_noindex)
        and _is_fit(model, url, kinds)
        and not (is_wordy and _is_terse(model, url, kinds))
    }
    ends = {url: url for url in fit} | {u: j.copy_of for u, j in kinds.items() if j.copy_of in fit}
    ends |= {alias: ends[url] for alias, url in model.aliases.items() if url in ends}

    def within(urls: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(ends.get, urls))))

    candidates = {}
    for url in sorted(fit):
        page = model.pages[url]
        own = (
            page.own_links if kinds[url].kind == "listing" or url == model.home else page.citations
        )
        links, words = within(page.links), page.written / _CHARS_A_WORD
        candidates[url] = Candidate(kinds[url].kind, page.title, links, within(own), words)
    return _choose(model.home, within(menu), within(outlined), candidates)


def _is_fit(model: SiteModel, url: str, kinds: Mapping[str, Judgement]) -> bool:
    """Content, and the first, unfiltered page of a list."""
    found, shape = kinds[url], model.shape(url)
    first = model.page_at(shape.subject)
    is_a_view = first is not None and first.url != model.home
    if found.kind == "content":
        is_later_page = shape.is_numbered and first and first.title == model.pages[url].title
        return not is_later_page
    is_later_page = shape.is_numbered and (not shape.traits or model.has_number_for_label(url))
    return found.kind == "listing" and not (is_a_view or is_later_page or len(shape.traits) > 1)


def _is_terse(model: SiteModel, url: str, kinds: Mapping[str, Judgement]) -> bool:
    """A list of members, say: nothing on it has a sentence, or is a further list."""
    if kinds[url].kind != "listing":
        return False
    listed = [page for page in map(model.page_at, model.pages[url].own_links) if page]
    others = [page for page in listed if page.url in kinds and page.title != model.pages[url].title]
    leads_on = any(page.prose or kinds[page.url].kind == "listing" for page in others)
    return bool(others) and not leads_on


def _choose(
    home: str, menu: Sequence[str], outlined: Sequence[str], pages: Mapping[str, Candidate]
) -> Iterator[tuple[str, str]]:
    """Each with its reason. `pages` has only content and listings."""
    yield home, "The home page"
    fit = {url for url, page in pages.items() if url != home and not _is_small_print(url, page)}
    weights, citers = _citations(pages)
    clicks = _clicks(home, pages)

    def standing(url: str) -> tuple[float, int, float]:
        return (
            -round(weights.get(url, 0), 6),
            clicks.get(url, (len(pages), 0))[0],
            -pages[url].words,
        )

    by_standing = sorted(fit, key=lambda url: (standing(url), clicks.get(url, (0, 0)), url))
    in_menu = _sections(home, menu, pages, fit)
    tops = {url: in_menu.get(url, "A main section of the site") for url in outlined if url in fit}
    sections = tops | in_menu
    cited = [u for u in by_standing if citers[u] >= _WELL_CITED and pages[u].kind == "content"]
    reasons = sections | {
        url: f"{citers[url]:,} pages point to it in their own text" for url in cited
    }
    # Of the first ten, four are sections and five are cited, where the site has both.
    main = list(islice(sections, 4))
    reasons |= {url: sections[url] for url in main}
    cited = [url for url in cited if url not in main]
    order = dict.fromkeys([*main, *cited[:5], *islice(sections, 10), *cited, *sections])
    yield from ((url, reasons[url]) for url in order)
    for url in sorted(by_standing, key=lambda url: pages[url].kind != "content"):
        if url not in reasons:
            steps = clicks.get(url, (0, 0))[0]
            where = (
                f"{steps} click{'s' * (steps > 1)} from home" if steps else "Not linked from home"
            )
            yield url, f"{where}, with about {round(pages[url].words, -1):,.0f} words of its own"


def _sections(
    home: str, menu: Sequence[str], pages: Mapping[str, Candidate], fit: set[str]
) -> dict[str, str]:
    """The menu's pages: the larger first, then in the menu's own order."""
    below: Counter[str] = Counter()
    for url in pages:
        directory = without_index(url).rstrip("/")
        while (directory := directory.rpartition("/")[0]).count("/") > 2:
            below[directory] += 1
    entries = [url for url in dict.fromkeys(menu) if url in fit]
    where = "In the site's menu"
    if len(entries) < 2:
        entries, where = [u for u in pages[home].links if u in fit], "Linked from the home page"

    # A blog's categories stand in its sidebar.
    everywhere = fit - set(pages[home].own_links) - set(entries)
    entries += [u for u in pages[home].links if u in everywhere and pages[u].kind == "listing"]

    def size(url: str) -> int:
        page = pages[url]
        stem = re.sub(r"\.\w+$", "", without_index(url).rstrip("/"))
        return max(below[stem], len(page.own_links) if page.kind == "listing" else 0)

    def is_minor(url: str) -> bool:
        """Part of another entry, a translation, a month, or one of the latest posts."""
        return bool(_DATE_OR_LANGUAGE.search(url)) or any(
            url.startswith(t) for t in tops if t != without_index(url)
        )

    tops = [top for top in map(without_index, entries[:60]) if top.endswith("/")]
    entries.sort(key=lambda url: (is_minor(url), -int(log2(1 + size(url)) / 1.5)))
    return {
        u: f"{where}, and leads to {size(u):,} pages" if size(u) > 1 else where for u in entries
    }


def _citations(pages: Mapping[str, Candidate]) -> tuple[dict[str, float], Counter[str]]:
    """A link counts for less on a page that has many."""
    weights: dict[str, float] = {}
    citers: Counter[str] = Counter()
    for url, page in pages.items():
        if page.kind == "content" and (targets := [t for t in page.own_links if t != url]):
            weight = 1 / sqrt(len(targets))
            for target in targets:
                weights[target] = weights.get(target, 0) + weight
            citers.update(targets)
    return weights, citers


def _clicks(home: str, pages: Mapping[str, Candidate]) -> dict[str, tuple[int, int]]:
    """How far each page is from home, and its place in the order that a reader meets them."""
    clicks, queue = {home: (0, 0)}, [home]
    for url in queue:
        for target in pages[url].links:
            if target not in clicks:
                clicks[target] = clicks[url][0] + 1, len(clicks)
                queue.append(target)
    return clicks


def _is_small_print(url: str, page: Candidate) -> bool:
    """By a short name alone: an essay on privacy is no privacy policy."""
    last = path_of(without_index(url)).rstrip("/").rpartition("/")[2]
    names = _SEPARATORS.sub(" ", unquote(last)).strip(), _TITLE_PARTS.split(page.title)[0]
    short = (name.lower() for name in names if len(name.split()) <= _LONGEST_NAME)
    return any(map(_SMALL_PRINT.search, short))

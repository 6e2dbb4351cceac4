"""A captured site again, with every word in its URLs turned into nonsense."""

import re

from msgspec.structs import replace

from benchmarks.content.captures import Site
from sitewalk.web.urls import origin

# Escapes, hashes, file extensions and index files belong to the web, and to no language.
_PIECE = re.compile(
    r"%[0-9A-F]{2}|\b[0-9a-f]{6,}\b|\.[a-z]{2,5}\b|\b(?:index|robots|sitemap)(?=\.)|([A-Za-z]+)"
)
_HINTS = ("nofollow", "related", "feeds", "sitemaps")
_LETTERS = "ghijklmnopqrstuvwxyzabcdef"
_FORWARD = str.maketrans(
    _LETTERS + _LETTERS.upper(), (turned := _LETTERS[13:] + _LETTERS[:13]) + turned.upper()
)


def scrambled(site):
    host, originals = origin(site.truth["seed"]), {}

    def name(url):
        if not (url and url.startswith(host)):
            return url
        rest = _PIECE.sub(lambda m: m[1].translate(_FORWARD) if m[1] else m[0], url[len(host) :])
        originals[host + rest] = url
        return host + rest

    def names(urls):
        return tuple(map(name, urls))

    def renamed(page):
        hints, design = page.hints, page.design
        return replace(
            page,
            url=name(page.url),
            links={name(url): label for url, label in page.links.items()},
            anchors=tuple(replace(anchor, url=name(anchor.url)) for anchor in page.anchors),
            forwards_to=name(page.forwards_to),
            hints=replace(
                hints,
                canonical=name(hints.canonical),
                **{k: names(getattr(hints, k)) for k in _HINTS},
            ),
            design=replace(
                design,
                menu=names(design.menu),
                stylesheets=names(design.stylesheets),
                logo_link=name(design.logo_link),
            ),
        )

    def fetch(url):
        found = site.fetch(originals.get(url, url))
        return replace(
            found,
            url=url,
            page=found.page and renamed(found.page),
            target=name(found.target),
            listed=names(found.listed),
            sitemaps=names(found.sitemaps),
        )

    truth = site.truth | {
        "seed": name(site.truth["seed"]),
        "content": names(site.content),
        "either": names(site.truth.get("either", ())),
        "same": {name(alias): name(url) for alias, url in site.truth.get("same", {}).items()},
    }
    return Site(site.name, truth, fetch)

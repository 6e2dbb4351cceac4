"""Puts made-up sites straight into a store, with no crawl."""

import hashlib
import re

from sitewalk.db import open_store
from sitewalk.stages.graph import complete_graph
from sitewalk.store.model import Decision, SiteLink, StoredSite
from sitewalk.topics.answer import Topic
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import PARSER, Page


def url(name):
    return f"http://a.test/{name}"


def urls(names):
    return [url(name) for name in names]


def page(name, links=(), title=None, text=""):
    """An answer with its body. `links` is names, or anchor text by name."""
    anchors = links if isinstance(links, dict) else {link: f"to {link}" for link in links}
    title = f"Page {name}" if title is None else title
    body = repr((title, text, anchors)).encode()
    parsed = Page(
        url=url(name),
        parser=PARSER,
        digest=hashlib.sha256(body).hexdigest()[:16],
        title=title,
        text=text,
        links={url(link): anchor for link, anchor in anchors.items()},
    )
    return Fetch(url=parsed.url, outcome=Outcome.PAGE, status=200, page=parsed), body


def broken(name):
    return Fetch(url=url(name), outcome=Outcome.BROKEN, status=404, detail="it answered 404"), b""


def save_pages(store, links_by_name):
    store.save_fetches([page(name, links) for name, links in links_by_name.items()])


def save_site(store, inside, outside=(), others=(), seeds=None):
    """The first of `inside` is home. `others` are decisions on URLs that gave no page."""
    decisions = [
        Decision(url=url(name), outcome=Outcome.PAGE, in_site=in_site, reason=f"{why} {name}")
        for names, in_site, why in ((inside, True, "In:"), (outside, False, "Out:"))
        for name in names
    ]
    site = StoredSite(
        home=url(inside[0]),
        seeds=tuple(urls(inside[:1] if seeds is None else seeds)),
        title=f"Site {inside[0]}",
        pages=len(inside),
        fetched=len(decisions),
    )
    store.save_site(site, [*decisions, *others])
    return site


def redirected(name, to):
    return Decision(url=url(name), outcome=Outcome.REDIRECT, same_as=url(to))


def gone(name):
    return Decision(url=url(name), outcome=Outcome.BROKEN)


_RELATIONSHIPS = {
    "LINKS_TO": "(a:Page)-[r:LINKS_TO]->(b:Page)",
    "HOME": "(a:Site)-[r:HOME]->(b:Page)",
    "CONTAINS": "(a:Site)-[r:CONTAINS]->(b:Page)",
    "EXCLUDES": "(a:Site)-[r:EXCLUDES]->(b:Page)",
    "REFERS_TO": "(a:Site)-[r:REFERS_TO]->(b:Site)",
    "HAS_SECTION": "(a)-[r:HAS_SECTION]->(b:Section)",
    "HOLDS": "(a:Section)-[r:HOLDS]->(b:Page)",
}


def whole_graph(store, *, timeless=False):
    """Every node and relationship that a user's query can see, in one order."""

    def shown(value):
        return sorted(pair for pair in value.items() if not (timeless and pair[0] == "fetched"))

    queries = {label: f"MATCH (n:{label}) RETURN n" for label in ("Page", "Site", "Section")}
    queries |= {kind: f"MATCH {shape} RETURN a, r, b" for kind, shape in _RELATIONSHIPS.items()}
    return {
        name: sorted(([shown(v) for v in row.values()] for row in store.query(q)), key=repr)
        for name, q in queries.items()
    }


def completed(db):
    """As any query of a user's finds it."""
    with open_store(db) as store:
        complete_graph(store, with_chunks=False)
    return open_store(db)


def storeless(answer):
    """The commands in a summary name its store."""
    return re.sub(r" --db [^\s'\"]+", "", repr(answer))


def whole_store(store):
    """Everything that the protocol can tell."""
    fetched = store.fetched_urls()
    asked = (store.decisions, store.ranks, store.topic, store.site_links, store.component)
    return {
        "fetches": store.fetches(fetched),
        "pages": list(store.pages(fetched)),
        "bodies": [store.body(address) for address in fetched],
        "sites": [(site, *(ask(site.home) for ask in asked)) for site in store.sites()],
        "corrections": store.corrections(),
        "graph": whole_graph(store),
    }


def live_a_little(store, rng, rounds=10):
    """Overlapping sites come, change, lose seeds and are ranked, while their pages change or go."""
    names = [str(number) for number in range(16)]
    save_pages(store, {name: rng.sample(names, 3) for name in names})
    for _ in range(rounds):
        changed = rng.choice(names)
        title = rng.choice(["", "two\n lines", "Plain"])
        store.save_fetches([page(changed, rng.sample(names, 3), title=title)])
        home = rng.choice(names[:5])
        *rest, lost, moved = rng.sample([name for name in names if name != home], 9)
        others = [gone(lost), redirected(moved, rest[0])]
        seeds = [f"seed{rng.randrange(6)}"]
        site = save_site(store, [home, *rest[:5]], rest[5:], others, seeds)
        store.save_ranks(
            site.home, {address: rng.random() for address in store.component(site.home)}
        )
        store.save_topic(site.home, Topic(url=site.home, status="ok", label=lost, confidence=0.5))
        link_sites(store, site.home, {rng.choice(store.sites()).home: rng.randint(1, 9)})


def link_sites(store, home, counts):
    store.save_site_links(home, [SiteLink(home, *each, 1) for each in sorted(counts.items())])

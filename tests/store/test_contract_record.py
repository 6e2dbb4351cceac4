"""What both back ends must keep, and give back."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from sitewalk.boundary.scope import Rule, correction
from sitewalk.boundary.walk import Verdict
from sitewalk.db import open_store
from sitewalk.store.model import Decision, StoredSite
from sitewalk.topics.answer import Topic
from sitewalk.web.fetch import Outcome
from sitewalk.web.limits import MAX_URL_BYTES
from tests.support.graphs import (
    broken,
    gone,
    link_sites,
    page,
    redirected,
    save_pages,
    save_site,
    url,
    urls,
    whole_store,
)

TOPIC = Topic(url=url("a"), status="ok", label="science", confidence=0.75)


def test_an_empty_store_knows_nothing(store):
    home = url("a")
    store.save_fetches([])
    assert store.fetches([]) == store.fetches([home]) == {}
    assert store.fetched_urls() == list(store.pages([home])) == store.sites() == []
    assert store.sites_that_met(home) == store.decisions(home) == []
    assert store.corrections() == store.ranks(home) == store.site_links(home) == {}
    assert store.outside_links(home) == list(store.links(home)) == []
    assert store.body(home) is store.site(home) is store.topic(home) is None
    assert store.neighbours(home) is None


def test_answers_come_back_as_saved(store):
    saved = [page("b", "a"), page("a", "bc"), broken("c")]
    store.save_fetches(saved)
    assert store.fetches(urls("abcz")) == {fetch.url: fetch for fetch, _ in saved}
    assert [found.url for found in store.pages(urls("bzcab"))] == urls("bab")
    assert store.fetched_urls() == urls("abc")
    assert store.body(url("b")) == saved[0][1]
    assert store.body(url("c")) is None


def test_the_latest_answer_wins_and_content_outlives_a_404(store):
    first, second = page("a", text="first"), page("a", text="second")
    store.save_fetches([first])
    store.save_fetches([second, broken("a")])
    assert store.fetches([url("a")]) == {url("a"): broken("a")[0]}
    assert list(store.pages([url("a")])) == [second[0].page]
    assert store.body(url("a")) == second[1]


def test_answers_saved_one_by_one_are_all_kept_at_close(db):
    with open_store(db, "create") as store:
        for number in range(100):
            store.save_fetches([page(number)])
    with open_store(db) as store:
        assert store.fetched_urls() == sorted(urls(range(100)))


def test_a_site_keeps_every_field(store):
    save_pages(store, {"a": "b", "b": ""})
    site = StoredSite(
        home=url("a"),
        seeds=(url("b"), url("a")),
        title="A",
        walk="mhrw",
        features="body",
        random_seed=2**62,
        pages=1,
        fetched=2,
        steps=7,
        stopped="max-steps",
        rules=(Rule(prefix="a.test/", include=True, reason="In: all", confidence=0.5),),
        warnings=("Mind the gap.",),
    )
    left_out = Decision(
        url=url("b"),
        outcome=Outcome.PAGE,
        reason="Out: you excluded it",
        confidence=0.25,
        title="B",
        digest="0f",
        can_be_key=False,
        overruled=Verdict(True, "In: alike", 0.5),
    )
    home = Decision(url=url("a"), outcome=Outcome.PAGE, in_site=True)
    store.save_site(site, [redirected("c", "a"), left_out, home])
    assert store.sites() == [site]
    assert store.site(url("a")) == store.site(url("b")) == site
    assert store.decisions(site.home) == [home, left_out, redirected("c", "a")]


def test_each_site_that_met_a_url_gives_its_own_decision(store):
    save_pages(store, {"a": "cx", "b": "cx", "c": ""})
    second = save_site(store, "b", outside="c", others=[gone("x")])
    first = save_site(store, "ac", others=[gone("x")])
    met = store.sites_that_met(url("c"))
    assert [(site, decision.in_site) for site, decision in met] == [(first, True), (second, False)]
    assert store.sites_that_met(url("x")) == [(first, gone("x")), (second, gone("x"))]
    save_site(store, "a")
    assert [site for site, _ in store.sites_that_met(url("c"))] == [second]
    assert [site for site, _ in store.sites_that_met(url("x"))] == [second]


def test_saving_a_site_again_clears_its_ranks_and_topic(store):
    save_pages(store, {"a": "b", "b": "a"})
    home = save_site(store, "ab").home
    store.save_ranks(home, {url("b"): 0.5, url("a"): 1.5})
    store.save_topic(home, TOPIC)
    assert list(store.ranks(home).items()) == [(url("a"), 1.5), (url("b"), 0.5)]
    assert store.topic(home) == TOPIC
    shown = "MATCH (s:Site)-[c:CONTAINS]->(p:Page) RETURN s.topic AS t, c.rank AS r ORDER BY p.url"
    assert store.query(shown) == [{"t": "science", "r": 1.5}, {"t": "science", "r": 0.5}]
    store.save_ranks(home, {url("a"): 1.0})
    assert store.ranks(home) == {url("a"): 1.0}
    assert [row["r"] for row in store.query(shown)] == [1.0, None]
    save_site(store, "ab")
    assert (store.ranks(home), store.topic(home)) == ({}, None)
    assert store.query(shown) == [{"t": None, "r": None}] * 2


def test_seeds_gather_with_the_latest_last(store):
    save_pages(store, {"a": ""})
    home = save_site(store, "a", seeds="xy").home
    save_site(store, "a", seeds="z")
    store.save_ranks(home, {home: 1.0})
    store.save_seed(home, url("x"))
    assert store.site(url("y")).seeds == tuple(urls("yzx"))
    assert store.ranks(home) == {home: 1.0}


def test_a_seed_wins_over_a_home(store):
    save_pages(store, {"a": "", "b": ""})
    save_site(store, "a", seeds="x")
    other = save_site(store, "b", seeds="a")
    assert store.site(url("a")) == other


def test_a_site_that_loses_its_last_seed_is_dropped(store):
    save_pages(store, {"a": "b", "b": "", "c": ""})
    save_site(store, "ab", others=[gone("g")], seeds="xy")
    save_site(store, "c", seeds="x")
    link_sites(store, url("c"), {url("a"): 2})
    assert [site.seeds for site in store.sites()] == [(url("y"),), (url("x"),)]
    store.save_seed(url("c"), url("y"))
    assert [site.home for site in store.sites()] == [url("c")]
    assert store.site(url("a")) is None
    assert store.decisions(url("a")) == store.sites_that_met(url("g")) == []
    assert store.site_links(url("c")) == {}
    assert store.query("MATCH (s:Site) RETURN s.home AS home") == [{"home": url("c")}]
    assert store.neighbours(url("a")).out == [url("b")]
    assert save_site(store, "a", seeds="z") == store.site(url("a"))


def test_a_corrected_site_survives_the_loss_of_its_seeds(store):
    save_pages(store, {"a": "", "b": ""})
    save_site(store, "a", seeds="x")
    rules = [correction("a.test/b/", include=False), correction("a.test/c/", include=True)]
    store.save_corrections(url("a"), rules)
    save_site(store, "b", seeds="x")
    assert store.site(url("a")).seeds == ()
    assert store.corrections() == {url("a"): rules}
    store.save_corrections(url("a"), [])
    assert store.corrections() == {}


def test_links_between_sites_are_replaced_and_outlive_a_new_save(store):
    save_pages(store, dict.fromkeys("abc", ""))
    for name in "abc":
        save_site(store, name)
    link_sites(store, url("a"), {url("c"): 1, url("b"): 2})
    assert list(store.site_links(url("a")).items()) == [(url("b"), 2), (url("c"), 1)]
    link_sites(store, url("a"), {url("b"): 3})
    link_sites(store, url("c"), {})
    save_site(store, "a")
    save_site(store, "b")
    assert store.site_links(url("a")) == {url("b"): 3}
    assert store.query("MATCH (:Site)-[r:REFERS_TO]->(:Site) RETURN r.links AS n") == [{"n": 3}]


def test_awkward_text_stays_text(store):
    texts = [
        "it's \"quoted\", isn't it",
        "back\\slash\\",
        "'}) DETACH DELETE n // $site `x`",
        "\\u0027 \\n",
        "Ünï 日本語 🦉 \u202eright",
        "nul\x00l \x1b[31m",
        "NULL",
        '"',
        "x" * 20_000,
    ]
    longest = "l" * (MAX_URL_BYTES - len(url("")))
    names = ["it's", "a\\b,c;d", "q?x=$y&z=%22`", longest, *"efghi"]
    store.save_fetches(
        [page(name, {"end": text}, title=text) for name, text in zip(names, texts, strict=True)]
    )
    site = replace(save_site(store, names), title=texts[2])
    store.save_site(site, store.decisions(site.home))
    rows = store.query("MATCH (p:Page)-[l:LINKS_TO]->(:Page) RETURN p.url, p.title, l.anchor")
    assert {row["p.url"]: (row["p.title"], row["l.anchor"]) for row in rows} == {
        url(name): (text, text) for name, text in zip(names, texts, strict=True)
    }
    assert store.query("MATCH (s:Site) RETURN s.title AS title") == [{"title": texts[2]}]
    assert store.neighbours(url(longest)).out == [url("end")]
    assert store.site(url("x" * 20_000)) is None


def test_the_graph_shows_titles_on_one_line_and_empty_text_as_null(store):
    shown = "MATCH (p:Page)-[l:LINKS_TO]->(:Page) RETURN p.title AS title, l.anchor AS anchor"
    for text, expected in (("", None), (" two\r\n lines ", "two lines"), ("", None)):
        store.save_fetches([page("a", {"b": expected or ""}, title=text)])
        save_site(store, "a")
        assert store.query(shown) == [{"title": expected, "anchor": expected}]


def test_a_store_can_move_between_threads_and_be_opened_again(db):
    with open_store(db, "create") as store:
        with ThreadPoolExecutor(1) as other:
            other.submit(save_pages, store, {"a": "b", "b": "a"}).result()
            other.submit(save_site, store, "ab").result()
        before = whole_store(store)
    with open_store(db) as store:
        assert whole_store(store) == before
    assert before["sites"][0][-1] == urls("ab")

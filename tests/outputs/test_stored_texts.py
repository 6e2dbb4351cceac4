"""Main texts are made once, and compare equal across visits that only look different."""

import random
from itertools import count

import pytest
from filelock import FileLock
from llms_txt import parse_llms_file

import sitewalk
from sitewalk.content.text import main
from sitewalk.db import open_store
from sitewalk.demo import SEED
from sitewalk.stages.texts import facts_of, hash_of, making, site_chunks, stored
from sitewalk.store.protocol import StoredText
from tests.formats.samples import DATA, restore
from tests.support.commands import run
from tests.support.server import serving
from tests.support.webs import word


def prose(number, length=30):
    return " ".join(word(100 * number + n) for n in range(length)) + "."


class Site:
    def __init__(self, extra=lambda visit: ""):
        self.pages = {
            f"/p{n}": f"<p>{prose(n)}<h2 id=end>End</h2><p>{prose(n + 9)}" for n in range(6)
        }
        self._extra, self._visits = extra, count(100)

    def __call__(self, path):
        links = "".join(f"<li><a href={url}>On {url}</a>" for url in self.pages)
        own = f"<p>{prose(50)}<ul>{links}</ul>" if path == "/" else self.pages.get(path)
        return own and (
            f"<html lang=en><title>Page {path}</title><div><a href=/>Home</a></div>"
            f"<div><h1>Page {path}</h1>{own}{self._extra(next(self._visits))}</div>"
        )


@pytest.fixture
def extracted(monkeypatch):
    """The URLs whose HTML has been read for its text."""
    urls, extract = [], main.extract
    monkeypatch.setattr(main, "extract", lambda *job: urls.append(job[1]) or extract(*job))
    return urls


def test_a_text_is_made_again_only_when_its_page_or_the_extractor_changes(
    db, extracted, monkeypatch
):
    site = Site()
    with serving(site) as server:
        sitewalk.crawl(server.url, db=db, delay=0)
        first = list(sitewalk.texts(db=db))
        assert len(extracted) == 7
        extracted.clear()
        assert list(sitewalk.texts(db=db)) == first
        assert len(list(sitewalk.chunks(db=db, no_links=True, chunk_size=99))) > 14
        assert not extracted

        site.pages["/p1"] = "<meta name=description content=New>" + site.pages["/p1"]
        sitewalk.crawl(server.url, db=db, delay=0, refresh=True)
        assert [row["description"] for row in sitewalk.texts(db=db)][2] == "New"
        assert set(extracted) == {server.url + "p1"}

        monkeypatch.setattr(stored, "EXTRACTOR", 0)
        assert not sitewalk.crawl(server.url, db=db, delay=0, refresh=True).changes.changed
        list(sitewalk.texts(db=db))
        assert len(set(extracted)) == 7


@pytest.fixture
def crawled(tmp_path):
    with serving(Site()) as server:
        sitewalk.crawl(server.url, db=tmp_path / "db", delay=0)
    return tmp_path / "db"


def test_selectors_leave_the_stored_text_alone_and_a_damaged_one_is_made_again(crawled):
    rows = list(sitewalk.texts(db=crawled))
    assert next(iter(sitewalk.texts(db=crawled, keep="h1")))["text"] == "# Page /"
    with open_store(crawled, "write") as store:
        one, other = store.texts([row["url"] for row in rows[:2]])
        store.save_texts([one._replace(document=b"x"), StoredText(other.url, b"x", b"x")])
    assert list(sitewalk.texts(db=crawled)) == rows


def test_a_store_that_another_is_writing_gives_the_same_texts(crawled):
    with open_store(crawled, "write"):
        rows = list(sitewalk.texts(db=crawled))
    assert rows == list(sitewalk.texts(db=crawled))


def test_several_processes_give_the_same_texts(crawled, monkeypatch):
    alone = list(sitewalk.texts(db=crawled, drop="video"))
    monkeypatch.setattr(making, "_WORTH_PROCESSES", 0)
    monkeypatch.setattr(making, "_BATCH_BYTES", 0)
    assert list(sitewalk.texts(db=crawled)) == alone


def test_chunks_can_be_cited(crawled):
    rows = list(sitewalk.chunks(db=crawled))
    page = next(row for row in sitewalk.texts(db=crawled) if row["url"].endswith("/p0"))
    own = [
        (row["link"], row["position"], row["score"]) for row in rows if row["url"] == page["url"]
    ]
    assert own == [(page["url"], 0, page["score"]), (page["url"] + "#end", 1, page["score"])]
    short = [row for row in sitewalk.chunks(db=crawled, chunk_size=80) if row["url"] == page["url"]]
    assert short[1]["link"].startswith(f"{page['url']}#:~:text={short[1]['text'].split()[0]}%20")
    with open_store(crawled) as store:
        [site] = store.sites()
        pages = [decision for decision in store.decisions(site.home) if decision.kind == "content"]
        assert [chunk.id for chunk in site_chunks(store, site, pages)] == [
            row["id"] for row in rows
        ]
        facts = facts_of(store, site, pages)[page["url"]]
    assert (facts.language, facts.words) == ("en", 63)


def test_no_links(crawled):
    done = run("export", "--format", "jsonl", "--no-links", "--db", crawled)
    assert "- On /p0\\n- On /p1" in done.stdout
    assert "](" not in done.stdout


def test_llms_txt_is_read_by_the_formats_own_parser(crawled, tmp_path):
    sitewalk.export(format="llms-txt", out=tmp_path / "llms.txt", db=crawled)
    parsed = parse_llms_file((tmp_path / "llms.txt").read_text())
    assert parsed.title == "Page /"
    assert sum(map(len, parsed.sections.values())) >= 6


@pytest.mark.parametrize("seed", range(3))
def test_an_inserted_paragraph_changes_few_chunks(tmp_path, seed):
    rng, site = random.Random(seed), Site()
    paragraphs = [f"<p>{prose(20 + n, rng.randint(20, 90))}" for n in range(60)]
    with serving(site) as server:
        site.pages["/p0"] = "".join(paragraphs)
        sitewalk.crawl(server.url, db=tmp_path / "db", delay=0)
        sitewalk.export(format="chunks", out=tmp_path / "old", db=tmp_path / "db")
        paragraphs.insert(rng.randrange(10), f"<p>{prose(90, 70)}")
        site.pages["/p0"] = "".join(paragraphs)
        sitewalk.crawl(server.url, db=tmp_path / "db", delay=0, refresh=True)
    assert 1 <= len(list(sitewalk.chunks(db=tmp_path / "db", since=tmp_path / "old"))) <= 3


def test_a_reading_that_is_new_on_every_page_is_news(tmp_path):
    with serving(Site(lambda visit: f"<p>Water level: {visit}")) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        assert (
            len(sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True).changes.changed) == 7
        )
    assert all("Water level" in row["text"] for row in sitewalk.texts(db=tmp_path))


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_store_gives_its_texts_though_it_cannot_be_upgraded(tmp_path, version):
    restore(DATA / f"format-{version}", tmp_path / "db", None)
    with FileLock(tmp_path / "db" / "lock"):
        rows = list(sitewalk.chunks(SEED, db=tmp_path / "db"))
    assert rows
    assert rows == list(sitewalk.chunks(SEED, db=tmp_path / "db"))


def masked(address, key):
    return bytes([key, *(code ^ key for code in address.encode())]).hex()


def test_what_differs_at_each_visit_is_no_change(tmp_path):
    def extra(visit):
        secret, email = f"{random.Random(visit).getrandbits(96):024x}", masked("a@b.test", visit)
        return f"""<p>Write to <a href=/cdn-cgi/l/email-protection#{email}>{site.asked}</a>,
            see <img alt='A map' src='/m.png?Expires={visit}&Signature={secret}'>
            <img alt='A plan' src='/_next/image?url=%2Fp.png&dpl=dpl_{secret}'>
            or <a href='/p1?k={secret}' rel=nofollow>this</a>.</div>
            <div>Der Verein<p>Abruf Nr. {visit}"""

    site = Site(extra)

    def answer(path):
        site.asked = path
        return site(path)

    with serving(answer) as server:
        sitewalk.crawl(server.url, db=tmp_path, delay=0)
        site.pages["/p2"] += "<p>An edit."
        changes = sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True).changes
        assert changes.changed == [server.url + "p2"]
        hashes = [row["hash"] for row in sitewalk.texts(db=tmp_path)]
        assert not sitewalk.crawl(server.url, db=tmp_path, delay=0, refresh=True).changes.changed
    rows = list(sitewalk.texts(db=tmp_path))
    assert [row["hash"] for row in rows] == hashes
    assert "&Signature=" in rows[1]["text"]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("![a](%s/a.jpg?v=1)", "![a](%s/a.jpg?v=2)", True),
        ("![a](%s/kX9fT2mQ7pLw4ZbN8cRd/a.jpg)", "![a](%s/Hq3Vn8sD1yGe6JtB0uAo/a.jpg)", True),
        ("[a](%s/get?id=3&t=1710121200)", "[a](%s/get?id=3&t=1710121999)", True),
        (
            "![a](%s/i?u=a&dpl=dpl_k3j9x0q2mz7a)",
            "![a](%s/i?u=a&dpl=dpl_AxKqRbTnWcYvLmPsDfGh)",
            True,
        ),
        ("[a](%s/mail#1f7e5f7d316b)", "[a](%s/mail#2a4b6a48045e)", True),
        ("[a](%s/get?id=3&t=1710121200)", "[a](%s/get?id=4&t=1710121200)", False),
        ("![a](%s/a.jpg?v=1)", "![a](%s/b.jpg?v=1)", False),
        ("![a](%s/image.php?id=1)", "![a](%s/image.php?id=2)", False),
        ("[a](%s/watch?v=dQw4w9WgXcQ)", "[a](%s/watch?v=oHg5SJYRHA0)", False),
        ("[a](%s/a#one)", "[a](%s/a#two)", False),
    ],
)
def test_a_hash_goes_by_what_lasts_in_an_address(one, other, is_same):
    assert (hash_of(one % "https://a.test") == hash_of(other % "https://a.test")) is is_same

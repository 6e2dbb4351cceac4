import csv
from collections import Counter

from sitewalk.demo import LABELS, SEED, WEB
from sitewalk.web.archives import Archive


def test_the_seed_leads_to_every_page_and_to_one_broken_link():
    archive = Archive([WEB])
    urls, pages = [SEED], {}
    for url in urls:
        if page := archive.fetch(url)[0].page:
            pages[url] = page
            urls += [link for link in page.neighbours() if link not in urls]
    assert len(pages) == len(list(WEB.rglob("*.html")))
    telescopes = "http://fernhill.test/observatory/telescopes/"
    assert set(urls) - set(pages) == {telescopes + "survey-archive.html"}
    assert [url for url in pages if not pages[url].links] == [telescopes + "checklist.html"]
    assert not any(page.wall for page in pages.values())


def test_each_topic_has_sites_to_train_on_and_one_to_test():
    archive = Archive([WEB])
    rows = list(csv.DictReader(LABELS.read_text(encoding="utf-8").splitlines()))
    assert all(archive.fetch(row["url"])[0].page for row in rows)
    assert Counter((row["label"], row["split"]) for row in rows) == {
        (topic, split): count
        for topic in ("astronomy", "cooking", "rowing")
        for split, count in (("train", 3), ("test", 1))
    }

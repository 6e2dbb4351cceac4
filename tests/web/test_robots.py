import pytest

from sitewalk.web.limits import MAX_ROBOTS_BYTES
from sitewalk.web.robots import product_token, read_robots


def read(text, encoding="utf-8"):
    return read_robots(text.replace("|", "\n").encode(encoding), "sitewalk/9.9 (obeys robots.txt)")


@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("User-agent: sitewalk/0.1.0|Disallow: /a|User-agent: *|Disallow: /b", "a"),
        ("User-agent: site|Disallow: /a|User-agent: *|Disallow: /b", "b"),
        ("User-agent: sitewalker|Disallow: /a|User-agent: sitewalk-news|Disallow: /b", ""),
        ("User-agent: robots|Disallow: /a|User-agent: *bot|Disallow: /b", ""),
        ("User-agent: sitewalk|Unknown: x|User-agent: other|Disallow: /a", "a"),
        ("User-agent: sitewalk||Crawl-delay: 1|Sitemap: /s|User-agent: other|Disallow: /a", "a"),
        ("User-agent: SITEWALK|Disallow: /a|User-agent: x|Disallow: /b|User-agent: sitewalk|", "a"),
        ("User-agent: sitewalk|Disallow: /a||User-agent: sitewalk/2|Disallow: /c", "ac"),
        ("User-agent: sitewalk|Disallow:|User-agent: *|Disallow: /", ""),
        ("User-agent: *|Disallow: /|User-agent: sitewalk", ""),
        ("Disallow: /a|user-agent : * # all\rdisallow:/b # not /c", "b"),
        ("User-agent: *|Disallow: /|Allow: /b$", "ac"),
        ("User-agent: *|User-agent: sitewalk|Disallow: /c", "c"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_groups(text, forbidden, encoding):
    rules = read(text, encoding)
    assert "".join(p for p in "abc" if not rules.can_fetch(f"http://a.test/{p}", "*")) == forbidden


def test_a_delay_is_for_the_crawlers_just_named():
    assert read("User-agent: *|Crawl-delay: 2|User-agent: x|Crawl-delay: 900").crawl_delay("*") == 2
    assert read("User-agent: x|Crawl-delay: 9|User-agent: *|Disallow:").crawl_delay("*") is None


def test_a_rule_cut_by_the_limit_is_left_out():
    start, end = "User-agent: *|#", "|Disallow: /"
    text = start + "x" * (MAX_ROBOTS_BYTES - len(start + end)) + end + "private"
    assert read(text).can_fetch("http://a.test/a", "*")


@pytest.mark.parametrize("agent", ["MyBot", "mybot/1.0 (x)", "Mozilla/5.0 (compatible; MyBot/2)"])
def test_the_product_token(agent):
    assert product_token(agent) == "mybot"

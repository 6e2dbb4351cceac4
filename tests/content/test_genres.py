"""One made-up page of each type, and what pages say about themselves."""

import json

import pytest

from sitewalk.content.text.main import extract
from tests.support.texts import main_text


def prose(subject, sentences=6):
    return " ".join(f"Sentence {n} tells us more about the {subject}." for n in range(sentences))


def declared(*things):
    return f"<script type='application/ld+json'>{json.dumps({'@graph': things})}</script>"


CARDS = "".join(
    f"<div><h3><a href='/{n}'>Another thing, number {n}</a></h3><p>{prose('rest', 2)}</p></div>"
    for n in range(4)
)
REPLIES = f"<div class=comments><div class=comment><p>{prose('reply')}</p></div></div>"


def test_a_news_story_is_its_headline_and_body():
    markup = f"""{declared({"@type": "NewsArticle"})}<div><h1>Flood</h1><p class=byline>By us</div>
        <div><div><p>{prose("flood")}<figure><figcaption>A photo</figcaption></figure>
        <p><a href='/x'>Read this too</a><p>{prose("river")}</div>
        <div>{CARDS}</div></div>{REPLIES}"""
    assert main_text(markup) == f"# Flood\n\n{prose('flood')}\n\n{prose('river')}"


def test_what_follows_a_story_in_its_own_block_is_cut_off():
    wall = "".join(f"<div class=outro>Word {n} from our many sponsors</div>" for n in range(12))
    story = f"<div itemprop=articleBody><p>{prose('flood')}<p>{prose('river')}<p>More soon.</div>"
    markup = f"<h1>Flood</h1><div>{story.replace('</div>', f'<div class=bar>{wall}</div></div>')}"
    assert main_text(markup) == f"# Flood\n\n{prose('flood')}\n\n{prose('river')}\n\nMore soon."


def test_a_thread_keeps_its_replies_without_signatures():
    markup = f"""{declared({"@type": "DiscussionForumPosting"})}<h1>Oars</h1>
        <div><p>{prose("oar")}<div class=signature>Row on</div></div>{REPLIES}"""
    assert main_text(markup) == f"# Oars\n\n{prose('oar')}\n\n{prose('reply')}"


def test_a_members_count_of_posts_is_no_part_of_a_thread():
    post = "<div><dl><dt>Ann<dd>Posts: %d<dd>Joined: 3 May 2020</dl><p>Row %d times.</div>"
    assert main_text(post % (7, 1) + post % (7, 2)) == "Ann\n\nRow 1 times.\n\nAnn\n\nRow 2 times."


def test_a_product_has_its_price_and_one_description():
    markup = f"""{declared({"@type": "Product"})}<main><div><h1>Smock</h1><p>£15</p></div>
        <div class=wide><p>{prose("smock", 20)}</div><div class=narrow><p>{prose("smock", 20)}</div>
        <div id=reviews>{prose("fit")}</div><div>{CARDS}</div></main>"""
    assert main_text(markup) == f"# Smock\n\n£15\n\n{prose('smock', 20)}"


def test_a_listing_that_calls_itself_an_article_keeps_its_entries():
    markup = f"<meta property=og:type content=article><h1>All</h1><div>{CARDS}</div>"
    assert main_text(markup).count("Another thing") == 4


def test_entries_keep_their_linked_titles_and_a_wiki_loses_its_stamp():
    entry = "<div class=entry-header><h2><a href=/>Oars</a></h2></div>"
    markup = f"{entry}<p>{prose('oar')}<div>Last modified: 2024/03/05 10:00 by us</div>"
    assert main_text(markup) == f"## [Oars](https://a.test/)\n\n{prose('oar')}"


@pytest.mark.parametrize("sign", ["", "<p class=author>Ann</p>"])
def test_a_short_section_after_a_long_one_stays(sign):
    markup = f"""{sign}<div><h1>Oars</h1><div class=level1><p>{prose("oar", 50)}</div>
        <h2>News</h2><div class=level2><p>Revised.</div></div>"""
    assert main_text(markup).endswith("## News\n\nRevised.")


def test_a_name_on_most_of_the_page_does_not_mean_furniture():
    markup = "".join(f"<div class=social-panel><p>{prose(n)}</div>" for n in range(4))
    assert main_text(markup) == "\n\n".join(map(prose, range(4)))


def crumbs(*names):
    return {"@type": "BreadcrumbList", "itemListElement": [{"name": name} for name in names]}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "<html lang=en-GB><meta name=Description content=' A\nb'>",
            {"language": "en-gb", "description": "A b"},
        ),
        (
            "<meta property=article:published_time content=2024-03-05T10:00:00Z>"
            "<meta property=article:section content=Boats>",
            {"published": "2024-03-05T10:00:00+00:00", "section": "Boats"},
        ),
        (
            declared({"dateModified": "2024/3/5"}, crumbs("Home", "Boats", "Punts")),
            {"modified": "2024-03-05", "section": "Boats"},
        ),
        (
            "<article><time datetime=2024-03-05>Tuesday</time></article>",
            {"published": "2024-03-05"},
        ),
        (
            "<title>Punts - Us</title><ol class=breadcrumb><li>Home<li>Boats<li>Punts</ol>",
            {"section": "Boats"},
        ),
        ("<p>This page was last edited on 5 March 2024, at 10:00.", {"modified": "2024-03-05"}),
        ("<div class=hentry><a href=/ rel='category tag'>Boats</a>", {"section": "Boats"}),
        ("<meta name=date content=05/03/2024>", {}),
        ("<script type='application/ld+json'>{broken</script>" + declared(7, {"@type": {}}), {}),
    ],
    ids=range(9),
)
def test_what_a_page_says_about_itself(markup, expected):
    found = extract(markup, "https://a.test/").metadata._asdict()
    assert {name: value for name, value in found.items() if value} == expected


@pytest.mark.parametrize("head", ["", "<base href='/'>"])
def test_a_story_is_known_by_its_own_address(head):
    markup = f"{head}<div><h1>Flood</h1><p>{prose('flood')}<p>{prose('river')}</div>{REPLIES}"
    text = main_text(markup, "https://a.test/2020/03/the-flood/")
    assert text == f"# Flood\n\n{prose('flood')}\n\n{prose('river')}"


@pytest.mark.parametrize("written", ["March 3, 2020 5:00 pm", "3 Mar 2020 at 5:00PM EST"])
def test_an_afternoon_is_not_taken_for_a_morning(written):
    markup = f"<meta name=date content='{written}'>"
    assert extract(markup, "https://a.test/").metadata.published == "2020-03-03"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("0001-01-01", None),
        ("0001-01-01 00:00:00 +0000 UTC", None),
        ("1970-01-01T00:00:00Z", None),
        ("1710121200", "2024-03-11T01:40:00+00:00"),
        ("1710121200000", "2024-03-11T01:40:00+00:00"),
        ("2024-03-11 01:40:00 +0000 UTC", "2024-03-11T01:40:00+00:00"),
        ("2024-03-11 01:40:00.123456789 +0100 CET", "2024-03-11T01:40:00+01:00"),
        ("2024-03-11 01:40:00 UTC", "2024-03-11T01:40:00+00:00"),
        ("20240311", "2024-03-11"),
        ("11.03.2024", "2024-03-11"),
        ("2024年3月11日", "2024-03-11"),
        ("1851-10-18", "1851-10-18"),
    ],
)
def test_dates_as_programs_write_them(written, expected):
    markup = f"<meta name=date content='{written}'>"
    assert extract(markup, "https://a.test/").metadata.published == expected

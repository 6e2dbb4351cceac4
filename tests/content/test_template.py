"""What a site's other pages give away."""

import re

import pytest

from tests.support.texts import main_text, template_of

NOTICE = "<div>This site stores small files on your device, as the law lets it. <b>Fine</b></div>"


def texts(page, count=5):
    pages = [page(n) for n in range(count)]
    return [main_text(markup, template=template_of(pages)) for markup in pages]


@pytest.mark.parametrize(
    "around",
    [
        NOTICE + "%s",
        "%s" + NOTICE,
        "<div>Acme</div><div>%s</div><div>Est. 1901</div>",
        "<a href=/>Home</a> | <a href=/b>Blog</a>%s",
        "<table><tr><td><a href=/>Home</a><br><a href=/b>Blog</a><td>%s</table>",
    ],
    ids=range(5),
)
def test_one_short_sentence_is_all_that_is_left(around):
    assert texts(lambda n: around % f"<p>Boat {n} is red.</p>")[1] == "Boat 1 is red."


@pytest.mark.parametrize(
    "clock",
    ["12:00:0%d", "Generated in 0.0%d seconds", "Visitors: 10%d", "Token 0123456789abcde%d"],
)
def test_a_clock_at_the_edge_goes(clock):
    assert texts(lambda n: f"<p>Boat {n} is red.</p>{clock % n}")[1] == "Boat 1 is red."


def test_labels_prices_and_times_amid_the_pages_own_text_stay():
    def page(n):
        return f"""<h1>Boat {n}</h1><p>Posted 12:00:0{n}<h2>Size</h2><p>{n} m<p>In stock<p>£10
            <ul><li>Comes with two oars, a bailer and a length of good rope<li>Seats {n}</ul>"""

    assert texts(page)[1] == main_text(page(1))


def test_a_list_of_links_is_still_known_when_its_links_are_others():
    def page(n, newest):
        links = "".join(f"<li><a href=/{k}>Story {k}</a>" for k in range(newest, newest + 3))
        return f"<p>Boat {n} is red.</p><div><h2>Neu</h2><ul>{links}</ul></div>"

    template = template_of([page(n, 10) for n in range(5)])
    assert main_text(page(1, 20), template=template) == "Boat 1 is red."


def test_a_sentence_with_a_number_is_no_clock():
    assert texts(lambda n: f"<p>Boat {n} is red now.</p>")[1] == "Boat 1 is red now."


def test_copies_of_one_page_are_no_template():
    assert texts(lambda n: f"{NOTICE}<p>Boat.</p>")[0].startswith("This site stores")


def test_the_writers_of_posts_stay_though_they_are_links_beside_the_text():
    def page(n):
        post = "<div><div class=by><a href=/u%d>User %d</a></div><div class=text>%s</div>"
        said = f"Boat {n} has been painted red again, and has been given %d new oars."
        posts = (post % (k, k, said % k) + "</div>" for k in (n, n + 10))
        return f"<h1>Boat {n}</h1>{''.join(posts)}"

    assert re.findall(r"User \d+", texts(page)[1]) == ["User 1", "User 11"]


def test_a_list_of_times_is_no_clock():
    found = texts(lambda n: f"<h1>Race {n}</h1>" + "".join(f"<div>1:0{n}:0{k}</div>" for k in "12"))
    assert found[1] == "# Race 1\n\n1:01:01\n\n1:01:02"

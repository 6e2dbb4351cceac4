from html import escape

import pytest

from tests.outputs.sites import rule, store_site
from tests.support.webs import Reply, html


class Lab:
    """A lab on a shared host, with a second host, a nested neighbour and every kind of flaw."""

    home = "https://uni.test/lab/"
    odd_url = home + "find?a=%3Cb%3E&c=[1]|$(x)"
    odd_title = "=1+1 </script><img src=x onerror=\"alert(1)\"> & '日本語'"
    members = sorted(
        [home, odd_url, "https://docs.lab.test/"]
        + [f"https://uni.test/lab/{name}" for name in ("people/", "people/a", "end", "alone")]
    )
    others = ("https://uni.test/lab/it's-old/", "https://uni.test/labour")

    def __init__(self, db):
        home = self.home
        dated = {"content-type": "text/html", "last-modified": "Tue, 03 Mar 2020 10:00:00 GMT"}
        links = ["people/", "end", "gone", self.odd_url, "https://docs.lab.test/", *self.others]
        web = {
            home: html("The Lab", *links, "https://far.test/x", text="<p>Welcome.</p>"),
            home + "people/": Reply(html("People", home, "a", "../gone"), headers=dated),
            home + "people/a": html("Café", home, "./"),
            home + "end": html("Dead end"),
            home + "alone": html("Alone", home),
            home + "gone": None,
            home + "private": Reply("No", status=403),
            self.odd_url: html(escape(self.odd_title) + "\x01\x1b\u202e", home),
            "https://docs.lab.test/": html("Docs", home),
        } | {url: html("Elsewhere", home) for url in self.others}
        rules = [
            rule("+uni.test/lab/", 0.5),
            rule("-uni.test/lab/it's-old/", 0.6),
            rule("+docs.lab.test/", 0.7),
            rule("-uni.test/", 1.0),
        ]
        self.db = store_site(db, web, rules, warnings=("A <calendar> has no end.",))


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    return Lab(tmp_path_factory.mktemp("outputs") / "my store")


@pytest.fixture
def own_lab(db):
    """One that a test may change, on each back end."""
    return Lab(db)

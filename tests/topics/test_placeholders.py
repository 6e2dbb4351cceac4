"""Entry pages that stand where a site would be. The notices are model-written."""

from urllib.parse import quote_plus

import pytest

import sitewalk
from tests.support.topics import offline
from tests.support.webs import html, redirect

HOME = "http://linen.test/"
FOOTER = '<a href="/privacy">Privacy</a> <a href="https://platform.test/">Shop software</a>'
MENU = "".join(f'<a href="/{name}">{name}</a>' for name in ("shirts", "sheets", "cart", "about"))
WARES = "<p>We sell linen shirts, dresses and bed sheets, with free shipping on every order.</p>"
TERMS = ["Cheap flights", "Car insurance", "Online casino", "Dental implants", "Hotel deals"]


def answer(folder, web):
    [topic] = sitewalk.classify(HOME, **offline(folder, web))
    return topic


def links(labels, target):
    return "".join(f'<li><a href="{target(label)}">{label}</a>' for label in labels)


@pytest.mark.parametrize(
    "notice",
    [
        "Sorry, this store is currently unavailable.",
        "Opening soon. Be the first to know.",
        "Unser Shop ist geschlossen. Vielen Dank für Ihre Treue!",
        "Notre boutique est fermée.",
        "La tienda está cerrada temporalmente.",
        "Sklep jest zamknięty.",
        "Mağazamız geçici olarak kapalıdır.",
        "Магазин временно недоступен.",
        "Deze webshop is gesloten.",
        "このショップは現在休止中です。",
        "本店已关闭。",
        "المتجر مغلق حاليا",
    ],
)
def test_a_closed_shop_has_no_label(tmp_path, notice):
    topic = answer(tmp_path, {HOME: html("Linen", text=f"<h2>{notice}</h2>{FOOTER}")})
    assert (topic.status, topic.label) == ("dead", None)


@pytest.mark.parametrize("words", ["Enter the store", "Wejdź do sklepu", "ストアに入る"])
def test_a_shop_behind_a_password_has_no_label(tmp_path, words):
    form = f"<form method=post><input type=password name=kod><button>{words}</button></form>"
    gate = html("Linen", text=f"<h1>Linen</h1>{WARES}{form}<a href=/admin>Owner</a>{FOOTER}")
    web = dict.fromkeys([HOME, HOME + "admin"], redirect("/password")) | {HOME + "password": gate}
    topic = answer(tmp_path, web | {HOME + "privacy": html("Privacy", text="We keep your orders.")})
    assert (topic.status, topic.label) == ("blocked", None)


@pytest.mark.parametrize(
    ("terms", "target"),
    [
        (TERMS, lambda term: f"/search?q={quote_plus(term)}"),
        (TERMS, lambda term: f"https://ads.test/{len(term)}{term[0]}?token={'aZ9' * 30}"),
        (TERMS, lambda term: f"https://ads.test/click?id={TERMS.index(term)}"),
        (TERMS, lambda term: f"/topic/{term.lower().replace(' ', '-')}"),
        (
            ["格安航空券", "自動車保険", "オンラインカジノ", "ホテル予約"],
            lambda term: f"/?k={term}",
        ),
    ],
)
def test_a_lapsed_domains_adverts_have_no_label(tmp_path, terms, target):
    body = f"<h1>linen.test</h1><h2>Related searches</h2><ul>{links(terms, target)}</ul>{FOOTER}"
    topic = answer(tmp_path, {HOME: html("linen.test", text=body)})
    assert (topic.status, topic.label) == ("parked", None)


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Linen", f"{WARES}<p>Our shop is closed on Sundays.</p>"),
        ("Linen", f"{WARES}<p>Unser Shop ist montags geschlossen.</p>"),
        ("Linen", f"<p>Our store in Leeds has closed.</p>{MENU}{WARES}"),
        ("Linen", f"<p>The shop is closed for stocktaking.</p>{WARES * 5}"),
        ("Linen", f"{MENU}{WARES}<form><input type=password name=password></form>"),
        ("Linen", f"{WARES * 8}<form><input type=password name=password></form>"),
        ("linen.test", WARES + links(["Shirts", "Sheets", "Cart", "About"], "/?page={}".format)),
        ("linen.test", links(TERMS, lambda term: f"https://{term[:4]}.test/")),
        ("linen.test", links(TERMS, lambda term: f"/{term.replace(' ', '-')}")),
        ("Ann (ann@linen.test)", links(TERMS, lambda term: f"/search?q={quote_plus(term)}")),
    ],
)
def test_a_real_site_that_is_a_little_like_one_keeps_its_label(tmp_path, title, body):
    assert answer(tmp_path, {HOME: html(title, text=body)}).label is not None


def test_an_empty_app_says_that_it_lacked_a_browser(tmp_path):
    web = {HOME: '<div id="app"></div><script src="/app.js"></script>'}
    [topic] = sitewalk.classify(HOME, no_render=True, **offline(tmp_path, web))
    assert topic.status == "empty" and topic.reason.endswith("which no browser has run")

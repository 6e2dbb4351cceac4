"""The pages here are made up, after the forms that such walls take."""

import pytest

from sitewalk.web.html import parse_page

HOME = "http://a.test/"
MENU = "".join(f"<a href=/{n}>Part {n}</a>" for n in range(8))
PROSE = "<p>We bake rye bread and buns each morning, and deliver them by bicycle.</p>"
BIRTH = "<form><input name=dob_year><button>Enter</button></form>"
COOKIES = "<p>We and our partners use cookies.</p><form><button>Accept all</button></form>"


def wall(markup, url=HOME):
    return parse_page(url, markup.encode(), "text/html; charset=utf-8").wall


@pytest.mark.parametrize(
    "markup",
    [
        "<title>Making sure you&#39;re not a bot!</title><p>Loading...",
        f"<title>Hetkinen</title><script id='anubis_challenge'>{{}}</script>{PROSE * 25}{MENU}",
        '<meta http-equiv=refresh content="0; url=/.within.website/x/cmd/anubis/api/pass">Wait',
        '<meta http-equiv=refresh content="0;/.well-known/sgcaptcha/?r=%2F">',
        "<script>window.gokuProps = {}</script>",
        "<title>Vercel Security Checkpoint</title>",
        "<title>Wiki</title><p>Please wait while we verify your browser.",
        "<title>Wiki</title><p>Your browser is solving a small proof-of-work puzzle.",
        "<title>Wiki</title><p>Wir prüfen, ob Sie ein Mensch sind.",
        "<title>Vänta</title><p>Ett ögonblick<script>while (!sha256(s + n).startsWith('00')) n++;"
        "document.cookie = 'p=' + n; location.reload()</script>",
    ],
)
def test_robot_checks(markup):
    assert wall(markup) == "blocked"


@pytest.mark.parametrize(
    "markup",
    [
        "<title>Maintenance</title>Briefly unavailable for scheduled maintenance.",
        "<title>Maintenance</title><h1>Maintenance</h1>",
        "<title>Acme</title><h1>We&rsquo;ll be back soon!</h1>Sorry for the inconvenience.",
        "<title>Acme</title>Our website is currently undergoing scheduled maintenance.",
        f"<title>Down for maintenance | Acme</title>{MENU}",
        "<title>Acme</title>Diese Seite befindet sich im Wartungsmodus.",
        "<title>Acme</title>На сайте ведутся технические работы",
    ],
)
def test_maintenance(markup):
    assert wall(markup) == "maintenance"


@pytest.mark.parametrize(
    ("url", "markup", "kind"),
    [
        (HOME, f"<title>Before you continue to Acme</title>{COOKIES}", "consent"),
        ("http://consent.b.test/?id=1", f"<title>Acme</title>{COOKIES}{MENU}", "consent"),
        ("http://b.test/consent?continue=http://a.test/", f"Vi bruker{PROSE * 40}", "consent"),
        (HOME + "age-check?next=/", f"<title>Acme Wines</title>Ålder{BIRTH}{MENU}", "age-check"),
        (HOME, f"<title>Acme</title>You must be over 21 to enter.{BIRTH}", "age-check"),
        (HOME, "<title>Age verification</title><a href=/in>Yes</a>", "age-check"),
    ],
)
def test_gates(url, markup, kind):
    assert wall(markup, url) == kind


@pytest.mark.parametrize(
    ("url", "markup"),
    [
        (HOME, "<title>Proof of work</title>Miners hash blocks with SHA-256 at some difficulty."),
        (HOME, "<title>Anubis</title>It serves <code>/.within.website/x/cmd/anubis/</code>."),
        (HOME, f"{PROSE}<script>document.cookie = 'lang=en'; location.reload()</script>"),
        (HOME, "<title>Maintenance</title>Oil the chain monthly, and check the brakes."),
        (HOME, "<title>Lawn care</title>We specialise in maintenance of gardens."),
        (HOME, "<title>Pool</title>The pool is closed for maintenance on Mondays."),
        (HOME, "<title>News</title>The site will be down for maintenance on Sunday."),
        (HOME, f"<title>Bakery</title>{PROSE}<h1>We value your privacy</h1>{COOKIES}"),
        (HOME, f"<title>Wines</title>{PROSE * 20}You must be over 21 to enter.{BIRTH}"),
        (HOME, f"<title>Join the club</title>Name, and date of birth{BIRTH}"),
        (HOME + "consent", "<title>Consent form</title>Sign before surgery.<form></form>"),
    ],
)
def test_pages_that_only_resemble_a_wall(url, markup):
    assert wall(markup, url) is None

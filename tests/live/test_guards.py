"""Names come from a stub resolver. "Public" hosts are served by a proxy on loopback, and any
connection to an address that is not loopback fails the test before it is made."""

import base64
import os
import socket
import ssl

import psutil
import pytest
import trustme

import sitewalk
from sitewalk import InputError, SitewalkError
from sitewalk.web.addresses import Zone, zone_without_lookup
from tests.support.commands import run
from tests.support.server import serving
from tests.support.webs import html, redirect

NAMES = {
    "public.test": "11.0.0.1",
    "other.test": "11.0.0.2",
    "inside.test": "10.0.0.1",
    "link.test": "169.254.0.1",
    "home.test": "127.0.0.1",
}


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    names, real_connect, strays = [], socket.socket.connect, []

    def getaddrinfo(host, port, *_, **__):
        names.append(host)
        if host not in NAMES and zone_without_lookup(host) is not Zone.LOOPBACK:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (NAMES.get(host, host), port))]

    def connect(self, address):
        if zone_without_lookup(address[0]) is not Zone.LOOPBACK:
            strays.append(address)
            raise ConnectionRefusedError
        return real_connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    monkeypatch.setattr(socket.socket, "connect", connect)
    yield names
    assert not strays


def crawl(url, db, **options):
    """Breadth first, which asks for every link, so only the guard holds it back."""
    return sitewalk.crawl(url, db=db, walk="bf", delay=0, **options)


def test_a_loopback_crawl_stays_on_loopback_and_looks_nothing_up(tmp_path, looked_up):
    with serving({"/": html("Second")}) as second:
        links = ["http://public.test/", "http://home.test/", "http://11.0.0.1/", "/out", second.url]
        web = {
            "/": html("Home", *links, "file:///etc/hosts"),
            "/out": redirect("http://other.test/"),
        }
        with serving(web) as server:
            assert crawl(server.url, tmp_path).fetched == 2
    assert not set(looked_up) & set(NAMES)
    assert "began on loopback" in sitewalk.explain("http://other.test/", db=tmp_path).reason


@pytest.mark.parametrize("any_address", [False, True])
def test_a_public_crawl_reaches_no_private_address(tmp_path, any_address):
    private = ["inside.test", "link.test", "home.test", "localhost", "0x7f.1", "[::ffff:a00:1]"]
    links = [f"http://{host}/" for host in private]

    def web(url):
        if url == "http://public.test/":
            return html("Home", *links, "/go", "http://other.test/")
        return redirect("http://10.0.0.2/") if url.endswith("/go") else html(url)

    with serving(web) as proxy:
        crawl("http://public.test/", tmp_path, proxy=proxy.origin, any_address=any_address)
    hosts = {url.split("/")[2] for url in proxy.asked}
    assert hosts >= {"public.test", "other.test"}
    assert len(hosts) == (2 + len(private) + 1 if any_address else 2)


def test_a_typed_seed_may_be_private_and_is_looked_up_once(tmp_path, looked_up):
    with serving({"/": html("Home", "/a"), "/a": html("A")}) as server:
        assert crawl(f"http://home.test:{server.server_port}/", tmp_path).fetched == 2
    assert looked_up.count("home.test") == 1


def test_an_unknown_name(tmp_path):
    with pytest.raises(SitewalkError, match=r"the name nowhere\.test was not found"):
        crawl("nowhere.test", tmp_path)


def test_certificates_are_checked(tmp_path):
    authority = trustme.CA()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with serving({"/": html("Home")}, tls=tls) as server:
        with pytest.raises(SitewalkError, match="certificate is not trusted"):
            crawl(server.url, tmp_path / "db")
        assert not server.log
        trusting = os.environ | {"SSL_CERT_FILE": str(tmp_path / "ca.pem")}
        done = run("crawl", server.host, "--db", tmp_path / "db", "--delay", 0, env=trusting)
    assert server.url in done.stdout


def test_no_port_is_opened(tmp_path):
    def listening():
        return {c.laddr.port for c in psutil.Process().net_connections() if c.status == "LISTEN"}

    during = []
    with serving({"/": lambda request: during.append(listening()) or html("Home")}) as server:
        before = listening()
        crawl(server.url, tmp_path)
    assert during == [before]


def test_credentials_go_to_the_seeds_host_only_and_are_kept_nowhere(tmp_path):
    cookies = tmp_path / "cookies.txt"
    lines = [
        "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tkey\tcrumb",
        "127.0.0.1\tFALSE\t/\tFALSE\t1\told\tx",
    ]
    cookies.write_text("\r\n".join(lines), encoding="utf-8-sig")
    with serving({"/": html("Other"), "/b": html("B")}) as other:
        web = {"/": html("Home", other.url, "/go"), "/go": redirect(other.origin + "/b")}
        with serving(web) as server:
            done = run(
                *("crawl", f"http://me:hunter2@{server.host}/", "--walk", "bf", "--delay", 0),
                *("--header", "X-Token: sesame", "--cookies", cookies, "--debug", "--json"),
                *("--db", tmp_path / "db", "--warc", tmp_path / "db.warc"),
            )
    login = "Basic " + base64.b64encode(b"me:hunter2").decode()
    names = ("Authorization", "X-Token", "Cookie")
    assert {tuple(e.headers[n] for n in names) for e in server.log} == {
        (login, "sesame", "key=crumb")
    }
    assert {tuple(e.headers[n] for n in names) for e in other.log} == {(None, None, None)}
    assert "/b" in other.asked
    files = [tmp_path / "db.warc", *(tmp_path / "db").iterdir()]
    written = (done.stdout + done.stderr).encode() + b"".join(path.read_bytes() for path in files)
    assert not [secret for secret in (b"hunter2", b"sesame", b"crumb") if secret in written]


def test_a_proxy_gets_its_own_password(tmp_path):
    with serving({"http://public.test/": html("Home")}) as proxy:
        crawl("http://public.test/", tmp_path, proxy=f"http://me:pass@{proxy.host}")
    assert proxy.log[0].headers["Proxy-Authorization"] == "Basic bWU6cGFzcw=="


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"headers": ["X: hunter2\r\nY: z"]}, "--header is malformed"),
        ({"proxy": "socks5://me:hunter2@home.test"}, "not an http or https URL"),
        ({"cookies": "no-such-file"}, "Cannot read the cookie file"),
        ({"cookies": __file__}, "is not a cookie"),
    ],
)
def test_bad_settings_are_refused(tmp_path, options, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        crawl("http://home.test/", tmp_path, **options)
    assert "hunter2" not in str(refusal.value)


def test_a_damaged_cookie_is_named_and_not_blamed_on_the_server(tmp_path):
    jar = tmp_path / "cookies.txt"
    jar.write_text("# Cookies\nhome.test\tFALSE\t/\tFALSE\t0\tid\thunter2\0x\n")
    with pytest.raises(InputError, match=r"Line 2 of .* is not a cookie"):
        crawl("http://home.test/", tmp_path / "store", cookies=jar)

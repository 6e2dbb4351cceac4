"""Small made-up sites, with no classes in their markup and pages that may say very little.

Captured applications alone would teach that such a page is junk.
"""

from html import escape
from random import Random

from benchmarks.content.captures import Site
from sitewalk.web.fetch import Response
from sitewalk.web.responses import read_response

HOST = "http://made.test"
_ADDRESSES = (
    "/{word}",
    "/{word}.html",
    "/{section}/{word}/",
    "/{section}/{n}",
    "/page.php?id={n}",
    "/?p={n}",
    "/{section}?item={hash}",
    "/{section}/{hash}",
    "/index.php?option={section}&view={section}&id={n}",
)
_VIEWS = ("{text}", "<p>{new}</p>", "<form method=post><textarea>{text}</textarea></form>", "")
_VIEW_ADDRESSES = (
    lambda url, name: f"{url}?do={name}",
    lambda url, name: f"{url}/{name}",
    lambda url, name: url.replace(HOST, f"{HOST}/{name}"),
)
_NOINDEX = "<meta name=robots content=noindex>"


def made_sites(count=80):
    for number in range(count):
        web, content = _web(Random(number))
        truth = {"seed": f"{HOST}/", "content": content, "either": [f"{HOST}/"]}
        answers = {url: _answer(url, 200, markup) for url, markup in web.items()}
        yield Site(f"made-{number}", truth, lambda u, a=answers: a.get(u) or _answer(u, 404, ""))


def _answer(url, status, markup):
    return read_response(Response(url, status, {"content-type": "text/html"}, markup.encode()))[0]


def _web(rng):
    def word():
        return "".join(rng.choices("bcdfghklmnprstaeiou", k=rng.randint(3, 9)))

    def words(count):
        return " ".join(word() for _ in range(count)).capitalize()

    def link(url):
        return f'<a href="{escape(url)}">{button or titles[url]}</a> '

    address, section, filler = rng.choice(_ADDRESSES), word(), words(40)
    urls = [
        HOST
        + address.format(word=word(), section=section, n=n, hash=f"{rng.getrandbits(128):032x}")
        for n in range(1, rng.choice([3, 6, 12, 30, 60]))
    ]
    body = rng.choice([
        lambda n: "",
        lambda n: f"<p>{words(rng.randint(1, 12))}</p>",
        lambda n: f"<p>{words(2)}. {filler}</p>",
        lambda n: f"<p>{words(rng.randint(15, 60))}</p>",
        lambda n: f"<p>{words(rng.randint(15, 60))}</p><p>{words(30)}</p>",
        lambda n: f'<img src="/{n}.jpg">',
        lambda n: f"<table>{''.join(f'<td>{rng.randrange(999)}' for _ in range(6))}</table>",
    ])  # fmt: skip
    title = rng.choice([lambda n: words(2), lambda n: words(3), lambda n: f"{section} {n}"])
    if body(0) and rng.random() < 0.2:
        title = lambda n: section  # noqa: E731
    elif not body(0):
        title = lambda n: words(2)  # noqa: E731
    home, button = f"{HOST}/", rng.choice(["", "", word()])
    titles = {home: words(2)} | {url: title(n) for n, url in enumerate(urls)}
    menu = rng.choice(["", link(home), f"<nav>{''.join(map(link, [home, *urls[:2]]))}</nav>"])
    is_chain, citations = rng.random() < 0.25, rng.choice([0, 0, 1, 3])

    def page(url, text, links):
        heading = f"<h1>{titles[url]}</h1>" * bool(menu)
        return (
            f"<title>{titles[url]}</title>{menu}{heading}{text}<p>{''.join(map(link, links))}</p>"
        )

    texts = {url: body(n) for n, url in enumerate(urls)}
    views = {word(): rng.choice(_VIEWS) for _ in range(rng.choice([0, 0, 1, 3]) * (not button))}
    style, robots = rng.choice(_VIEW_ADDRESSES), rng.choice(["", _NOINDEX])
    web, junk = {home: page(home, body(999), urls[:1] if is_chain else urls)}, {}
    for n, url in enumerate(urls):
        text, tabs = texts[url], ""
        for name, view in views.items():
            address = f"{url}&do={name}" if "?" in url else style(url.rstrip("/"), name)
            tabs += f'<a href="{escape(address)}">{name}</a> '
            junk[address] = robots + page(url, view.format(text=text, new=words(25)), [url])
        links = urls[n + 1 : n + 1 + is_chain] + rng.choices(urls, k=citations)
        web[url] = page(url, f"<div>{tabs}</div>{text}", links)
    is_paged = rng.random() < 0.4
    for _ in range(rng.choice([0, 0, 2, 8]) * (not button)):  # Articles beside them.
        url = f"{HOST}/{word()}/{word()}"
        titles[url] = words(3)
        web[url] = page(url, f"<p>{words(80)}</p><p>{words(60)}</p>", [])
        web[home] += link(url)
        if is_paged:
            web[url] += f'<a href="{url}?{section}=2">2</a>'
            web[f"{url}?{section}=2"] = page(url, f"<p>{words(80)}</p><p>{words(60)}</p>", [url])
    for n in range(rng.choice([0, 0, 3]) * (not button) * (len(urls) > 8)):  # Lists among them.
        url = HOST + address.format(word=word(), section=section, n=100 + n, hash=f"a{n:031}")
        titles[url] = words(1)
        web[home] += link(url)
        teasers = (f"<h2>{link(u)}</h2>{texts[u][:90]}</p>" for u in rng.sample(urls, 4))
        junk[url] = page(url, "".join(teasers), [])
    for _ in range(rng.choice([0, 0, 2]) * bool(menu)):  # Forms that stand alone.
        titles[url := f"{HOST}/{word()}"] = words(1)
        web[home] += link(url)
        junk[url] = page(url, f"<form><p>{words(6)}</p><input name={word()}></form>", [])
    return web | junk, list(web.keys() - {home})

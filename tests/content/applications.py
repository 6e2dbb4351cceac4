"""Small made-up applications, each with the junk that its kind makes. They answer by path."""

from random import Random
from urllib.parse import parse_qs, urlsplit

from tests.support.webs import word

A = "http://a.test"
NOINDEX = '<meta name="robots" content="noindex">'


def prose(number, sentences=5):
    rng = Random(number)
    said = (" ".join(word(rng.randrange(10_000)) for _ in range(12)) for _ in range(sentences))
    return " ".join(f"{sentence.capitalize()}." for sentence in said)


def name(number):
    return f"{word(number)}-{word(number + 500)}"


def link(path, text=None):
    return f'<a href="{path}">{text or path.strip("/")}</a> '


def themed(title, body, head="", menu=("/", "/privacy", "/about", "/guide/")):
    return (
        f"<html><head><title>{title} | Acme</title>{head}</head><body>"
        f"<nav>{''.join(map(link, menu))}</nav><h1>{title}</h1>{body}"
        "<footer>Acme has been proud to serve its readers for many years.</footer></body></html>"
    )


def canonical(path):
    return f'<link rel="canonical" href="{path}">'


def fixed_pages(path, first):
    if path in ("/privacy", "/about"):
        return themed(path[1:].title(), f"<p>{prose(path)}</p>")
    if path == "/":
        return themed("Welcome", f"<p>{prose(path)}</p>{link(first)}")
    return None


def wiki(path, size=40):
    """No list of words knows its views. Every article cites one of the first three."""
    url = urlsplit(path)
    query = {key: values[0] for key, values in parse_qs(url.query).items()}
    if path == "/guide/":
        return themed("Guide", "".join(link(f"/w?n={name(n)}") for n in range(size)))
    number = next((n for n in range(size) if name(n) == query.get("n")), None)
    if url.path != "/w" or number is None:
        return fixed_pages(path, "/guide/")
    title, text, here = name(number), f"<p>{prose(number)}</p>", f"/w?n={name(number)}"
    views = "".join(link(f"{here}&gor={view}", view) for view in ("andra", "utskrift", "logg"))
    match query.get("gor"):
        case None:
            cited = link(f"/w?n={name(number % 3)}")
            return themed(title, f"{views}{text}<p>See {cited}</p>")
        case "utskrift":
            return f"<title>{title}</title>{text}"
        case "andra":
            return themed(
                title, f'{views}<form method="post"><textarea>{prose(number)}</textarea></form>'
            )
    return themed(f"Logg: {title}", f"{views}<p>{prose(path, 2)}</p>", NOINDEX)


def blog(path, size=30):
    """Tags show whole posts, and only the last page of the index has the oldest ones."""

    def post(n):
        return f"/blog/{name(n)}"

    def stories(numbers):
        return "".join(
            f"<article><h2>{link(post(n), name(n))}</h2><p>{prose(n)}</p></article>"
            for n in numbers
        )

    path, _, query = path.partition("?")
    if path == "/guide/":
        page = int(query.partition("=")[2] or 1)
        shown = range(size - 3, size) if page == 15 else range(page, page + 3)
        return themed(
            "Stories", stories(shown) + link(f"/guide/?page={min(page + 1, 15)}", "Older")
        )
    if path.startswith("/label/"):
        return themed(path[7:], stories(n for n in range(size - 3) if word(n % 4) == path[7:]))
    number = next((n for n in range(size) if post(n) == path), None)
    if number is None:
        return fixed_pages(path, "/guide/")
    more = link(f"/label/{word(number % 4)}") + link(f"{path}?svar={number}", "Reply")
    return themed(name(number), f"<p>{prose(number)}</p>{more}{query}", canonical(path))


def code_browser(path, size=30):
    """Each file is also under two other views, and in an older revision."""
    old = "c0ffee1" * 5 + "abcde"
    if path in ("/guide/", "/r/tree/main/"):
        return themed("Files", "".join(link(f"/r/tree/main/{name(n)}.py") for n in range(size)))
    _, _, view, revision, file = [*path.split("/"), "", "", "", ""][:5]
    if not file.endswith(".py"):
        return fixed_pages(path, "/r/tree/main/")
    views = ("tree/main", "blame/main", "log/main", f"tree/{old}")
    tabs = "".join(link(f"/r/{other}/{file}", other[:4]) for other in views)
    text = (
        f"<p>Changed {word(len(file))}</p>"
        if view == "log"
        else f"<pre>{prose(file + revision)}</pre>"
    )
    return themed(f"{view} {file}", tabs + text)


def at_a_test(application):
    return lambda url: application(url.removeprefix(A))

"""Pages in one template, each with prose of its own."""

from html import escape

from tests.support.webs import word


def prose(number, words=60):
    made = [word(1000 * number + i) for i in range(words)]
    return " ".join(f"{' '.join(made[i : i + 10])}." for i in range(0, words, 10))


def links(labels):
    return " ".join(f'<a href="{escape(url)}">{escape(label)}</a>' for url, label in labels.items())


def themed(title, main, menu=None):
    nav = links({"/": "Start", **(menu or {})})
    return (
        f"<html><head><title>{title} | Harbour Club</title></head><body><nav>{nav}</nav>"
        f"<main>{main}</main><footer>The Harbour Club, at the end of the north pier</footer>"
        "</body></html>"
    )


def article(number, menu=None, version=0):
    title = f"About {word(number)}"
    return themed(title, f"<h1>{title}</h1><p>{prose(number + 500 * version)}</p>", menu)


def club(size, menu=None, path="/a{}".format):
    """A home page that lists `size` articles."""
    listed = links({path(n): f"About {word(n)}" for n in range(1, size + 1)})
    home = themed("Welcome", f"<h1>Welcome</h1><p>{prose(0)}</p>{listed}", menu)
    return {"/": home} | {path(n): article(n, menu) for n in range(1, size + 1)}

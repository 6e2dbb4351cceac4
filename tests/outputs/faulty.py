"""A small site with one of each fault that an audit should find."""

from html import escape

from tests.support.webs import Reply, html, redirect, word

CSS = {"content-type": "text/css"}
IMAGE = Reply(b"\x89PNG", headers={"content-type": "image/png"})


def a(href, text=None):
    return f'<a href="{escape(href)}">{escape(text or href)}</a>'


def page(number, *parts, head=""):
    """With enough text of its own to be content."""
    text = " ".join(word(100 * number + n) for n in range(90))
    return html(f"Page {word(number)}", text=f"<p>{text}.</p> {' '.join(parts)}", head=head)


def faulty_site(elsewhere):
    """`elsewhere` is another origin, where `/` is a page and `/dead` is not."""
    outside = [a(f"{elsewhere}/dead"), a(f"{elsewhere}/")]
    links = ["/", "/old", "/crash", "/loop", "/lost.pdf", "/fine.pdf", "/hop1", "/hop2"]
    images = '<img src="/lost.png" alt="A chart"><img src="/fine.png" srcset="/lost-2x.png 2x">'
    styles = '<link rel="stylesheet" href="/lost.css"><link rel="stylesheet" href="/site.css">'
    listed = "".join(f"<url><loc>{path}</loc></url>" for path in ["/one", "/alone"])
    return {
        "/": page(0, a("/one"), a("/two")),
        "/one": page(
            1,
            a("/gone", "Prices"),
            *map(a, [*links, "/two#nowhere", "/two#here"]),
            images,
            *outside,
        ),
        "/two": page(
            2,
            a("/"),
            a("gone", "Our prices"),
            '<p id="here"><script src="/lost.js"></script>',
            *outside,
            head=styles,
        ),
        "/alone": page(3, a("/")),
        "/sitemap.xml": Reply(f"<urlset>{listed}</urlset>", headers={"content-type": "text/xml"}),
        "/old": redirect("/moved"),
        "/crash": Reply(status=500),
        "/loop": redirect("/loop2"),
        "/loop2": redirect("/loop"),
        "/hop1": redirect("/hop2"),
        "/hop2": redirect("/two"),
        "/fine.pdf": IMAGE,
        "/fine.png": IMAGE,
        "/site.css": redirect("/css/site.css"),
        "/css/site.css": Reply('@import "fonts.css";', headers=CSS),
        "/css/fonts.css": Reply('@import "site.css"; @font-face{src:url(lost.woff2)}', headers=CSS),
    }

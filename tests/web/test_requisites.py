import pytest

from sitewalk.web.requisites import (
    requisites_of_page,
    requisites_of_script,
    requisites_of_stylesheet,
)

D = "http://a.test/d/"


def short(requisites):
    return {url.removeprefix(D): kind for url, kind in requisites.items()}


def test_all_that_a_page_needs_and_nothing_that_it_only_links():
    markup = """<base href=/d/><link rel="Alternate StyleSheet" href="s.css?utm_source=x&amp;v=%7E">
    <link rel="shortcut icon" href=f.ico><link rel=preload as=font href=f.woff2>
    <link rel=canonical href=no><link rel=preconnect href=//no.test><a href=no.png>x</a>
    <script src=//cdn.test/j.js></script><script>load("/no.js")</script>
    <style>@import "i.css"; p { background: url(b.png) }</style><body background=body.gif>
    <p style="background: URL( 'inline.png' )"><img src=a.png data-src=lazy.png><img src="">
    <img src="data:image/png;base64,AA"><img src="http://[oops"><input type=IMAGE src=go.png>
    <picture><source srcset=w.webp></picture><video poster=p.jpg><source src=v.mp4></video>
    <svg><use href="#own"/><use xlink:href="icons.svg#x"/></svg>
    <noscript><img src=n.png></noscript>"""
    images = "f.ico b.png body.gif inline.png a.png lazy.png go.png w.webp p.jpg icons.svg n.png"
    assert short(requisites_of_page("http://a.test/", markup)) == {
        "s.css?utm_source=x&v=%7E": "stylesheet",
        "i.css": "stylesheet",
        "f.woff2": "font",
        "http://cdn.test/j.js": "script",
        "v.mp4": "media",
    } | dict.fromkeys(images.split(), "image")


@pytest.mark.parametrize(
    ("srcset", "expected"),
    [
        ("a 1x,b 2x", ["a", "b"]),
        (" a,\n b 640w , c", ["a", "b", "c"]),
        ("w_1,h_2/a 1x, data:image/gif;base64,AA 2x, b,", ["w_1,h_2/a", "b"]),
    ],
)
def test_srcset(srcset, expected):
    assert list(short(requisites_of_page(D, f'<img srcset="{srcset}">'))) == expected


def test_a_stylesheet():
    css = rb"""@import url("a.css") screen; @namespace svg url(http://no.test/);
    /* url(no.png) */ @media print { @font-face { src: url(f.eot?#iefix) format("no") } }
    p::after { content: "url(no.png)"; background: url(b\).png), image-set("c.png" 1x) }
    q { filter: url(#own); background: url("data:image/svg+xml,<svg fill='url(no)'/>") }"""
    assert short(requisites_of_stylesheet(D + "s.css", css + b"(" * 5_000)) == {
        "a.css": "stylesheet",
        "f.eot?": "font",
        "b).png": "image",
        "c.png": "image",
    }


def test_what_scripts_name():
    code = b'import a from "./a.js"; import"./b.js"; import("./c.js"); import x from "bare"'
    assert list(short(requisites_of_script(D + "m.js", code))) == ["a.js", "b.js", "c.js"]
    inline = r'<script>s = {"e": "http:\/\/a.test\/d\/e.js?v=1", "no": "gtm.js", "api": "/no"}'
    assert short(requisites_of_page(D, inline, named_in_scripts=True)) == {"e.js?v=1": "script"}

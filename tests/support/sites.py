"""Small sites with a template of their own, to be put together into webs."""

from html import escape

from sitewalk.boundary.scope import Scope
from tests.support.webs import crawl_in_memory, members, word

PATHS = ("", "about.html", "news.html", "contact.html", "notes/one.html")


def page(title, *, css=(), logo=None, menu=(), links=(), footer=(), lang="", name="", text=None):
    head = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in css)
    if name:
        head += f'<meta property="og:site_name" content="{name}">'
    top = f'<a class="logo" href="{logo}">logo</a>' if logo else ""
    if menu:
        top += f"<nav>{_anchors(menu)}</nav>"
    if text is None:
        text = f"{escape(title)}. " + "Some text that a reader would stay for. " * 12
    return (
        f'<html lang="{lang}"><head><meta charset="utf-8"><title>{title}</title>{head}</head>'
        f"<body>{top}<p>{text}</p>{_anchors(links)}<footer>{_anchors(footer)}</footer></body></html>"
    )


def site(root, affix, *, paths=PATHS, css=None, logo=True, menu=None, more=(), links=(), **parts):
    """By default it has its own stylesheet, logo and menu. `links` are on its front page alone.

    `more` are added to the menu. Every page can be reached from the front page.
    """
    urls = [root + path for path in paths]
    menu = [*(urls[:4] if menu is None else menu), *more]
    web = {}
    for number, url in enumerate(urls):
        topic = word(number + sum(root.encode()))
        web[url] = page(
            " | ".join(filter(None, [topic if number or not affix else "", affix])),
            css=[f"{root}style.css"] if css is None else css,
            logo=root if logo is True else logo,
            menu=menu,
            links=[*urls[1:], *links] if number == 0 else (),
            **parts,
        )
    return web


def plain_site(root, *, paths=PATHS, links=(), footer=()):
    """Hand-written pages with no stylesheet, menu or common title."""
    return site(root, "", paths=paths, css=(), logo=None, menu=(), links=links, footer=footer)


def assert_site(web, expected, *, seeds=None, **options):
    """From each seed, by default each of its pages, a crawl finds exactly the `expected` pages."""
    homes = set()
    for seed in seeds or expected:
        finding = crawl_in_memory(web, seed, **options)
        reasons = [rule.reason for rule in finding.site.rules]
        assert members(finding) == set(expected), (seed, reasons)
        scope = Scope(finding.site.rules)
        for decision in finding.decisions:
            if decision.outcome == "page":
                assert scope.contains(decision.url) == decision.in_site
                assert decision.reason.startswith("In: " if decision.in_site else "Out: ")
        homes.add(finding.site.home)
    assert len(homes) == 1
    return finding


def rule_for(finding, url):
    return Scope(finding.site.rules).rule_for(url)


def _anchors(urls):
    return " ".join(f'<a href="{escape(url)}">link</a>' for url in urls)

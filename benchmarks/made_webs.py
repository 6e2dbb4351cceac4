"""Webs whose truth is known, made by mounting real sites in and beside each other.

Each recipe is one way in which sites and their parts are arranged, and varies what they share.
Whether it makes one site or two is model-labelled.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random

from msgspec.structs import replace

from benchmarks.made_sites import Site
from benchmarks.webs import Task, Web, spelt_as_truth
from sitewalk.web.design import Design
from sitewalk.web.fetch import Fetch, Outcome
from sitewalk.web.page import Page

ROOT = "https://made.example/"
WORDS = ["alder", "birch", "cedar", "hazel", "larch", "maple", "olive", "rowan", "spruce", "willow"]
TABS = ["videos", "about", "playlists", "posts"]
ELSEWHERE = [f"https://{name}.example/made" for name in ("social", "video", "code")]
LISTS = ["projects/", "people/", "groups/", "users/", "courses/"]

Layout = list[list[Site]]
"""The true sites, each as its pieces. The first piece of each holds its front page.

A site with no root is only scenery, and gets no task.
"""


class MadeWeb(Web):
    def __init__(self, name: str, layout: Layout) -> None:
        self.name = name
        self.sources = frozenset(piece.source for site in layout for piece in site)
        self._fetches = {
            page.url: Fetch(url=page.url, outcome=Outcome.PAGE, page=replace(page, digest=page.url))
            for site in layout
            for piece in site
            for page in piece.pages
        }
        self.tasks = [self._task(site) for site in layout if site[0].root]

    def urls(self) -> list[str]:
        return list(self._fetches)

    def fetch(self, url: str) -> Fetch:
        return self._fetches.get(url) or Fetch(url=url, outcome=Outcome.NOT_ARCHIVED)

    def _task(self, site: list[Site]) -> Task:
        """Pages that no link within the site leads to count neither way."""
        pages = {page.url: page for piece in site for page in piece.pages}
        linked = [site[0].urls[0]]
        for url in linked:
            linked += [link for link in pages[url].links if link in pages and link not in linked]
        first = site[0].root
        roots = [first, *(piece.root for piece in site if not piece.root.startswith(first))]
        true, either = (frozenset(map(spelt_as_truth, urls)) for urls in (linked, pages))
        return Task(first, linked[0], "made", true, either, tuple(roots))


class Maker:
    """The random choices of one web."""

    def __init__(self, sites: Sequence[Site], rng: Random) -> None:
        self.rng = rng
        self._unused = list(sites)
        self._words = rng.sample(WORDS, len(WORDS))

    def maybe(self, chance: float) -> bool:
        return self.rng.random() < chance

    def word(self) -> str:
        self._words.append(self._words.pop(0))
        return self._words[-1]

    def site(self, root: str = ROOT, *, with_template: bool = True) -> Site:
        """Every source web is as likely, however many sites it has."""
        fit = [site for site in self._unused if site.has_template or not with_template]
        source = self.rng.choice(sorted({site.source for site in fit}))
        site = self.rng.choice([site for site in fit if site.source == source])
        self._unused = [other for other in self._unused if other.source != source]
        return site.moved(root)

    def paths(self, root: str, count: int = 5) -> list[str]:
        ending = self.rng.choice(["/", ".html"])
        return [root, *(f"{root}{word}-notes{ending}" for word in WORDS[: count - 1])]

    def lead(self, site: Site, urls: Sequence[str], in_menu: float) -> Site:
        return site.with_menu(urls, after=3) if self.maybe(in_menu) else site.linking(urls)

    def disguised(self, site: Site, parent: Site) -> Site:
        """A site of its own, which may borrow much from `parent` but keeps its name and menu."""
        if self.maybe(0.5):
            site = site.with_footer([parent.root])
        if not (site.has_template and parent.has_template):
            return site
        style = self.rng.random()
        if style < 0.35:
            site = site.styled(parent.stylesheets).speaking(parent.language)
        elif style < 0.5:
            site = site.styled([])
        if self.maybe(0.2):
            site = site.with_logo(parent.root)
        name = self.rng.random()
        if name < 0.2:
            return site.titled(f"{{}} | {parent.name} {site.name}")
        if name < 0.28:
            return site.titled(f"{{}} | {site.name} | {parent.name}")
        return site.with_menu(parent.menu[:8]).with_logo(site.root) if name < 0.43 else site


def lodgers(make: Maker) -> Layout:
    """Sites in the directories of another, which may be far smaller, or missing."""
    host = make.site(with_template=make.maybe(0.7))
    host = host.cut(make.rng.randint(3, 6)) if make.maybe(0.3) else host
    place = make.rng.choice([""] * 7 + [*make.rng.sample(LISTS, 2), f"{make.word()}/", "~"])
    sites = []
    for _ in range(make.rng.choice([1, 1, 1, 3])):
        site = make.site(with_template=make.maybe(0.75))
        name = re.sub("[^a-z]+", "-", site.name.lower()).strip("-")[:30]
        folder = name if len(name) > 3 and make.maybe(0.6) else make.word()
        sites.append(site.moved(f"{ROOT}{place}{folder}/"))
    if make.maybe(0.12):
        return [[site] for site in sites]
    host = make.lead(host, [site.root for site in sites], 0.35)
    return [[host], *([make.disguised(site, host)] for site in sites)]


def sister_project(make: Maker) -> Layout:
    """Below its parent and in its theme, under its own name and menu."""
    host, name = make.site(), make.word()
    site = make.site(f"{ROOT}{name}/").styled(host.stylesheets).with_footer([ROOT])
    site = site.titled(f"{{}} | {f'{host.name} ' * make.maybe(0.6)}{name.title()}")
    site = site.with_logo(make.rng.choice([site.root, "", ROOT]))
    host = host.cut(make.rng.randint(3, 6)) if make.maybe(0.3) else host
    if make.maybe(0.35):  # One theme has one footer.
        host, site = host.with_footer(ELSEWHERE), site.with_footer(ELSEWHERE)
        site = site.with_footer(url for url in host.pages[-1].links if ROOT not in url)
    if make.maybe(0.2):
        site = site.with_footer([f"https://code.example/made/{name}"])
    return [[make.lead(host, [site.root], 0.7)], [site.speaking(host.language)]]


def umbrella(make: Maker) -> Layout:
    """A few pages above far larger projects, which may bear its name and wear its theme."""
    root = ROOT + f"{make.word()}/" * make.maybe(0.25)
    host, holder = (
        make.site(root).cut(make.rng.randint(3, 5)),
        make.rng.choice(["", "", *LISTS[:1]]),
    )
    form = make.rng.choice(["{} | @", f"{{}} | {host.name} @", f"{{}} | @ | {host.name}"])
    has_one_theme, logo, projects = make.maybe(0.5), make.maybe(0.5), []
    for name in (make.word(), make.word()):
        site = make.site(f"{root}{holder}{name}/").titled(form.replace("@", name.title()))
        site = site.with_logo(root if logo else site.root).with_footer([root])
        site = site.styled(host.stylesheets) if has_one_theme else site
        if make.maybe(0.6):
            site = site.with_footer([f"https://code.example/made/{name}"])
        projects.append([site.speaking(host.language)])
    return [[make.lead(host, [site.root for [site] in projects], 0.7)], *projects]


def plain_lodger(make: Maker) -> Layout:
    """A hand-written site, with no stylesheet and no marked menu."""
    host, root = make.site(), f"{ROOT}{make.rng.choice(['', '', *LISTS[:2]])}{make.word()}/"
    site = make.site(root, with_template=make.maybe(0.6))
    site = site.each(lambda page: replace(page, design=Design()))
    return [[make.lead(host, [root], 0.15)], [site.with_footer([ROOT] * make.maybe(0.25))]]


def university(make: Maker) -> Layout:
    """Hand-written pages throughout. Its people's directories are theirs, and the rest its own."""
    host, holder = make.site(with_template=False).bare(), ROOT + make.rng.choice(LISTS[1:])
    parts = [host.section(make.paths(f"{ROOT}{make.word()}/")) for _ in range(2)]
    sites = []
    for number in range(make.rng.choice([1, 2, 3, 14])):
        site = make.site(f"{holder}{make.word()}{number}/", with_template=False)
        site = site.cut(make.rng.choice([1, 3, 6, 6])).bare()
        links_home = len(site.pages) > 1 and make.maybe(0.4)
        sites.append(site.linking([ROOT if links_home else "https://far.example/"]))
    host = host.linking(site.root for site in (*parts, *sites))
    footer = [ROOT] * make.maybe(0.5)
    return [[piece.with_footer(footer) for piece in (host, *parts)], *([site] for site in sites)]


def sparse_site(make: Maker) -> Layout:
    """One site that shows little of a template, as when a script builds the menu."""
    host = make.site()
    sparse = host.bare()
    if make.maybe(0.4):
        sparse = sparse.styled(host.stylesheets)
    if make.maybe(0.3):
        sparse = sparse.titled(f"{{}} | {host.name}")
    links_home = make.maybe(0.5)
    holders = ["", "", "people/" if links_home else ""]
    parts = [sparse.section(make.paths(f"{ROOT}{holder}{make.word()}/")) for holder in holders]
    sparse = sparse.linking(part.root for part in parts)
    return [[piece.with_footer([ROOT] * links_home) for piece in (sparse, *parts)]]


def lodger_with_a_usual_name(make: Maker) -> Layout:
    """Its directory is only named like a part, a language or a version."""
    folder = make.rng.choice(["blog", "wiki", "shop", "cs", "it", "hr", "dev", "next", "beta"])
    host, root = make.site(), f"{ROOT}{folder}/"
    return [[host.linking([root])], [make.site(root).speaking(host.language)]]


def editions(make: Maker) -> Layout:
    """The years of an event, with or without a site above them."""
    host, roots = make.site(), [f"{ROOT}{year}/" for year in (2018, 2019)]
    sites = [host.moved(root).titled(f"{{}} | {host.name} {root[-5:-1]}") for root in roots]
    if make.maybe(0.5):
        sites = [site.styled(host.stylesheets) for site in sites]
    layout = [[site.with_footer(roots)] for site in sites]
    return [[make.lead(host, roots, 0.3)], *layout] if make.maybe(0.6) else layout


def editions_on_hosts(make: Maker) -> Layout:
    """Each year has a host, and all have one name and list one another."""
    site, roots = make.site(), [f"https://{year}.made.example/" for year in (2018, 2019)]
    bar = [*roots, *ELSEWHERE * make.maybe(0.5)]
    return [[site.moved(root).with_menu(bar)] for root in roots]


def lab_in_a_department(make: Maker) -> Layout:
    department = make.site(f"{ROOT}{make.word()}/")
    lab = make.site(f"{department.root}{make.word()}/").with_footer([department.root])
    return [[make.site().linking([department.root])], [department.linking([lab.root])], [lab]]


def accounts(make: Maker) -> Layout:
    """Pages in a platform's whole template, with a name and tabs of their own."""
    host = make.site()
    holder = ROOT + make.rng.choice(["", "channel/", "user/", "c/", "stage/", "stage/"])
    root = holder + make.word()
    tabs = [root, *(f"{root}/{tab}" for tab in TABS[: make.rng.randint(2, 4)])]
    title = f"{root[len(holder) :].title()} Club - {{}} - {host.name}"
    account = host.section(tabs).titled(title).with_footer(tabs)
    host = host.with_menu([holder], after=3) if make.maybe(0.5) else host
    return [[account], [Site("", host.pages, host.source)]]


def themed_blog(make: Maker) -> Layout:
    """One of a network, in its theme and perhaps under its bar, with a name and a menu."""
    host, name = make.site(), make.word()
    root = f"{ROOT}{make.rng.choice(['', '', 'u/', 'sites/'])}{name}/"
    site = make.site(root).styled(host.stylesheets).speaking(host.language).with_logo(root)
    site, form, borrowed = site.with_footer([ROOT]), f"{{}} | {name.title()}", make.rng.random()
    if borrowed < 0.3:
        site = site.with_menu(host.menu[:8])
    elif borrowed < 0.6:
        form += f" | {host.name}"
    else:
        site = site.with_logo(ROOT)
    return [[host.linking([root])], [site.titled(form)]]


def product_with_tabs(make: Maker) -> Layout:
    """It looks like an account, and the seed is in it."""
    host, root = make.site().with_menu([f"{ROOT}range/"], after=3), f"{ROOT}range/{make.word()}/"
    tabs = [root, *(root + tab for tab in ("specs", "reviews", "manuals"))]
    product = host.section(tabs).titled(f"Model One - {{}} - {host.name}").with_footer(tabs)
    return [[Site(ROOT, product.pages, host.source), host.linking([root])]]


def named_by_a_parameter(make: Maker) -> Layout:
    host, sites = make.site(), []
    for number in (1, 2):
        site, root = make.site(f"{ROOT}themes/{number}/"), f"{ROOT}club.php?id={number}"
        known = list(dict.fromkeys([*site.urls, *site.menu]))
        tabs = {url: f"{root}&tab={n}" if n else root for n, url in enumerate(known)}
        site = site.readdressed(root, lambda url, tabs=tabs: tabs.get(url, url))  # type: ignore[misc]
        sites.append(make.disguised(site, host))
    return [[host.linking(site.root for site in sites)], *([site] for site in sites)]


def views_of_a_page(make: Maker) -> Layout:
    """A wiki's pages carry a parameter along too."""
    host, root = make.site(), f"{ROOT}wiki.php?title=Boats"
    views = [root, *(f"{root}&do={view}" for view in ("edit", "history", "links"))]
    title = make.rng.choice([f"Boats - {host.name}", f"Boats - {{}} - {host.name}", "Boats"])
    return [[host.linking([root]), host.section(views).titled(title).with_menu(views, after=3)]]


def own_section(make: Maker) -> Layout:
    """A part in its site's template, which may add a name, a menu or a stylesheet to it."""
    host, name = make.site(with_template=make.maybe(0.7)), make.word()
    lists = ["projects/", "projects/", *LISTS] if host.stylesheets else []
    holder = ROOT + make.rng.choice(["", "", "", "2019/", *lists])
    urls = make.paths(f"{holder}{name}/", make.rng.choice([1, 4, 6, 9]))
    host = host.with_menu([holder], after=3) if make.maybe(0.6) else host
    host = make.lead(host, urls[:1], 0.3)
    part, title = host.section(urls), make.rng.random()
    if title < 0.3 and host.name:
        part = part.titled(f"{{}} | {name.title()} | {host.name}")
    elif title < 0.55 and len(host.menu) >= 3:
        part = part.titled(make.rng.choice(["@: {}", "{} | @"]).replace("@", name.title()))
    if make.maybe(0.5) and (host.name or len(host.menu) >= 3):
        part = part.with_menu(urls, after=12)
    if make.maybe(0.25) and host.has_template:
        part = part.styled([f"{urls[0]}part.css", *host.stylesheets * make.maybe(0.5)])
    return [[host, part]]


def part_built_apart(make: Maker) -> Layout:
    """From another generator: it has a usual name, or else its site's menu and name."""
    host = make.site()
    is_usual = make.maybe(0.65)
    folder = make.rng.choice(["docs", "blog", "manual", "forum"]) if is_usual else make.word()
    host = make.lead(host, [f"{ROOT}{folder}/"], 0.8 if is_usual else 1)
    part = make.site(f"{ROOT}{folder}/")
    if not is_usual or part.root not in host.menu or make.maybe(0.6):
        part = part.titled(f"{{}} | {host.name}{f' {folder.title()}' * make.maybe(0.6)}")
    if not is_usual:
        return [[host, part.with_menu(host.menu[:8]).with_logo(ROOT)]]
    return [[host, part.with_footer([ROOT] * make.maybe(0.5))]]


def part_with_another_menu(make: Maker) -> Layout:
    """A manual with a menu of its own, but no name. Its site leads there, and it leads back."""
    host, root = make.site(), f"{ROOT}{make.word()}/"
    part = make.site(root).with_logo(make.rng.choice([ROOT, ROOT, ""])).with_footer([ROOT])
    has_name = make.maybe(0.7)
    part = part.titled(f"{{}} | {host.name}" if has_name else "{}")
    if make.maybe(0.6) or not has_name:
        part = part.styled(host.stylesheets)
    return [[make.lead(host, [root], 0.8 if has_name else 1), part]]


def loose_pages(make: Maker) -> Layout:
    """A demo or a few old pages, in any design, that do not add up to a site."""
    host = make.site(with_template=make.maybe(0.7))
    folder = "projects/" if host.stylesheets and make.maybe(0.35) else ""
    root = f"{ROOT}{folder}{make.word()}/"
    if make.maybe(0.6):
        demo = make.site(root).cut(1)
        return [[host.linking([root]), demo.with_footer([ROOT] * make.maybe(0.5))]]
    urls = make.paths(root, 4)[make.maybe(0.6) :]
    pages = [Page(url=url, title=make.word().title(), text="Notes") for url in urls]
    return [[host.linking(urls), Site(root, pages, host.source)]]


def translation(make: Maker) -> Layout:
    host, root = make.site(), make.rng.choice([f"{ROOT}sv/", "https://sv.made.example/"])
    host, language = host.speaking("en"), "sv"
    if root.startswith(ROOT):
        folder, language = make.rng.choice(
            [("sv", "sv"), ("sv", "sv"), ("sv", ""), ("sv-se", "en"), ("svenska", "sv")]
        )
        root = f"{ROOT}{folder}/"
    swedish = host.moved(root).titled("{} | Hemsidan").speaking(language)
    swedish = swedish.each(lambda page: replace(page, text=page.text[::-1]))
    if root.endswith("svenska/") or make.maybe(0.5):
        swedish = swedish.styled(host.stylesheets)
    return [[host.with_menu([root], after=3), swedish.with_menu([ROOT], after=3)]]


def versions(make: Maker) -> Layout:
    """A manual that is built again for each release."""
    host, root = make.site(), f"{ROOT}{make.rng.choice(['1.2', 'v2.0', 'stable', 'dev', '3'])}/"
    name = make.rng.choice([f"{host.name} 1.2 documentation", f"{host.name} Next", "Release 1.2"])
    return [[make.lead(host, [root], 0.4), make.site(root).titled(f"{{}} | {name}")]]


def albums(make: Maker) -> Layout:
    """A tool made each, with its title, its style and a button back to its thumbnails."""
    host, pieces = make.site(with_template=make.maybe(0.6)), []
    holder = ROOT + make.rng.choice(["", "", "photos/", f"{make.word()}/"])
    has_strip, has_button, has_year = make.maybe(0.3), make.maybe(0.6), make.maybe(0.3)
    for year in range(2019, 2019 + make.rng.choice([1, 2, 4])):
        name = f"{make.word()} {year}" if has_year else make.word()
        root = f"{holder}{name.replace(' ', '-')}/"
        urls = [root, *(f"{root}img_{number}.html" for number in range(8))]
        pages = [Page(url=u, title=u[-6], text="Photo", images=(f"{u}.jpg",)) for u in urls]
        album = Site(root, pages, host.source).in_sequence().styled([f"{root}res/style.css"])
        album = album.titled(make.rng.choice(["{} | @", "@"]).replace("@", name.title()))
        album = album.with_footer(urls * has_strip).with_logo(root * has_button)
        pieces.append(album.with_footer(["https://tool.example/", *[ROOT] * make.maybe(0.3)]))
    return [[host.linking(album.root for album in pieces), *pieces]]


def tool_made_part(make: Maker) -> Layout:
    """A book, a talk or a list's archive, with a title and a style of its own but no menu."""
    host, name = make.site(with_template=make.maybe(0.6)), make.word()
    holder = make.rng.choice(["", "", f"{make.word()}/", "projects/" * host.has_template])
    root = f"{ROOT}{holder}{name}/"
    part = make.site(root).cut(9).in_sequence().with_logo(root * make.maybe(0.5))
    part = part.titled(make.rng.choice(["{}", f"{{}} | {name.title()}", f"{name.title()}: {{}}"]))
    return [[make.lead(host, [root], 0.3), part.styled(part.stylesheets * make.maybe(0.7))]]


def guide(make: Maker) -> Layout:
    """It has a menu and a style of its own, and its title says what it is to its site."""
    host, root = make.site(), f"{ROOT}{make.word()}/"
    kind = make.rng.choice(["User Guide", "Reference", "FAQ", "Gallery", "Archive"])
    part = make.site(root).titled(f"{{}} | {f'{host.name} ' * make.maybe(0.7)}{kind}")
    part = part.with_logo(make.rng.choice([ROOT, root, ""])).with_footer([ROOT] * make.maybe(0.6))
    part = part.styled(host.stylesheets) if make.maybe(0.3) else part
    return [[make.lead(host, [root], 0.7), part.speaking(host.language)]]


def older_layout(make: Maker) -> Layout:
    """It kept the style of its day, and a menu of which some entries have moved since."""
    host, name = make.site(), make.rng.choice([make.word(), "projects"])
    root = f"{ROOT}{name}/"
    part = make.site(root).with_logo(make.rng.choice([ROOT, root, ""]))
    brand = host.name if make.maybe(0.7) else host.name.split()[0]
    moved = [url if make.maybe(0.6) else f"{url}old.php" for url in host.menu[:8]]
    part = part.titled(f"{brand} >> {name.title()}: {{}}").with_menu([ROOT, *moved])
    return [[make.lead(host, [root], 0.4), part.speaking(host.language)]]


def topics(make: Maker) -> Layout:
    """A few pages in their site's style, which link to each other and show nothing else."""
    host, name = make.site(), make.word()
    urls = make.paths(f"{ROOT}{name}/", make.rng.choice([3, 4, 4]))
    pages = [Page(url=url, title=make.word().title(), text=host.pages[-1].text) for url in urls]
    part = Site(urls[0], pages, host.source).styled(host.stylesheets).with_footer(urls)
    form = make.rng.choice(["{}", f"{{}} | {host.name}", f"{{}} | {name.title()}"])
    part = part.titled(form)
    if name.title() not in form and make.maybe(0.5):
        part = part.each(lambda page: replace(page, design=replace(page.design, menu=(*urls,))))
    return [[host.linking(urls[:1]), part.with_footer([ROOT] * make.maybe(0.5))]]


def two_volumes(make: Maker) -> Layout:
    """One manual in two directories of a host with no front page. Neither menu has the other."""
    first, second = (make.site(f"{ROOT}{make.word()}/") for _ in range(2))
    name = first.name + " Reference" * make.maybe(0.2)
    first, second = first.titled(f"{{}} | {first.name}"), second.titled(f"{{}} | {name}")
    return [[first.linking(second.urls[:6]), second.linking(first.urls[:6])]]


def citing_neighbours(make: Maker) -> Layout:
    first, second = (make.site(f"{ROOT}{make.word()}/") for _ in range(2))
    return [[first.linking(second.urls[:6])], [second.linking(first.urls[:6] * make.maybe(0.5))]]


def one_way_neighbour(make: Maker) -> Layout:
    """A fan's copy, or a site that has been left behind: only one of the two leads to the other."""
    host, root = make.site(), "https://fan.made.example/"
    other = make.site(root).titled(f"{{}} | {host.name}")
    if make.maybe(0.5):
        return [[host.with_menu([root], after=3)], [other]]
    return [[host], [other.with_menu([ROOT, *host.menu[:8]])]]


def module_of_a_project(make: Maker) -> Layout:
    project = make.site(f"{ROOT}{make.word()}/")
    module = make.site(f"{project.root}{make.word()}/")
    project = make.lead(project, [module.root], 0.75)
    return [[make.site().linking([project.root])], [project, module]]


def two_prefixes(make: Maker) -> Layout:
    """One application in two directories, which is a part of the host's site or a lodger."""
    host, is_part = make.site(), make.maybe(0.5)
    root = f"{ROOT}wiki/" if is_part else f"{ROOT}{make.word()}/"
    tools = [f"{ROOT}w/{name}.php" for name in ("edit", "history", "links", "login")]
    wiki = make.site(root).styled([f"{ROOT}w/skin.css"]).with_menu(tools, after=4)
    other = Site(f"{ROOT}w/", wiki.section(tools).pages, wiki.source)
    host = host.with_menu([root], after=3).linking(tools[:1])
    return [[host, wiki, other]] if is_part else [[host], [wiki, other]]


def headless(make: Maker) -> Layout:
    """An ordinary site whose front page is missing."""
    host, roots = make.site(), [f"{ROOT}{make.word()}/" for _ in range(2)]
    host = host.with_menu(roots, after=2)
    parts = [host.section(make.paths(root)) for root in roots]
    return [[Site(ROOT, [*parts[0].pages, *host.pages[1:]], host.source), parts[1]]]


def behind_an_entrance(make: Maker) -> Layout:
    is_framed = make.maybe(0.5)
    site = make.site("https://pages.example/" if is_framed else f"{ROOT}{make.word()}/")
    design = Design(frames=(site.root,) * is_framed)
    entrance = Page(url=ROOT, title="Welcome", links={site.root: ""}, design=design)
    return [[Site(ROOT, [entrance], site.source), site]]


def one_site_on_two_hosts(make: Maker) -> Layout:
    root = make.rng.choice(["https://blog.made.example/"] * 4 + ["https://made-blog.example/"])
    host, share = make.site(), make.rng.random()
    if share < 0.3:
        host = host.with_menu([root], after=3)
        return [[host, host.section(make.paths(root, 8))]]
    other = make.site(root)
    if make.maybe(0.3):
        other = other.styled(host.stylesheets)
    if share < 0.5:  # Only the name is shared.
        other = other.titled(f"{{}} | {host.name}").with_footer([ROOT])
        return [[host.with_menu([root], after=3), other]]
    if make.maybe(0.6):
        other = other.titled(
            make.rng.choice(["{} | Blog | @", "{} | @ Blog"]).replace("@", host.name)
        )
    if share < 0.75:
        bar = [
            ROOT,
            root,
            *(f"https://{name}.made.example/" for name in ("shop", "forum", "learn")),
        ]
        return [[host.with_menu(bar), other.with_menu(bar)]]
    host = host.with_menu([root], after=3)
    return [[host, other.with_menu(host.menu[:8])]]


def fork(make: Maker) -> Layout:
    """Others have taken up the name, on another domain."""
    host, root = make.site(), "https://made-community.example/"
    return [
        [host.with_footer([root])],
        [make.site(root).titled(f"{{}} | {host.name}").with_footer([ROOT])],
    ]


def sister_sites(make: Maker) -> Layout:
    """They link to each other, and may share a design, an owner's name and its links."""
    names = ["2018", "2019"] if make.maybe(0.1) else [make.word(), make.word()]
    forms = ["https://@.made.example/"] * 3 + ["https://made-@.example/", f"{ROOT}@/"]
    form = make.rng.choice(forms)
    roots = [form.replace("@", name) for name in names]
    sites = [make.site(root) for root in roots]
    if make.maybe(0.35):
        sites = [site.titled(f"{{}} | {site.name} | The Made Trust") for site in sites]
    if make.maybe(0.3) and not form.startswith(ROOT):
        sites[1] = sites[1].styled(sites[0].stylesheets)
    if make.maybe(0.35):
        owner = [f"https://trust.made.example/{word}" for word in WORDS[:5]]
        sites = [site.with_menu(owner) for site in sites]
    if make.maybe(0.5):
        return [[site.with_footer(roots)] for site in sites]
    return [[site.with_menu(roots, after=make.rng.randint(8, 14))] for site in sites]


RECIPES: dict[Callable[[Maker], Layout], int] = {
    lodgers: 14,
    sister_project: 8,
    umbrella: 3,
    plain_lodger: 3,
    university: 4,
    sparse_site: 5,
    lodger_with_a_usual_name: 3,
    editions: 2,
    editions_on_hosts: 1,
    lab_in_a_department: 3,
    accounts: 2,
    themed_blog: 4,
    product_with_tabs: 3,
    named_by_a_parameter: 2,
    views_of_a_page: 1,
    own_section: 18,
    part_built_apart: 6,
    part_with_another_menu: 6,
    loose_pages: 4,
    translation: 4,
    versions: 2,
    albums: 4,
    tool_made_part: 5,
    guide: 4,
    older_layout: 4,
    topics: 3,
    two_volumes: 2,
    citing_neighbours: 1,
    one_way_neighbour: 4,
    module_of_a_project: 2,
    two_prefixes: 2,
    headless: 2,
    behind_an_entrance: 1,
    one_site_on_two_hosts: 6,
    fork: 1,
    sister_sites: 6,
}
"""With how many webs each makes in a round."""


def made_webs(sites: Sequence[Site], rounds: int, seed: str) -> Iterator[MadeWeb]:
    for recipe, count in RECIPES.items():
        for number in range(count * rounds):
            make = Maker(sites, Random(f"{seed} {recipe.__name__} {number}"))
            yield MadeWeb(recipe.__name__, recipe(make))

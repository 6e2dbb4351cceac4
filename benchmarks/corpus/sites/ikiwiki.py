"""ikiwiki 3.20200202, a static wiki with a blog, in Italian: its source pages that hold writing.
Pages that only inline or map others are listings."""

import os

from benchmarks.corpus.material import CORNERSTONES, articles, slug
from benchmarks.corpus.workshop import Site

PORT = 18610
DEBIAN = ["ikiwiki=3.20200202*", "libtext-markdown-perl", "libtimedate-perl"]


def build(workshop):
    def name(article):
        folder = "diario" if article.number > 40 else f"guide/{slug(article.chapter)}"
        return f"{folder}/{article.slug}"

    def page(path, title, text):
        workshop.write(f"source/{path}.mdwn", f'[[!meta title="{title}"]]\n{text}\n')

    written = articles("it-IT", 64)
    for article in written:
        text = article.text(lambda a: f"[[{a.title}|{name(a)}]]", lambda p: p.replace("<", "&lt;"))
        topic = slug(article.chapter)
        page(name(article), article.title, f"{text}\n\n[[!tag {topic}]]")
        os.utime(workshop.folder / f"source/{name(article)}.mdwn", (article.date.timestamp(),) * 2)
        tagged = f'[[!inline pages="tagged({topic})" archive=yes]]'
        page(f"argomenti/{topic}", article.chapter, tagged)
        page(f"guide/{topic}", article.chapter, f'[[!map pages="guide/{topic}/*" show=title]]')
    page("index", "Quaderno", "Appunti di amministrazione: le [[guide]] e il [[diario]].")
    page("guide", "Guide", '[[!map pages="guide/*" show=title]]')
    page("diario", "Diario", '[[!inline pages="page(diario/*)" show=8]]')
    page("archivio", "Archivio", '[[!inline pages="page(diario/*)" archive=yes]]')
    page("argomenti", "Argomenti", '[[!pagestats pages="argomenti/*"]]')
    menu = "".join(f"* [[{part}]]\n" for part in ("Guide", "Diario", "Archivio", "Argomenti"))
    workshop.write("source/sidebar.mdwn", menu)
    options = ["--wikiname=Quaderno", f"--url={workshop.origin}", "--rss", "--tagbase=argomenti"]
    options += [f"--plugin={plugin}" for plugin in ("goodstuff", "sidebar")]
    workshop.run("ikiwiki", "source", "site", *options, "--no-gettime")
    content = [f"/{name(article)}/" for article in written]
    parent = {f"/{name(a)}/": a.chapter if a.number <= 40 else "Diario" for a in written}
    return Site(workshop.static("site"), content, "/", {}, [], content[:CORNERSTONES], parent)

"""Nikola 8.3.3, a blog in Catalan with its own words in every route: its source posts and pages.
Its lists show whole posts."""

from benchmarks.corpus.material import CORNERSTONES, articles
from benchmarks.corpus.workshop import Site

PORT = 18614
_SETTINGS = """
BLOG_TITLE, BLOG_AUTHOR, BLOG_EMAIL, BLOG_DESCRIPTION = "Quadern de bord", "editor1", "", "Apunts"
DEFAULT_LANG, TRANSLATIONS, THEME, COMMENT_SYSTEM = "ca", {"ca": ""}, "bootblog4", ""
POSTS, PAGES = [("posts/*.html", "escrits", "post.tmpl")], [("pages/*.html", "", "page.tmpl")]
COMPILERS = {"html": [".html"]}
TAG_PATH, CATEGORY_PATH, CATEGORY_PREFIX, AUTHOR_PATH = "etiquetes", "temes", "", "autors"
ARCHIVE_PATH, ARCHIVE_FILENAME, CREATE_MONTHLY_ARCHIVE = "arxiu", "index.html", True
CATEGORY_PAGES_ARE_INDEXES, INDEX_DISPLAY_POST_COUNT = True, 5
NAVIGATION_LINKS = {"ca": [
    ("/arxiu/", "Arxiu"), ("/temes/", "Temes"), ("/etiquetes/", "Etiquetes"),
    ("/autors/", "Autors"), ("/nota-71/", "Qui som"), ("/nota-72/", "Avís legal")]}
"""


def build(workshop):
    def path(article):
        return f"{'/escrits' * (article.number <= 70)}/nota-{article.number}/"

    workshop.pip("nikola==8.3.3")
    workshop.write("conf.py", f'SITE_URL = "{workshop.origin}/"{_SETTINGS}')
    written = articles("ca-ES", 72)
    for a in written:
        fields = {"title": a.title, "slug": f"nota-{a.number}", "date": a.date, "author": a.author}
        fields |= {"category": a.chapter, "tags": f"grup{a.number % 9}, nivell{a.number % 25}"}
        head = "".join(f".. {key}: {value}\n" for key, value in fields.items())
        folder = "posts" if a.number <= 70 else "pages"
        workshop.write(f"{folder}/{a.number}.html", f"<!--\n{head}-->\n\n{a.html(path)}")
    workshop.run("nikola", "build")
    content = list(map(path, written))
    same = {f"{page}index.html": page for page in ["/", *content]}
    parent = {path(article): article.chapter for article in written[:70]}
    return Site(workshop.static("output"), content, "/", same, [], content[:CORNERSTONES], parent)

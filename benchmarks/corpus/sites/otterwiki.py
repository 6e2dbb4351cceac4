"""An Otter Wiki 2.26.1, with Japanese pages that anyone may edit: the Markdown files of its
repository. Its built-in help counts neither way."""

from benchmarks.corpus.material import CORNERSTONES, articles
from benchmarks.corpus.workshop import HOST, Site

PORT = 18611
DEBIAN = ["git"]


def build(workshop):
    def path(article):
        return f"/{article.chapter}/{article.title}".title().replace(" ", "-")

    def commit(message):
        who = ("-c", "user.name=editor1", "-c", "user.email=editor1@wiki.example")
        workshop.run("git", "-C", "pages", "add", ".")
        workshop.run("git", "-C", "pages", *who, "commit", "-m", message)

    workshop.pip("otterwiki==2.26.1")
    workshop.run("git", "init", "pages")
    written = articles("ja-JP", 48)
    for article in written:
        for text in article.paragraphs[0], article.markdown(path):
            workshop.write(f"pages{path(article).lower()}.md", f"# {article.title}\n\n{text}\n")
            commit(article.title)
    workshop.write("pages/home.md", "# 管理ノート\n\nシステム管理の覚え書きです。\n")
    commit("ホーム")
    settings = [
        f"REPOSITORY={workshop.folder}/pages",
        "SECRET_KEY=for-a-server-on-loopback-only",
        "SITE_NAME=管理ノート",
        "SITE_LANG=ja",
    ]
    server = ["flask", "--app", "otterwiki.server", "run", "-h", HOST, "-p", str(workshop.port)]
    content = list(map(path, written))
    same, guides = {"/Home": "/", "/home": "/"}, ["/-/help*", "/-/syntax", "/-/about"]
    return Site(["env", *settings, *server], content, "/", same, guides, content[:CORNERSTONES])

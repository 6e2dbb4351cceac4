"""Fossil 2.21, as a forum with a wiki: the first post of each thread in its `forumpost` table,
and the pages of `fossil wiki list`. A reply's address shows the whole thread, and may stand for
it. Replies quote their parents."""

from hashlib import md5, sha3_256
from urllib.parse import quote_plus

from benchmarks.corpus.material import CORNERSTONES, articles, thread
from benchmarks.corpus.workshop import HOST, Site

PORT = 18602
DEBIAN = ["fossil=1:2.21*"]
_SETTINGS = """
REPLACE INTO config(name, value) VALUES ('project-name', 'Admin Notes'), ('auto-hyperlink', 0),
  ('max-loadavg', 0), ('backoffice-disable', 1);
UPDATE user SET cap = 'hjor2' WHERE login = 'nobody';
"""


def build(workshop):
    def fossil(*words, given=""):
        return workshop.run("fossil", *words, given=given, FOSSIL_HOME=".")

    def path(article):
        return f"/forumpost/{hashes[article.number, 0][:10]}"

    written, hashes = articles("en-US", 76), {}
    for article in written[:60]:
        for post in thread(article, lambda cited: f"[{cited.title}]({path(cited)})"):
            text = _artifact(post, hashes)
            name = hashes[article.number, post.position] = sha3_256(text.encode()).hexdigest()
            workshop.write(f"artifacts/{name}", text)
    fossil("reconstruct", "site.fossil", "artifacts")
    repository = ("-R", "site.fossil")
    fossil("sql", *repository, given=_SETTINGS)

    guides = "\n".join(f"* [{a.title}](/wiki?name={quote_plus(a.title)})" for a in written[60:])
    fossil("wiki", "create", "Admin Notes", "-M", "markdown", *repository, given=guides)
    for article in written[60:]:
        for verb, text in ("create", article.paragraphs[0]), ("commit", article.markdown(path)):
            fossil("wiki", verb, article.title, "-M", "markdown", *repository, given=text)

    query = "SELECT p.uuid, r.uuid FROM forumpost, blob p, blob r WHERE p.rid=fpid AND r.rid=froot"
    rows = fossil("sql", *repository, given=f".mode list\n{query};").split()
    roots = dict(row.split("|") for row in rows)
    same = {
        f"/{route}/{post[:length]}{view}": f"/forumpost/{root[:10]}"
        for post, root in roots.items()
        for route in ("forumpost", "forumthread", "info")
        for length in (10, 16, 64)
        for view in ("", "?t=c", "?t=h", "?t=c&unf", "?t=h&unf")
    }
    titles = set(fossil("wiki", "list", *repository).splitlines()) - {"Admin Notes"}
    content = sorted({*same.values(), *(f"/wiki?name={quote_plus(title)}" for title in titles)})
    same = {other: page for other, page in same.items() if other != page}
    same |= dict.fromkeys(["/", "/index", "/wiki?name=Admin+Notes"], "/home")
    same |= {f"{page}&p": page for page in content if "?" in page}
    server = ["fossil", "server", "--nojail", "--port", f"{HOST}:{workshop.port}", "site.fossil"]
    cornerstones = list(map(path, written[:CORNERSTONES]))
    return Site(["env", "FOSSIL_HOME=.", *server], content, "/home", same, [], cornerstones)


def _artifact(post, hashes):
    """A forum post in Fossil's file format."""
    number = post.thread.number
    place = (
        [f"G {hashes[number, 0]}", f"I {hashes[number, post.parent.position]}"]
        if post.parent
        else ["H " + post.thread.title.replace(" ", r"\s")]
    )
    cards = [f"D {post.date:%Y-%m-%dT%H:%M:%S}", *place, "N text/x-markdown", f"U {post.author}"]
    text = "\n".join([*cards, f"W {len(post.text.encode())}", post.text, ""])
    return f"{text}Z {md5(text.encode()).hexdigest()}\n"

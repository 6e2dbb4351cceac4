"""Roundup 2.6.0, a tracker in German: its `issue` class. An issue shows all of its messages, which
quote each other, so a message's own page is a copy."""

from benchmarks.corpus.material import CORNERSTONES, articles, thread
from benchmarks.corpus.workshop import HOST, Site

PORT = 18605


def build(workshop):
    workshop.pip("roundup==2.6.0")
    options = [
        f"tracker_web={workshop.origin}/fehler/",
        "tracker_name=Fehlerverwaltung",
        "tracker_language=de",
        "mail_domain=list.example",
        "mail_host=none.invalid",
        "mail_debug=mail.log",  # Mail goes to this file, and is not sent.
    ]
    admin = ("roundup-admin", "-i", "tracker")
    workshop.run(*admin, "install", "classic", "sqlite", ",".join(options))
    workshop.run(*admin, "initialise", "loopback-only")
    issues = [
        {
            "title": article.title,
            "keyword": article.chapter,
            "posts": [(p.author, p.text) for p in thread(article, lambda a: f"issue{a.number}")],
        }
        for article in articles("de-DE", 70)
    ]
    content = [f"/fehler/issue{number}" for number in workshop.call(_fill, issues)]
    server = ["python", "-c", _SERVER, HOST, str(workshop.port)]
    return Site(server, content, "/fehler/", cornerstones=content[:CORNERSTONES])


# Roundup's own server refuses to run as root.
_SERVER = """
import sys
from wsgiref.simple_server import make_server
from wsgiref.util import shift_path_info
from roundup.cgi.wsgi_handler import RequestDispatcher
tracker = RequestDispatcher("tracker")
def application(request, respond):
    if shift_path_info(request) == "fehler":
        return tracker(request, respond)
    respond("404 Not Found", [])
    return []
make_server(sys.argv[1], int(sys.argv[2]), application).serve_forever()
"""


def _fill(issues):
    from roundup import date, instance

    db = instance.open("tracker").open("admin")
    names = sorted({author for issue in issues for author, _ in issue["posts"]})
    users = {name: db.user.create(username=name, roles="User") for name in names}
    keywords = {k: db.keyword.create(name=k) for k in sorted({i["keyword"] for i in issues})}
    for number, issue in enumerate(issues):
        fields = {"keyword": [keywords[issue["keyword"]]], "priority": str(number % 5 + 1)}
        made, messages = db.issue.create(title=issue["title"], **fields), []
        for author, text in issue["posts"]:
            messages.append(db.msg.create(content=text, author=users[author], date=date.Date()))
            db.issue.set(made, messages=list(messages))
    db.commit()
    return sorted(db.issue.list(), key=int)

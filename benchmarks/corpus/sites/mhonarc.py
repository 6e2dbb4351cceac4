"""MHonArc 2.6.19, a Norwegian mail archive by month: a page for each message, by the
Message-ID that MHonArc records in it. Replies quote their parents."""

import mailbox
import re
from itertools import groupby

from benchmarks.corpus.material import articles, thread
from benchmarks.corpus.workshop import Site

PORT = 18601
DEBIAN = ["mhonarc=2.6.19*"]


def build(workshop):
    threads = [thread(a, lambda cited: cited.title) for a in articles("nb-NO", 32)]
    content, months, same = [], [], {"/index.html": "/"}
    for month, some in groupby(threads, lambda posts: f"{posts[0].date:%Y-%m}"):
        box = mailbox.mbox(workshop.folder / f"{month}.mbox")
        for post in (post for posts in some for post in posts):
            box.add(post.mail())
        box.close()
        folder = workshop.folder / "site" / month
        folder.mkdir(parents=True)
        title = f"brukerliste {month}"
        options = ["-title", f"{title} etter dato", "-ttitle", f"{title} etter tråd"]
        workshop.run("mhonarc", "-outdir", folder, *options, f"{month}.mbox")
        for page in sorted(folder.iterdir()):
            if re.search(rb"<!--X-Message-Id: ", page.read_bytes()):
                content.append(f"/{month}/{page.name}")
        months.append(
            f'<li>{month}: <a href="{month}/maillist.html">Dato</a>, '
            f'<a href="{month}/threads.html">Tråd</a>'
        )
    assert len(content) == sum(map(len, threads))
    home = '<meta charset="utf-8"><title>brukerliste</title><h1>Arkiv for brukerliste</h1>'
    workshop.write("site/index.html", f"{home}<ul>{''.join(months)}</ul>")
    return Site(workshop.static("site"), content, same=same)

"""pydoctor 25.10.1, for the Requests library (Apache licence): each module and class in the
inventory that it writes. Its indexes and summaries are the tool's."""

import zlib

from benchmarks.corpus.workshop import Site

PORT = 18613


def build(workshop):
    workshop.pip("pydoctor==25.10.1", "requests==2.32.3")
    [package] = workshop.folder.glob("venv/lib/*/site-packages/requests")
    options = ["--project-name=Requests", "--html-output=site", "--docformat=plaintext"]
    workshop.run("pydoctor", *options, "--disable-intersphinx-cache", package)
    inventory = (workshop.folder / "site/objects.inv").read_bytes().split(b"\n", 4)[4]
    entries = [line.split() for line in zlib.decompress(inventory).decode().splitlines()]
    pages = [f"/{page}" for _, kind, _, page, _ in entries if kind in ("py:module", "py:class")]
    same = dict.fromkeys(["/index.html", "/requests.html"], "/")
    return Site(workshop.static("site"), [page for page in pages if page not in same], same=same)

"""Mercurial 6.3's hgweb: each file of `hg manifest` at the tip. Changesets, and the built-in
help, count neither way."""

from benchmarks.corpus.material import history
from benchmarks.corpus.workshop import HOST, Site

PORT = 18603
DEBIAN = ["mercurial=6.3.2*"]


def build(workshop):
    def hg(*words):
        return workshop.run("hg", "--cwd", "tools", *words)

    workshop.run("hg", "init", "tools")
    for day, (message, files) in enumerate(history("asyncio", "json", "wsgiref", "xml")):
        for name, text in files.items():
            workshop.write(f"tools/{name}", text)
        hg("commit", "-Am", message, "-u", "editor1", "-d", f"{1704700000 + day * 86400} 0")
    nodes = hg("log", "--template", "{node|short}\n").split()
    files = hg("manifest").split()
    # A file is the same from its last change on.
    changed = {}
    for line in reversed(hg("log", "--template", "{node|short} {files}\n").splitlines()):
        node, *names = line.split()
        changed |= dict.fromkeys(names, nodes.index(node))
    same = {
        f"/file/{node}/{name}": f"/file/tip/{name}"
        for name in files
        for node in ["default", *nodes[: changed[name] + 1]]
    }
    return Site(
        ["hg", "serve", "-R", "tools", "-n", "tools", "-a", HOST, "-p", str(workshop.port)],
        [f"/file/tip/{name}" for name in files],
        same=same | dict.fromkeys(["/shortlog", "/shortlog/tip"], "/"),
        either=["/help*", *(f"/rev/{node}" for node in ["tip", "default", *nodes])],
    )

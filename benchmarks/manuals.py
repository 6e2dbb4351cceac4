"""Builds webs with true boundaries from Debian's HTML manuals, for `benchmarks.guided --webs`.

    python -m benchmarks.manuals FOLDER

The pages are real and their addresses are made up. Each package is one site: the pages that can be
reached from its front page, breadth first, up to a cap. It needs apt-get and dpkg, but not root.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from benchmarks.sites import write_warc
from benchmarks.webs import spelt_as_truth
from sitewalk.web.html import parse_page

CAP = 300
MANUALS = {  # A name, the package, and the folder below /usr/share.
    "ant": ("ant-doc", "doc/ant/manual"),
    "cmake": ("cmake-doc", "doc/cmake-data/html"),
    "django": ("python-django-doc", "doc/python-django-doc/html"),
    "doxygen": ("doxygen-doc", "doc/doxygen/html"),
    "eigen": ("libeigen3-doc", "doc/libeigen3-dev/html"),
    "exim": ("exim4-doc-html", "doc/exim4-doc-html/spec_html"),
    "flask": ("python-flask-doc", "doc/python-flask-doc/html"),
    "fontforge": ("fontforge-doc", "doc/fontforge"),
    "git": ("git-doc", "doc/git-doc"),
    "httpd": ("apache2-doc", "doc/apache2-doc/manual"),
    "imagemagick": ("imagemagick-6-doc", "doc/imagemagick-6-common/html"),
    "libxslt": ("libxslt1-dev", "doc/libxslt1-dev/html"),
    "lilypond": ("lilypond-doc-html", "doc/lilypond/html"),
    "mkdocs": ("mkdocs-doc", "doc/mkdocs/html"),
    "node": ("nodejs-doc", "doc/nodejs/api"),
    "ntpsec": ("ntpsec-doc", "doc/ntpsec-doc/html"),
    "postfix": ("postfix-doc", "doc/postfix/html"),
    "sphinx": ("sphinx-doc", "doc/sphinx-doc/html"),
    "sqlite": ("sqlite3-doc", "doc/sqlite3"),
    "tomcat": ("tomcat10-docs", "tomcat10-docs/docs"),
    "valgrind": ("valgrind", "doc/valgrind/html"),
    "zsh": ("zsh-doc", "doc/zsh-common/html"),
}
SHARED = "https://shared.example/"
LAYOUTS: dict[str, Callable[[str], str]] = {
    "own-hosts": lambda name: f"https://{name}.example/",
    "side-by-side": lambda name: f"{SHARED}{name}/",
    "nested-in-one": lambda name: SHARED if name == "mkdocs" else f"{SHARED}{name}/",
}


def unpack(package: str, folder: Path) -> None:
    subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
    [archive] = folder.glob(f"{package}_*.deb")
    subprocess.run(["dpkg", "--extract", archive, folder], check=True)


def pages_of(folder: Path, root: str) -> Iterator[tuple[str, bytes]]:
    """A directory's index page is served under both of its URLs."""
    seen, count = {root}, 0
    waiting = [root]
    for url in waiting:
        path = folder / unquote(url.removeprefix(root))
        path = path / "index.html" if url.endswith("/") else path
        if path.suffix != ".html" or not path.is_file():
            continue
        body = path.read_bytes()
        yield url, body
        if url.endswith("/"):
            yield f"{url}index.html", body
        if (count := count + 1) == CAP:
            return
        for link in map(spelt_as_truth, parse_page(url, body).links):
            if link.startswith(root) and link not in seen:
                seen.add(link)
                waiting.append(link)


def write_web(folder: Path, share: Path, root_of: Callable[[str], str]) -> None:
    web, tasks = {}, []
    for name, (_, path) in MANUALS.items():
        root = root_of(name)
        pages = dict(pages_of(share / path, root))
        truth = sorted(set(map(spelt_as_truth, pages)))
        inner = min(truth[1:], key=lambda url: sha256(url.encode()).digest())
        kind = "shared" if root.startswith(SHARED) else "host"
        tasks.append({"name": name, "seed": root, "kind": kind, "pages": truth})
        tasks.append({"name": f"{name}-deep", "seed": inner, "kind": "deep", "pages": truth})
        web |= pages
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pages.warc.gz").unlink(missing_ok=True)
    write_warc(folder / "pages.warc.gz", web.items())
    (folder / "tasks.json").write_text(json.dumps(tasks), encoding="utf-8")


def main(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for package, _ in MANUALS.values():
            unpack(package, Path(scratch))
        for layout, root_of in LAYOUTS.items():
            write_web(out / layout, Path(scratch, "usr/share"), root_of)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))

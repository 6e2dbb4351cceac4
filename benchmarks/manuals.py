"""Builds ordinary sites from Debian's HTML manuals, for `benchmarks.guided`.

    python -m benchmarks.manuals FOLDER

The pages are real, and each package is one site on a made-up host: the pages that can be reached
from its front page, breadth first, up to a cap. Many have parts that another tool has made.
`FOLDER/training` is for the fit and `FOLDER/held-out` is not. It needs apt-get and dpkg.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from benchmarks.sites import write_warc
from benchmarks.webs import spelt_as_truth
from sitewalk.web.urls import try_normalize

CAP = 300
_LINKS = 'a[href], area[href], frame[src], meta[http-equiv="refresh" i]'
TRAINING = {  # A name, the package, and the folder below /usr/share.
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
HELD_OUT = {
    "breezy": ("brz-doc", "doc/brz/html/en"),
    "cups": ("cups-server-common", "cups/doc-root"),
    "freetype": ("freetype2-doc", "doc/libfreetype-dev"),
    "graphviz": ("graphviz-doc", "doc/graphviz/html"),
    "ikiwiki": ("ikiwiki", "doc/ikiwiki/html"),
    "jmeter": ("jmeter-help", "jmeter/printable_docs"),
    "libxml2": ("libxml2-doc", "doc/libxml2/html"),
    "privoxy": ("privoxy", "doc/privoxy"),
    "shorewall": ("shorewall-doc", "doc/shorewall-doc/html"),
    "vorbis": ("libvorbis-dev", "doc/libvorbis-dev/html"),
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
        for node in LexborHTMLParser(body).css(_LINKS):
            reference = node.attrs.get("href") or node.attrs.get("src")
            reference = reference or node.attrs.sget("content").partition("=")[2]
            link = spelt_as_truth(try_normalize(reference, url) or root)
            if link.startswith(root) and link not in seen:
                seen.add(link)
                waiting.append(link)


def write_web(folder: Path, files: Path) -> None:
    root = f"https://{folder.name}.example/"
    pages = dict(pages_of(files, root))
    truth = sorted(set(map(spelt_as_truth, pages)))
    inner = min(truth[1:], key=lambda url: sha256(url.encode()).digest())
    tasks = [
        {"name": "home", "seed": root, "kind": "host", "pages": truth},
        {"name": "deep", "seed": inner, "kind": "deep", "pages": truth},
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pages.warc.gz").unlink(missing_ok=True)
    write_warc(folder / "pages.warc.gz", pages.items())
    (folder / "tasks.json").write_text(json.dumps(tasks), encoding="utf-8")


def main(out: Path) -> None:
    for part, manuals in (("training", TRAINING), ("held-out", HELD_OUT)):
        for name, (package, path) in manuals.items():
            with tempfile.TemporaryDirectory() as scratch:
                unpack(package, Path(scratch))
                write_web(out / part / name, Path(scratch, "usr/share", path))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))

"""Javadoc 17, for Apache Commons CLI and Codec (Apache licence): each type in its search index.
Packages count neither way. Uses, trees, indexes and source views are the tool's."""

import json
import zipfile

from benchmarks.corpus.workshop import Site

PORT = 18612
DEBIAN = ["openjdk-17-jdk-headless", "maven"]
_SOURCES = ["commons-cli:commons-cli:1.5.0", "commons-codec:commons-codec:1.15"]


def build(workshop):
    copy = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy"
    for artifact in _SOURCES:
        workshop.run("mvn", "-q", copy, f"-Dartifact={artifact}:jar:sources", "-DoutputDirectory=.")
    for jar in workshop.folder.glob("*.jar"):
        with zipfile.ZipFile(jar) as sources:
            sources.extractall(workshop.folder / "source")
    options = ["-use", "-linksource", "-splitindex", "-Xdoclint:none", "-encoding", "UTF-8"]
    options += ["-windowtitle", "Commons API", "-sourcepath", "source", "-subpackages", "org"]
    workshop.run("javadoc", "-d", "site", *options)

    def index(kind):
        script = (workshop.folder / f"site/{kind}-search-index.js").read_text()
        entries = json.loads(script[script.index("[") : script.rindex("]") + 1])
        return [entry for entry in entries if "u" not in entry]

    parent = {f"/{t['p'].replace('.', '/')}/{t['l']}.html": t["p"] for t in index("type")}
    packages = [f"/{p['l'].replace('.', '/')}/package-summary.html" for p in index("package")]
    same = {"/index.html": "/"}
    return Site(workshop.static("site"), list(parent), same=same, either=packages, parent=parent)

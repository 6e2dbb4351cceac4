"""Runs a site's exported scopes in the crawlers that they are for.

    python -m benchmarks.scopes URL [--crawlers wget heritrix browsertrix] [--seed-is-home]

URL is a site of your own on loopback. It is crawled first, and each crawler is then held to that
crawl's content pages and boundary. Heritrix comes through Maven, and runs without its console.
Browsertrix needs Docker, so its patterns are run in Node, over the links of the stored pages,
after the normalize-url library has spelt them as Browsertrix does.
"""

import argparse
import json
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import yaml

import sitewalk
from sitewalk.db import open_store
from sitewalk.outputs.view import SiteView
from sitewalk.store.lookup import find_site
from sitewalk.web.globs import matches
from sitewalk.web.urls import try_normalize

HERITRIX = Path(__file__).with_name("heritrix")
PROFILE = "org/archive/crawler/restlet/profile-crawler-beans.cxml"
OVERRIDES = """
metadata.operatorContactUrl=http://127.0.0.1/
acceptSurts.seedsAsSurtPrefixes=false
crawlController.pauseAtStart=false
disposition.delayFactor=0
disposition.minDelayMs=0
"""
SEEDS_FILE = '<bean class="org.archive.spring.ConfigFile"><property name="path" value="seeds.txt"/>'
IN_NODE = """
import normalize from "normalize-url";
import { readFileSync } from "node:fs";
const { seeds, links } = JSON.parse(readFileSync(0));
const options = { stripWWW: false, removeTrailingSlash: false, removeSingleSlash: false };
const fits = (patterns, url) => (patterns ?? []).some((pattern) => RegExp(pattern).test(url));
const isIn = (url) => fits(seeds[0].include, url) && !fits(seeds[0].exclude, url);
const queue = new Set(seeds.map((seed) => seed.url));
for (const url of queue)
  for (const link of links[url] ?? []) if (isIn(normalize(link, options))) queue.add(link);
console.log(JSON.stringify([...queue]));
"""

Requests = list[tuple[str, bool]]
"""Each request's URL, and whether it gave a page."""


def run_wget(scope: str, folder: Path, view: SiteView) -> Requests:
    # Only loopback may be asked, whatever the pages embed.
    scope = scope.replace("\nwget ", "\nwget --domains=127.0.0.1 ")
    scope = re.sub(r"(?m)^  '?https?://(?!127\.0\.0\.1[:/]).*\n", "", scope)
    command = ["env", "LC_ALL=C.UTF-8", "sh", "-c", scope]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=False).stderr
    (folder / "output.txt").write_bytes(log)
    entries = re.split(r"(?m)^--\d{4}-.*?--  ", log.decode(errors="replace"))[1:]
    return [(entry.split()[0], "200 OK" in entry and "[text/html]" in entry) for entry in entries]


def run_heritrix(scope: str, folder: Path, view: SiteView) -> Requests:
    jars = folder.parent / "jars"
    if not jars.exists():
        goal = ["dependency:copy-dependencies", f"-DoutputDirectory={jars}"]
        subprocess.run(["mvn", "-q", "-B", "-f", HERITRIX / "pom.xml", *goal], check=True)
    with zipfile.ZipFile(next(jars.glob("heritrix-engine-*.jar"))) as engine:
        job = re.sub("(?s)<!--.*?-->", "", engine.read(PROFILE).decode())
    for pattern, replacement in {
        "metadata.operatorContactUrl=.*": OVERRIDES,
        '(?s)<bean id="longerOverrides".*?</bean>': "",
        '(?s)<bean class="org.archive.spring.ConfigString">.*?</property>': SEEDS_FILE,
        '(?s)<bean id="extractorSwf".*?</bean>|<ref bean="extractorSwf"/>': "",
        # Only loopback may be asked, whatever the pages embed.
        '<bean class="[.a-z]*SchemeNotInSetDecideRule">': _ONLY_LOOPBACK + r"\g<0>",
    }.items():
        job = re.sub(pattern, replacement, job)
    (folder / "job.cxml").write_text(job, encoding="utf-8")
    (folder / "seeds.txt").write_text(scope, encoding="utf-8")
    opens = [f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("lang", "util", "net")]
    command = ["java", *opens, "-cp", f"{jars}/*", str(HERITRIX / "Crawl.java"), "job.cxml"]
    with (folder / "output.txt").open("wb") as output:
        subprocess.run(command, cwd=folder, stdout=output, stderr=output, check=True)
    lines = (line.split() for line in next(folder.rglob("crawl.log")).read_text().splitlines())
    return [
        (line[3], line[1] == "200" and "html" in line[6]) for line in lines if int(line[1]) >= 100
    ]


_ONLY_LOOPBACK = """<bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
<property name="decision" value="REJECT"/>
<property name="regex" value="(?!(http://|dns:)127[.]0[.]0[.]1([:/]|$)).*"/></bean>"""


def run_browsertrix(scope: str, folder: Path, view: SiteView) -> Requests:
    subprocess.run(
        ["npm", "install", "--silent", "--prefix", ".", "normalize-url@8"], cwd=folder, check=True
    )
    links = {page.url: page.neighbours() for page in view.store.pages(d.url for d in view.fetched)}
    links |= {d.url: [d.same_as] for d in view.decisions.values() if d.same_as}
    given = json.dumps({"seeds": yaml.safe_load(scope)["seeds"], "links": links})
    command = ["node", "--input-type=module", "-e", IN_NODE]
    found = subprocess.check_output(command, input=given, cwd=folder, text=True)
    return [(url, True) for url in json.loads(found)]


CRAWLERS: dict[str, Callable[[str, Path, SiteView], Requests]] = {
    "wget": run_wget,
    "heritrix": run_heritrix,
    "browsertrix": run_browsertrix,
}


def figures(requests: Requests, view: SiteView) -> str:
    pages = {try_normalize(url) or url for url, is_page in requests if is_page}
    content = {page.url for page in view.members if page.kind == "content"}
    found = {(url in view.decisions and view.decisions[url].same_as) or url for url in pages}
    outside = [url for url in pages if not view.scope.contains(url)]
    patterns = [skipped.pattern for skipped in view.site.patterns]
    junk = [url for url in pages - content if any(matches(each, url) for each in patterns)]
    repeats = len(requests) / len({url for url, _ in requests})
    return (
        f"{len(content & found)} of {len(content)} | {len(outside)} | {len(junk)} "
        f"| {len(requests)} | {repeats:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--crawlers", nargs="+", choices=CRAWLERS, default=list(CRAWLERS))
    parser.add_argument("--work", type=Path, help="Keeps the store, the jars and the logs.")
    parser.add_argument("--seed-is-home", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.work or Path(scratch)).resolve()
        pinned = arguments.seed_is_home
        home = sitewalk.crawl(arguments.url, db=work / "db", delay=0, seed_is_home=pinned).site
        print(
            "| Crawler | Content pages | Pages outside | Of skipped patterns | Requests | Per URL |"
        )
        print("|---|---|---|---|---|---|")
        for name in arguments.crawlers:
            folder = Path(tempfile.mkdtemp(prefix=name, dir=work))
            sitewalk.export(home, format=name, out=folder / "scope", db=work / "db")
            with open_store(work / "db") as store:
                view = SiteView(store, find_site(store, home))
                requests = CRAWLERS[name]((folder / "scope").read_text("utf-8"), folder, view)
                print(f"| {name} | {figures(requests, view)} |", flush=True)


if __name__ == "__main__":
    main()

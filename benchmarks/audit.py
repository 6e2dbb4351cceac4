"""`check` beside lychee on sites that run on loopback, and the report's memory beside the crawl's.

python -m benchmarks.audit lychee PROGRAM URL...
python -m benchmarks.audit folder PROGRAM FOLDER
python -m benchmarks.audit memory [PAGES]
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import sitewalk
from benchmarks.speed.measure import SITEWALK, crawl, measure
from sitewalk.web.urls import try_normalize
from tests.support.server import serving
from tests.support.webs import word

_LOOPBACK = r"^http://127\.0\.0\.1[:/]"


def beside_lychee(program: str, seed: str, folder: Path) -> None:
    """lychee does not crawl, so it is given our content pages. Each URL's verdicts are compared."""
    if not re.match(_LOOPBACK, seed):
        raise SystemExit(f"{seed} is not on loopback.")
    sitewalk.crawl(seed, db=folder, delay=0)
    pages = [page.url for page in sitewalk.pages(db=folder) if page.kind == "content"]
    problems = sitewalk.check(db=folder, delay=0, outside=True)
    ours = {_key(p.url): p for p in problems if not set(pages).isdisjoint(p.found_on)}
    theirs = _lychee(program, pages)

    groups = defaultdict(list)
    for url in sorted({*theirs, *(url for url, p in ours.items() if p.severity == "error")}):
        verdict = "not listed"
        if problem := ours.get(url):
            verdict = "broken" if problem.severity == "error" else f"{problem.detail} (not broken)"
            if url in theirs and not theirs[url] <= set(problem.found_on):
                verdict += ", on fewer pages"
        groups[f"lychee: {'broken' if url in theirs else 'not listed'}; check: {verdict}"].append(
            url
        )
    print(f"{seed}: {len(pages)} content pages")
    for name, urls in groups.items():
        print(f"  {len(urls):4}  {name}", *(f"\n          {url}" for url in urls[:6]), flush=True)


def _lychee(program: str, pages: list[str]) -> dict[str, set[str]]:
    """The pages that hold each failing URL. A redirect off loopback would end at our own proxy."""
    with serving({}) as proxy:
        proxies = dict.fromkeys(("http_proxy", "https_proxy"), proxy.origin)
        settings = {"PATH": os.environ["PATH"], "no_proxy": "127.0.0.1"} | proxies
        command = [program, "--include", _LOOPBACK, "--exclude", ".*", "--include-fragments"]
        command += ["--max-concurrency", "4", "--timeout", "120", "--no-progress"]
        command += ["--include-verbatim"]  # Without it, 0.23 misses most of a WordPress page.
        command += ["--format", "json", "--files-from", "-"]
        done = subprocess.run(
            command, input="\n".join(pages), env=settings, capture_output=True, text=True
        )
    if proxy.log:
        raise SystemExit(f"lychee tried to leave loopback, for {proxy.log[0].path}")
    if not done.stdout:
        raise SystemExit(f"lychee failed:\n{done.stderr[-2000:]}")
    result, found = json.loads(done.stdout), defaultdict(set)
    print(f"lychee met {result['total']:,} links, and {result['timeouts']:,} timed out.")
    for page, errors in result["error_map"].items():
        for error in errors:
            found[_key(error["url"])].add(page)
    return found


def on_a_build_folder(program: str, built: Path, folder: Path) -> None:
    """A copy of the folder loses every 25th file, so that there is something to find."""
    site, base = (
        shutil.copytree(built, folder / "site", ignore_dangling_symlinks=True),
        "https://site.test/",
    )
    files = sorted(path for path in site.rglob("*") if path.is_file())
    for path in [path for path in files if path.name != "index.html"][::25]:
        path.unlink()
    theirs = measure(
        *(program, "--offline", "--include-fragments", "--no-progress", "--format", "json"),
        *("--root-dir", site, "--index-files", "index.html", f"{site}/**/*.html"),
        statuses=(0, 2),
    )
    crawled = crawl(str(site), folder / "db", "--base", base)
    checked = measure(SITEWALK, "check", "--db", folder / "db", "--json")
    ours = {_key(row["url"]) for row in json.loads(checked.output) if row["severity"] != "notice"}
    errors = (error for each in json.loads(theirs.output)["error_map"].values() for error in each)
    broken = {_key(error["url"].replace(f"{site.as_uri()}/", base)) for error in errors}
    missed = sorted(url for url in broken if not {url, url.partition("#")[0]} & ours)
    print(f"lychee: {len(broken):,} broken URLs, of which check misses {len(missed)}", *missed[:20])
    for name, run in (("lychee", theirs), ("crawl", crawled), ("check", checked)):
        print(f"  {name:<8}{run.seconds:7.1f} s{run.cpu_seconds:7.1f} CPU s")
    print(f"Together: {(crawled.seconds + checked.seconds) / theirs.seconds:.1f} times as long")


def _key(url: str) -> str:
    address, mark, fragment = url.partition("#")
    return f"{try_normalize(address) or address}{mark}{fragment}"


def memory(pages: int, folder: Path) -> None:
    """Every page has a menu of all the others."""
    site, db = folder / "mirror" / "menu.test", folder / "store"
    site.mkdir(parents=True)
    names = ["", *(f"{n}.html" for n in range(1, pages))]
    menu = "".join(f'<li><a href="/{name}">{word(n)}</a></li>' for n, name in enumerate(names))
    for n, name in enumerate(names):
        text = " ".join(word(100 * n + k) for k in range(90))
        page = f"<title>{word(n)}</title><nav><ul>{menu}</ul></nav><main><p>{text}.</p></main>"
        (site / (name or "index.html")).write_text(page)
    runs = {
        "crawl": crawl("http://menu.test/", db, "--from", site.parent),
        "report": measure(SITEWALK, "report", "--db", db, "--out", folder / "report.html"),
        "check": measure(SITEWALK, "check", "--db", db, "--from", site.parent),
    }
    for name, run in runs.items():
        print(f"{name:<8}{run.seconds:7.1f} s{run.megabytes:7.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["lychee", program, *seeds]:
                for number, seed in enumerate(seeds):
                    beside_lychee(program, seed, Path(scratch, str(number)))
            case ["folder", program, built]:
                on_a_build_folder(program, Path(built), Path(scratch))
            case ["memory", *size]:
                memory(int(size[0]) if size else 1_500, Path(scratch))
            case _:
                raise SystemExit(__doc__)

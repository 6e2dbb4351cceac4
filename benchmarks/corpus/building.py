"""From a site's module to its capture and its truth."""

import json
import pkgutil
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from types import ModuleType

from benchmarks.corpus import material, sites
from benchmarks.corpus.capture import capture
from benchmarks.corpus.workshop import Site, Workshop
from sitewalk.web.urls import normalize

NAMES = [module.name for module in pkgutil.iter_modules(sites.__path__)]
CAP = 1200


def debian_packages(names: list[str]) -> list[str]:
    """As `apt-get install` takes them."""
    own = (package for name in names for package in getattr(_recipe(name), "DEBIAN", ()))
    return sorted({*material.DEBIAN, *own})


def missing_packages(names: list[str]) -> list[str]:
    def is_installed(package: str) -> bool:
        query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package.split("=")[0]]
        return subprocess.run(query, capture_output=True, text=True).stdout == "installed"

    has_dpkg = shutil.which("dpkg-query")
    return [name for name in debian_packages(names) if not (has_dpkg and is_installed(name))]


def build(name: str, folder: Path, port: int | None = None) -> None:
    """Leaves `pages.warc.gz`, `truth.json` and the installed software in `folder`."""
    recipe = _recipe(name)
    workshop = Workshop(folder.resolve() / "software", port or recipe.PORT)
    (folder / "truth.json").unlink(missing_ok=True)
    shutil.rmtree(workshop.folder, ignore_errors=True)
    workshop.folder.mkdir(parents=True)
    site = recipe.build(workshop)
    workshop.write("server.json", json.dumps([workshop.port, site.server]))
    truth = {"family": name, "source": " ".join(recipe.__doc__.split())}
    truth |= _with_urls(site, workshop.origin)
    with workshop.serving(site.server):
        statuses = capture(truth["content"], folder / "pages.warc.gz", CAP)
    if wrong := [url for url in truth["content"] if statuses.get(url) != 200]:
        raise RuntimeError(f"{len(wrong)} true pages of {name} are not served, such as {wrong[0]}")
    starts = tuple(url[:-1] for url in truth["either"] if url.endswith("*"))
    truth["either"] = [url for url in truth["either"] if not url.endswith("*")]
    truth["either"] += [url for url in statuses if url.startswith(starts)]
    (folder / "truth.json").write_text(json.dumps(truth, indent=1))


def serve(folder: Path) -> None:
    """Runs a site that was built, until interrupted."""
    software = folder.resolve() / "software"
    port, command = json.loads((software / "server.json").read_text())
    with Workshop(software, port).serving(command) as server:
        print("Serving", json.loads((folder / "truth.json").read_text())["seed"], flush=True)
        server.wait()


def _recipe(name: str) -> ModuleType:
    return import_module(f"{sites.__name__}.{name}")


def _with_urls(site: Site, origin: str) -> dict:
    def url(path: str) -> str:
        return normalize(origin + path)

    return {
        "seed": url(site.home),
        "content": list(dict.fromkeys(map(url, [site.home, *site.content]))),
        "same": {url(other): url(path) for other, path in site.same.items()},
        "either": list(map(url, site.either)),
        "cornerstones": list(map(url, site.cornerstones)),
        "parent": {url(path): title for path, title in site.parent.items()},
    }

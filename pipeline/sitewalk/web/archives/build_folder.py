"""A site's build folder, answering as a static host would at a given URL."""

import mimetypes
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from sitewalk.errors import InputError
from sitewalk.web.archives.records import BodyLimit
from sitewalk.web.encoding import decode_html
from sitewalk.web.fetch import Response
from sitewalk.web.limits import MB
from sitewalk.web.urls import normalize, origin, path_of, place, spellings, without_index

_INDEXES = ("index.html", "index.htm")
_PLACEHOLDER = re.compile(r"(?<=/):([a-z]\w*)", re.I)
_MOST_WILDCARDS = 4


def base_url(typed: str) -> str:
    """The URL of the folder itself, which ends in a slash."""
    return without_index(spellings(typed)[0].partition("?")[0]).rstrip("/") + "/"


class BuildFolder:
    """Names are matched exactly, whatever the file system allows, and none leads out of it."""

    def __init__(self, folder: Path, base: str) -> None:
        self.base = base_url(base)
        if not folder.is_dir():
            raise InputError(f"There is no folder {folder}.\nBuild the site, and name its output.")
        self._files = dict(_files_in(folder.resolve()))
        if self._files.keys().isdisjoint(_INDEXES):
            raise InputError(f"{folder} has no index.html.\nName the folder that the host serves.")
        rules = self._files.get("_redirects")
        self._redirects = (
            list(_read_redirects(decode_html(rules.read_bytes()[:MB]))) if rules else []
        )

    def pages(self) -> list[str]:
        """Also those that nothing links to."""
        names = (n for n in self._files if n.endswith((".html", ".htm")) and n != "404.html")
        return [
            without_index(normalize(self.base + quote(os.fsencode(n), "/@:+,;=!$&'()*")) or "")
            for n in names
        ]

    def response(self, url: str, limit_of: BodyLimit) -> Response | None:
        """None for a URL that is not below the base."""
        location, root = place(url).partition("?")[0], place(self.base)
        if not f"{location}/".startswith(root):
            return None
        name = unquote(location[len(root) :], errors="surrogateescape")
        is_directory = location.endswith("/")
        files = [name + index for index in _INDEXES] if is_directory else [name, f"{name}.html"]
        if file := next(filter(None, map(self._files.get, files)), None):
            return self._read(url, file, limit_of)
        if not is_directory and any(f"{name}/{i}".lstrip("/") in self._files for i in _INDEXES):
            return Response(url, 301, {"location": f"{origin(url)}{path_of(url)}/"})
        for source, target, status in self._redirects:
            if match := source.fullmatch(path_of(url).rstrip("/") or "/"):
                location = re.sub(
                    r":(\w+)", lambda part: match.groupdict().get(part[1], part[0]) or "", target
                )
                return Response(url, status, {"location": location})
        return Response(url, 404, {})

    def _read(self, url: str, path: Path, limit_of: BodyLimit) -> Response:
        content_type = mimetypes.guess_type(path.name)[0] or ""
        with path.open("rb") as file:
            body = file.read(limit_of(url, content_type) + 1)
        return Response(url, 200, {"content-type": content_type}, body)


def _files_in(root: Path) -> Iterator[tuple[str, Path]]:
    """A link within the folder is followed, unless it leads back to a folder above itself."""
    for directory, subdirectories, names in os.walk(root, followlinks=True):
        here = Path(directory)
        passed = {each.resolve() for each in (here, *here.parents)}
        subdirectories[:] = sorted(
            name
            for name in subdirectories
            if (real := (here / name).resolve()).is_relative_to(root) and real not in passed
        )
        for path in (here / name for name in sorted(names)):
            if path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(root)):
                yield path.relative_to(root).as_posix(), path


def _read_redirects(text: str) -> Iterator[tuple[re.Pattern[str], str, int]]:
    """The `_redirects` file of Netlify, Cloudflare and GitLab: from, to and a status a line."""
    for source, *rest in filter(None, map(str.split, text.splitlines())):
        status = rest[1].rstrip("!") if len(rest) > 1 and rest[1][0] != "#" else "301"
        names = _PLACEHOLDER.findall(source)
        is_plain = len({*names, "splat"}) == len(names) + 1 <= _MOST_WILDCARDS + 1
        if (
            source.startswith("/")
            and rest
            and status in ("301", "302", "303", "307", "308")
            and is_plain
        ):
            start = re.escape(quote(source.removesuffix("*").rstrip("/"), "/%:@+,;=!$&'()"))
            pattern = _PLACEHOLDER.sub(r"(?P<\1>[^/]+)", start)
            end = "(?:/(?P<splat>.*))?" if source.endswith("*") else ""
            yield re.compile(pattern + end or "/"), rest[0], int(status)

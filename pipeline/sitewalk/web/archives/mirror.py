"""A folder that wget or HTTrack wrote: one directory for each host, one file for each URL."""

import mimetypes
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from sitewalk.web.archives.records import BodyLimit
from sitewalk.web.fetch import Response
from sitewalk.web.urls import path_of, try_normalize, without_index

_HOST_FOLDER = re.compile(r"(localhost|[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?:[:_+](\d{1,5}))?", re.I)
_SCRIPT_SUFFIXES = ("", ".php", ".asp", ".aspx", ".jsp", ".cgi", ".pl", ".cfm", ".shtml")


class Mirror:
    """A mirror records no scheme, so its files answer to both http and https."""

    def __init__(self, folder: Path) -> None:
        self._files: dict[str, Path] = {}
        for host, root in _host_folders(folder):
            for directory, subdirectories, names in os.walk(root):
                subdirectories.sort()
                for path in (Path(directory, name) for name in sorted(names)):
                    self._add(host, root, path)

    def __len__(self) -> int:
        return len(self._files)

    def urls(self) -> list[str]:
        return list(dict.fromkeys(without_index(f"http://{key}") for key in self._files))

    def response(self, url: str, limit_of: BodyLimit) -> Response | None:
        key = _key(url)
        path, mark, query = key.partition("?")
        index = f"{path}index.html{mark}{query}"
        # --adjust-extension adds .html to a name; on Windows a query starts with @.
        for name in (key, index, f"{key}.html", f"{index}.html", key.replace("?", "@")):
            if name in self._files and (path.endswith("/") or not name.startswith(index)):
                return _read(url, self._files[name], limit_of)
        if path.endswith("/") and path[:-1] in self._files:
            return _read(url, self._files[path[:-1]], limit_of)
        if f"{path}/index.html" in self._files and not query:
            return Response(url, 301, {"location": url + "/"})
        return None

    def _add(self, host: str, root: Path, path: Path) -> None:
        if path.is_symlink() and not path.resolve().is_relative_to(root.resolve()):
            return
        relative = quote(os.fsencode(path.relative_to(root).as_posix()), "/?&=%:@+,;!$'()*[]")
        if path.is_file() and (url := try_normalize(f"http://{host}/{relative}")):
            self._files.setdefault(_key(url), path)


def _key(url: str) -> str:
    # --convert-links writes the ? of a file's name as %3F.
    return url.partition("://")[2].replace("%3F", "?", 1)


def _host_folders(folder: Path) -> Iterator[tuple[str, Path]]:
    children = [child for child in sorted(folder.iterdir()) if child.is_dir()]
    is_host = _HOST_FOLDER.fullmatch(folder.resolve().name)
    has_pages = any(folder.glob("*.htm*")) and not (folder / "hts-cache").exists()
    hosts = [child for child in children if _HOST_FOLDER.fullmatch(child.name)]
    for root in [folder.resolve()] if is_host and (has_pages or not hosts) else hosts:
        if match := _HOST_FOLDER.fullmatch(root.name):
            yield match[1] + (f":{match[2]}" if match[2] else ""), root


def _read(url: str, path: Path, limit_of: BodyLimit) -> Response:
    name = path.name if path.suffix == ".html" else path.name.partition("?")[0]
    content_type = mimetypes.guess_type(name)[0] or ""
    if Path(name).suffix.lower() in _SCRIPT_SUFFIXES and path_of(url) != "/robots.txt":
        content_type = ""  # The first bytes decide.
    with path.open("rb") as file:
        body = file.read(limit_of(url, content_type) + 1)
    return Response(url, 200, {"content-type": content_type}, body)

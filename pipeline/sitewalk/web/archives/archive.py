"""Any number of WARC files, WACZ files and mirror folders, answering as one web."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from sitewalk.errors import InputError
from sitewalk.web.archives.build_folder import BuildFolder
from sitewalk.web.archives.mirror import Mirror
from sitewalk.web.archives.records import NO_ANSWER, BodyLimit
from sitewalk.web.archives.streams import Unpacker, opener_of
from sitewalk.web.archives.wacz import (
    ARCHIVE_NAME,
    READABLE_NAME,
    ZIP_MAGIC,
    warcs_in_wacz,
    warn_of_unread,
)
from sitewalk.web.archives.warc import Record, WarcFile
from sitewalk.web.fetch import Fetch, Outcome, Response
from sitewalk.web.limits import MAX_BODY_BYTES, UnreadableError
from sitewalk.web.responses import body_limit, is_for_robots, read_response
from sitewalk.web.urls import try_normalize, without_session

logger = logging.getLogger(__name__)


class Archive:
    """Only the index is in memory. Of several captures of a URL, the latest good one answers."""

    def __init__(
        self,
        paths: Iterable[str | os.PathLike[str]],
        *,
        documents: bool = False,
        base: str | None = None,
    ) -> None:
        """With a `base`, the first path is a build folder that is served there."""
        self.reads_documents = documents
        self._cleanup = ExitStack()
        self._records: dict[str, Record] = {}
        self._in_a_session: dict[str, Record] = {}
        self._originals: dict[str, Record] = {}
        self._mirrors: list[Mirror] = []
        self._build: BuildFolder | None = None
        try:
            for path in (Path(path).expanduser() for path in paths):
                if base and not self._build:
                    self._build = BuildFolder(path, base)
                else:
                    self._add(path)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def urls(self) -> list[str]:
        """Every URL that has a record, sorted."""
        return sorted({*self._records, *(url for m in self._mirrors for url in m.urls())})

    def saved_pages(self) -> list[str]:
        """The pages that a crawl of ours had, some of which may have lost their last link."""
        saved = (url for url, r in self._records.items() if r.capture.mark.startswith("page"))
        saved = (url for url in saved if not is_for_robots(url))
        return [*saved, *(self._build.pages() if self._build else ())]

    def fetch(self, url: str) -> tuple[Fetch, bytes]:
        """What the archive says of `url`, and the body if it is a page."""
        found = self.response(url)
        return (found, b"") if isinstance(found, Fetch) else read_response(found)

    def response(self, url: str) -> Response | Fetch:
        """The archived response, or a Fetch that says why there is none."""
        try:
            response, detail = self._find(url, self._limit_of), "it is not archived"
        except UnreadableError as error:
            response, detail = None, str(error)
        if response is None:
            return Fetch(url=url, outcome=Outcome.NOT_ARCHIVED, detail=detail)
        return replace(response, wants_documents=self.reads_documents)

    def whole_response(self, url: str) -> Response | None:
        """With its body whatever its type, if the archive has all of it."""
        plain = try_normalize(url)
        if plain is None or ((record := self._records.get(plain)) and record.capture.is_cut):
            return None
        try:
            response = self._find(plain, lambda *_: MAX_BODY_BYTES)
        except UnreadableError:
            return None
        return response and replace(response, url=url)

    def _limit_of(self, url: str, content_type: str) -> int:
        return body_limit(url, content_type, documents=self.reads_documents)

    def _find(self, url: str, limit_of: BodyLimit) -> Response | None:
        record = self._records.get(url) or self._in_a_session.get(url)
        if record is None and "#" in url:  # A route that a browser has yet to draw.
            shell = self._find(url.partition("#")[0], limit_of)
            return shell and replace(shell, url=url)
        if record is None:
            folders = filter(None, [self._build, *self._mirrors])
            return next(filter(None, (each.response(url, limit_of) for each in folders)), None)
        capture = record.capture
        if not capture.is_revisit or 300 <= capture.status != 304:
            return replace(record.response(limit_of), url=url)
        by_url = try_normalize(capture.refers_to) or url
        original = self._originals.get(capture.digest) or self._originals.get(by_url)
        if original is None:
            raise UnreadableError("its record repeats an earlier one that these archives lack")
        return replace(original.response(limit_of), url=url, date=f"{capture.date[:19]}Z")

    def _add(self, path: Path) -> None:
        try:
            if path.is_dir():
                self._add_folder(path)
                return
            records = [record for file in self._warc_files(path) for record in file.records()]
        except OSError as error:
            raise InputError(
                f"Cannot read {path}: {error.strerror or error}.\nCheck the path given to --from."
            ) from error
        if not records:
            logger.warning("%s holds no web pages.", path)
        for record in records:
            capture, url = record.capture, record.capture.url
            known = self._records.get(url)
            if known is None or _preference(record) > _preference(known):
                self._records[url] = record
            if (plain := without_session(url)) != url and 200 <= capture.status < 300:
                self._in_a_session[plain] = record
            if not capture.is_revisit and 200 <= capture.status < 300:
                self._originals[capture.digest or url] = self._originals[url] = record

    def _add_folder(self, folder: Path) -> None:
        mirror = Mirror(folder)
        # In a mirror's host folders, an archive is one of the site's own files.
        found = sorted(folder.iterdir() if mirror else folder.rglob("*"))
        archives = [path for path in found if ARCHIVE_NAME.search(path.name) and not path.is_dir()]
        for path in archives:
            if path.name.startswith("._"):  # What macOS writes beside each file.
                continue
            if _is_readable(path):
                self._add(path)
            else:
                warn_of_unread(path)
        if mirror:
            self._mirrors.append(mirror)
        elif not any(map(_is_readable, archives)):
            raise InputError(
                f"Cannot read {folder}: it holds no WARC or WACZ file, and no folder named after "
                "a host.\nA mirror keeps each host's pages in a folder such as example.org/"
            )

    def _warc_files(self, path: Path) -> Iterator[WarcFile]:
        opener, unpacker = opener_of(path), Unpacker(path, self._cleanup)
        with opener() as stream:
            is_zip = stream.read(4) == ZIP_MAGIC
        if not is_zip:
            yield WarcFile(str(path), opener, unpacker)
            return
        files = list(warcs_in_wacz(str(path), opener, unpacker))
        if not files:
            raise InputError(f"Cannot read {path}: this ZIP file holds no WARC, so is no WACZ.")
        yield from files


def _is_readable(path: Path) -> bool:
    return bool(READABLE_NAME.search(path.name)) or path.name.lower().endswith(".wacz")


def _preference(record: Record) -> tuple[bool, bool, str, int]:
    capture = record.capture
    if capture.mark:  # The crawl that wrote it has judged it, so a later 404 counts too.
        return capture.mark != NO_ANSWER, capture.mark != NO_ANSWER, capture.date, record.offset
    is_loop = bool(capture.location) and try_normalize(capture.location, capture.url) == capture.url
    is_content = 200 <= capture.status < 300 or (capture.is_revisit and capture.status in (0, 304))
    is_answer = is_content or (
        300 <= capture.status < 400 and capture.status != 304 and not is_loop
    )
    return is_answer, is_content, capture.date, not capture.is_revisit

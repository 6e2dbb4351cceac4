"""Saves a live crawl as a standard WARC 1.1 file."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.client import responses
from pathlib import Path

from fastwarc.warc import WarcRecord, WarcRecordType
from filelock import FileLock, Timeout
from msgspec.structs import replace

from sitewalk import __version__
from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import AnyPath
from sitewalk.web.archives.packing import working_warc
from sitewalk.web.archives.records import MARK, NO_ANSWER, ROUTE
from sitewalk.web.archives.streams import Unpacker, opener_of
from sitewalk.web.archives.warc import WarcFile
from sitewalk.web.compression import GZIP_MAGIC
from sitewalk.web.fetch import Fetch, Response

# The client has removed the chunking, and a cookie is a credential.
_LEFT_OUT = ("transfer-encoding", "content-length", "set-cookie")


def mark_of(fetch: Fetch) -> str:
    """The same for two answers only if they say the same."""
    return (
        f"{fetch.outcome} {fetch.page.digest[:16] if fetch.page else fetch.target or fetch.status}"
    )


@contextmanager
def sole_writer(path: AnyPath | None) -> Iterator[None]:
    """Keeps a second crawl from the file, which would lose the records of one of them."""
    if path is None:
        yield
        return
    lock = Path(path).resolve().with_name(f".{Path(path).name}.lock")
    if not os.access(lock.parent, os.W_OK):  # The writer says why, unless it is a device.
        yield
        return
    try:
        held = FileLock(lock, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise SitewalkError(
            f"Another crawl is writing {path}.\nWait for it to finish, or name another file."
        ) from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()


def answers_written_to(path: Path) -> dict[str, str]:
    """The mark of each URL that an earlier run saved there.

    Raises InputError for a file that must not be added to.
    """
    path = working_warc(path)
    if not path.is_file() or not path.stat().st_size:
        return {}
    with path.open("rb") as file, ExitStack() as cleanup, suppress(InputError):
        if file.read(5).startswith(GZIP_MAGIC if _is_gzip(path) else b"WARC/"):
            records = WarcFile(str(path), opener_of(path), Unpacker(path, cleanup)).records()
            return {r.capture.url: r.capture.mark for r in records if r.capture.mark != NO_ANSWER}
    raise InputError(f"Cannot add to {path}: it is not a WARC file.\nName another file.")


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


class WarcWriter:
    """Appends, so a resumed crawl adds to its file. A record is written whole or not at all."""

    def __init__(self, path: Path) -> None:
        self.path = working_warc(path)
        try:
            self._file = self.path.open("ab", buffering=0)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        about = f"software: sitewalk/{__version__}\r\nformat: WARC File Format 1.1\r\n"
        fields = {"Content-Type": "application/warc-fields"}
        self._write(WarcRecordType.warcinfo, fields, about.encode())

    def write(self, response: Response, *, is_cut: bool = False, mark: str = "") -> None:
        headers = {name: v for name, v in response.headers.items() if name not in _LEFT_OUT}
        headers["content-length"] = str(len(response.body))
        lines = [f"HTTP/1.1 {response.status} {responses.get(response.status, '')}"]
        lines += [f"{name}: {' '.join(value.split())}" for name, value in headers.items()]
        fields = {"WARC-Target-URI": response.url} | ({MARK: mark} if mark else {})
        if is_cut:
            fields["WARC-Truncated"] = "length"
        head = "\r\n".join([*lines, "", ""]).encode()
        self._write(WarcRecordType.response, fields, head + response.body)

    def write_rendering(self, response: Response, mark: str) -> None:
        """The page after its scripts ran. As the later capture, it is the one that --from reads."""
        url = ROUTE + response.url if "#" in response.url else response.url
        if response.status != 200 or response.headers.keys() != {"content-type"}:
            self.write(replace(response, url=url), mark=mark)  # A resource has no headers.
            return
        fields = {"WARC-Target-URI": url, "Content-Type": response.headers["content-type"]}
        self._write(WarcRecordType.resource, fields | {MARK: mark}, response.body)

    def close(self) -> None:
        self._file.close()

    def _write(self, kind: WarcRecordType, fields: dict[str, str], block: bytes) -> None:
        record, written = WarcRecord(), io.BytesIO()
        record.init_headers(record_type=kind)
        for name, value in fields.items():
            record.headers[name] = value
        record.set_bytes_payload(block)
        if kind == WarcRecordType.response:
            record.is_http = True
            record.parse_http(auto_decode="none")  # For the digest of its payload.
        record.write(written, checksum_data=True)
        data = written.getvalue()
        self._append(gzip.compress(data, 4) if _is_gzip(self.path) else data)

    def _append(self, data: bytes) -> None:
        done = 0
        try:
            while done < len(data):
                done += self._file.write(data[done:])
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._file.seek(0, io.SEEK_END) - done)
            raise SitewalkError(
                f"Cannot write {self.path}: {error.strerror}. Its earlier records are whole.\n"
                "Check the free space on its disk, and run the same command again to go on."
            ) from error

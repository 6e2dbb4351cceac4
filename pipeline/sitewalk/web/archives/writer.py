"""Saves a live crawl as a standard WARC 1.1 file."""

import base64
import gzip
import uuid
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from hashlib import sha1
from http.client import responses
from pathlib import Path

from sitewalk import __version__
from sitewalk.errors import InputError
from sitewalk.web.archives.streams import opener_of
from sitewalk.web.archives.warc import WarcFile
from sitewalk.web.compression import GZIP_MAGIC
from sitewalk.web.fetch import Response

# The client has removed the chunking, and a cookie is a credential.
_LEFT_OUT = ("transfer-encoding", "content-length", "set-cookie")


def urls_written_to(path: Path) -> set[str]:
    """What an earlier run saved there. Raises InputError for a file that must not be added to."""
    if not path.is_file() or not path.stat().st_size:
        return set()
    with path.open("rb") as file, ExitStack() as cleanup, suppress(InputError):
        if file.read(5).startswith(GZIP_MAGIC if _is_gzip(path) else b"WARC/"):
            records = WarcFile(str(path), opener_of(path), cleanup).records()
            return {record.capture.url for record in records}
    raise InputError(f"Cannot add to {path}: it is not a WARC file.\nName another file.")


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


class WarcWriter:
    """Appends, so a resumed crawl adds to its file. Each record is on disk once written."""

    def __init__(self, path: Path) -> None:
        self._is_gzip = _is_gzip(path)
        try:
            self._file = path.open("ab")
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error
        fields = f"software: sitewalk/{__version__}\r\nformat: WARC File Format 1.1\r\n"
        self._write("warcinfo", {"Content-Type": "application/warc-fields"}, fields.encode())

    def write(self, response: Response, *, is_cut: bool = False) -> None:
        headers = {name: v for name, v in response.headers.items() if name not in _LEFT_OUT}
        headers["content-length"] = str(len(response.body))
        status_line = f"HTTP/1.1 {response.status} {responses.get(response.status, '')}"
        fields = {
            "WARC-Target-URI": response.url,
            "WARC-Payload-Digest": _digest(response.body),
            "Content-Type": "application/http; msgtype=response",
        }
        if is_cut:
            fields["WARC-Truncated"] = "length"
        self._write("response", fields, _head(status_line, headers) + response.body)

    def write_rendering(self, response: Response) -> None:
        """The page after its scripts ran. As the later capture, it is the one that --from reads."""
        fields = {"WARC-Target-URI": response.url, "Content-Type": response.headers["content-type"]}
        self._write("resource", fields, response.body)

    def close(self) -> None:
        self._file.close()

    def _write(self, kind: str, fields: dict[str, str], block: bytes) -> None:
        fields = {
            "WARC-Type": kind,
            "WARC-Record-ID": f"<{uuid.uuid4().urn}>",
            "WARC-Date": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
            **fields,
            "WARC-Block-Digest": _digest(block),
            "Content-Length": str(len(block)),
        }
        record = _head("WARC/1.1", fields) + block + b"\r\n\r\n"
        self._file.write(gzip.compress(record, 4) if self._is_gzip else record)
        self._file.flush()


def _head(first_line: str, fields: dict[str, str]) -> bytes:
    lines = [f"{name}: {' '.join(value.split())}" for name, value in fields.items()]
    return "\r\n".join([first_line, *lines, "", ""]).encode()


def _digest(data: bytes) -> str:
    return "sha1:" + base64.b32encode(sha1(data, usedforsecurity=False).digest()).decode()

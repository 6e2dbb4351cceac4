"""The WARC files inside a WACZ, which is a ZIP and may hold further WACZ files."""

import io
import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sitewalk.errors import InputError
from sitewalk.web.archives.warc import Opener, WarcFile
from sitewalk.web.limits import MAX_ZIP_MEMBERS, MB

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

ZIP_MAGIC = b"PK\x03\x04"
_MAX_DEPTH = 2
_MAX_EXPANSION = 200


def warcs_in_wacz(
    name: str, opener: Opener, cleanup: ExitStack, depth: int = 0
) -> Iterator[WarcFile]:
    try:
        with opener() as stream, zipfile.ZipFile(stream) as package:
            members = package.infolist()
            if len(members) > MAX_ZIP_MEMBERS:
                raise InputError(f"Cannot read {name}: it holds over {MAX_ZIP_MEMBERS:,} files.")
            for member in members:
                inner = f"{name}:{member.filename}"
                if member.filename.startswith("__MACOSX/"):
                    continue
                if inner.lower().endswith((".warc", ".warc.gz")):
                    yield WarcFile(inner, _opener(package, member, opener, cleanup), cleanup)
                elif inner.lower().endswith(".wacz") and depth < _MAX_DEPTH:
                    nested = _opener(package, member, opener, cleanup)
                    yield from warcs_in_wacz(inner, nested, cleanup, depth + 1)
    except (zipfile.BadZipFile, zlib.error, struct.error, RuntimeError, EOFError) as error:
        raise InputError(
            f"Cannot read {name}: it is a damaged ZIP file ({error}).\nDownload it again."
        ) from error


def _opener(
    package: zipfile.ZipFile, member: zipfile.ZipInfo, outer: Opener, cleanup: ExitStack
) -> Opener:
    if member.compress_type == zipfile.ZIP_STORED:
        with outer() as stream:
            stream.seek(member.header_offset + 26)
            start = member.header_offset + 30 + sum(struct.unpack("<HH", stream.read(4)))
        return lambda: io.BufferedReader(_Slice(outer(), start, member.file_size))
    if member.file_size > max(_MAX_EXPANSION * member.compress_size, 64 * MB):
        raise InputError(
            f"Cannot read {member.filename}: it unpacks to over {_MAX_EXPANSION} times its size."
        )
    path = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "member")
    with package.open(member) as packed, path.open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return lambda: path.open("rb")


class _Slice(io.RawIOBase):
    """A stored member, read in place: ZipFile would read from its start at every seek."""

    def __init__(self, stream: BinaryIO, start: int, size: int) -> None:
        self._stream, self._start, self._size, self._position = stream, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        self._stream.seek(self._start + self._position)
        data = self._stream.read(max(0, min(len(view), self._size - self._position)))
        view[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()

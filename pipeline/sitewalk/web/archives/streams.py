"""Parts of files, read in place or unpacked, as files of their own."""

import io
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sitewalk.errors import InputError
from sitewalk.web.limits import MAX_EXPANSION, MB

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Opener = Callable[[], BinaryIO]


def opener_of(path: Path) -> Opener:
    return lambda: path.open("rb")


class Unpacker:
    """Unpacks parts of one archive to temporary files, within one limit for them all."""

    def __init__(self, archive: Path, cleanup: ExitStack) -> None:
        self._archive, self._cleanup = archive, cleanup
        self._room = max(MAX_EXPANSION * archive.stat().st_size, 64 * MB)

    def unpack(self, blocks: Iterable[bytes]) -> Opener:
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sitewalk-"))
        path = Path(folder, "unpacked")
        with path.open("wb") as file:
            for block in blocks:
                self._room -= file.write(block)
                if self._room < 0:
                    raise InputError(
                        f"Cannot read {self._archive}: it unpacks to over {MAX_EXPANSION} times "
                        "its size.\nIf you trust it, unpack it yourself and give --from the WARC."
                    )
        return opener_of(path)


def part_of(opener: Opener, start: int, size: int | None = None) -> Opener:
    """`size` bytes from `start`, or all the rest, read in place."""
    return lambda: io.BufferedReader(_Part(opener(), start, size))


class _Part(io.RawIOBase):
    def __init__(self, stream: BinaryIO, start: int, size: int | None) -> None:
        self._stream, self._start, self._position = stream, start, 0
        self._size = stream.seek(0, io.SEEK_END) - start if size is None else size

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

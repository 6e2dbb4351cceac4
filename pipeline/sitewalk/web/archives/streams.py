"""Parts of files as files of their own."""

import io
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

Opener = Callable[[], BinaryIO]


def opener_of(path: Path) -> Opener:
    return lambda: path.open("rb")


def temporary_file(cleanup: ExitStack) -> Path:
    return Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sitewalk-")), "unpacked")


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

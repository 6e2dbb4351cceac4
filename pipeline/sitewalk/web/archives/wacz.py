"""The WARC files inside a WACZ, which is a ZIP and may hold further WACZ files."""

import shutil
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack

from sitewalk.errors import InputError
from sitewalk.web.archives.streams import Opener, opener_of, part_of, temporary_file
from sitewalk.web.archives.warc import WarcFile, refuse_expansion
from sitewalk.web.limits import MAX_ZIP_MEMBERS

ZIP_MAGIC = b"PK\x03\x04"
_MAX_DEPTH = 2
# zipfile passes on whatever its decoders and `seek` raise.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OverflowError,
    RuntimeError,
    ValueError,
)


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
    except InputError:
        raise
    except _DAMAGE as error:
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
        return part_of(outer, start, member.file_size)
    refuse_expansion(member.filename, member.compress_size, member.file_size)
    path = temporary_file(cleanup)
    with package.open(member) as packed, path.open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return opener_of(path)

"""The WARC files inside a WACZ, which is a ZIP and may hold further WACZ files."""

import logging
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

from sitewalk.errors import InputError
from sitewalk.web.archives.streams import Opener, Unpacker, part_of
from sitewalk.web.archives.warc import WarcFile
from sitewalk.web.limits import MAX_ZIP_MEMBERS, MB

logger = logging.getLogger(__name__)

ARCHIVE_NAME = re.compile(r"\.(?:w?arc|wacz)(?:\.(?:gz|zst|bz2|xz|lz4|open|tmp))*$", re.I)
READABLE_NAME = re.compile(r"\.w?arc(?:\.gz|\.zst)?(?:\.open)?$", re.I)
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
    name: str, opener: Opener, unpacker: Unpacker, depth: int = 0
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
                if READABLE_NAME.search(inner):
                    yield WarcFile(inner, _opener(package, member, opener, unpacker), unpacker)
                elif inner.lower().endswith(".wacz") and depth < _MAX_DEPTH:
                    nested = _opener(package, member, opener, unpacker)
                    yield from warcs_in_wacz(inner, nested, unpacker, depth + 1)
                elif ARCHIVE_NAME.search(inner):
                    warn_of_unread(inner)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"Cannot read {name}: it is a damaged ZIP file ({error}).\nDownload it again."
        ) from error


def warn_of_unread(name: object) -> None:
    logger.warning("%s was not read. Convert it to a .warc or .warc.gz file for --from.", name)


def _opener(
    package: zipfile.ZipFile, member: zipfile.ZipInfo, outer: Opener, unpacker: Unpacker
) -> Opener:
    if member.compress_type == zipfile.ZIP_STORED:
        with outer() as stream:
            stream.seek(member.header_offset + 26)
            start = member.header_offset + 30 + sum(struct.unpack("<HH", stream.read(4)))
        return part_of(outer, start, member.file_size)
    with package.open(member) as packed:
        return unpacker.unpack(iter(lambda: packed.read(MB), b""))

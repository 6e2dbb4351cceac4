"""A crawl's WACZ: a WARC beside it while the crawl runs, packed with an index when it ends.

The `wacz` package would bring 25 others, one of them under the AGPL, so only the tests use it.
"""

import hashlib
import json
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes, urlsplit

from sitewalk import __version__
from sitewalk.errors import InputError, SitewalkError
from sitewalk.web.archives.streams import Unpacker, opener_of
from sitewalk.web.archives.warc import Record, WarcFile

_WARC = "archive/sitewalk.warc.gz"
_UNESCAPED = "!\"$&'()*+,/:;<=>?@[\\]^`{|}"


def is_wacz(path: Path) -> bool:
    return path.suffix.lower() == ".wacz"


def working_warc(path: Path) -> Path:
    """The file to which records are added. For a WACZ, it starts with those of an earlier run."""
    if not is_wacz(path):
        return path
    working = path.with_name(f"{path.name}.part.gz")
    if path.is_file() and path.stat().st_size and not working.exists():
        try:
            with zipfile.ZipFile(path) as package, package.open(_WARC) as packed:  # noqa: SIM117
                with _replacing(working) as draft, draft.open("wb") as file:
                    shutil.copyfileobj(packed, file)
        except (zipfile.BadZipFile, KeyError) as error:
            raise InputError(
                f"Cannot add to {path}: it is not a WACZ that sitewalk wrote.\nName another file."
            ) from error
    return working


def pack_wacz(path: Path, home: str, titles: Mapping[str, str]) -> None:
    """`titles` are by URL, for the list of pages."""
    working = working_warc(path)
    with ExitStack() as cleanup:
        warc = WarcFile(str(working), opener_of(working), Unpacker(working, cleanup))
        records = warc.records()
        dates = {record.capture.url: record.capture.date for record in records}
        pages = [
            {"id": _hash(url.encode())[-32:], "url": url, "ts": dates[url], "title": titles[url]}
            for url in sorted(titles.keys() & dates.keys(), key=lambda url: (url != home, url))
        ]
        header = {"format": "json-pages-1.0", "id": "pages", "title": "Content pages"}
        page_lines = [f"{json.dumps(line)}\n".encode() for line in [header, *pages]]
        index: list[bytes] = []
        with _replacing(path) as draft, zipfile.ZipFile(draft, "w") as package:
            resources = [
                _add(package, _WARC, _members(warc, records, index)),
                _add(package, "indexes/index.cdx", sorted(index)),  # pywb misses a .cdxj name.
                _add(package, "pages/pages.jsonl", page_lines),
            ]
            manifest = {
                "profile": "data-package",
                "wacz_version": "1.1.1",
                "title": titles.get(home) or home,
                "mainPageUrl": home,
                "created": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
                "software": f"sitewalk {__version__}",
                "resources": resources,
            }
            described = _add(package, "datapackage.json", [json.dumps(manifest, indent=2).encode()])
            digest = {key: described[key] for key in ("path", "hash")}
            _add(package, "datapackage-digest.json", [json.dumps(digest).encode()])
    working.unlink()


def search_key(url: str) -> str:
    """The URL in the canonical SURT form by which replay programs look it up in an index."""
    parts = urlsplit(url)
    host = re.sub(r"^www\d*\.", "", parts.hostname or "")
    port = f":{parts.port}" if parts.port else ""
    path = re.sub("/+", "/", _canonical(parts.path)).rstrip("/") or "/"
    pairs = sorted(pair.split("=", 1) for pair in _canonical(parts.query).split("&"))
    query = "&".join(map("=".join, pairs))
    return f"{','.join(reversed(host.split('.')))}{port}){path}{'?' if query else ''}{query}"


def _canonical(text: str) -> str:
    plain = text.encode()
    while plain != (plainer := unquote_to_bytes(plain)):
        plain = plainer
    return quote(plain, _UNESCAPED).lower()


def _members(warc: WarcFile, records: list[Record], index: list[bytes]) -> Iterator[bytes]:
    """The whole records, whatever a kill left between them. Fills `index` as it goes."""
    yield (warcinfo := warc.gzip_member_at(0))
    offset = len(warcinfo)
    for record in records:
        member, capture = warc.gzip_member_at(record.offset), record.capture
        if capture.is_replayable:
            fields = {
                "url": capture.written_url,
                "mime": capture.media_type or "unk",
                "status": str(capture.status),
                "digest": capture.digest,
                "length": str(len(member)),
                "offset": str(offset),
                "filename": Path(_WARC).name,
            }
            timestamp = re.sub(r"\D", "", capture.date)[:14]
            index.append(f"{search_key(fields['url'])} {timestamp} {json.dumps(fields)}\n".encode())
        offset += len(member)
        yield member


def _add(package: zipfile.ZipFile, name: str, blocks: Iterable[bytes]) -> dict[str, object]:
    entry = zipfile.ZipInfo(name, datetime.now().timetuple()[:6])
    entry.compress_type = zipfile.ZIP_STORED if name == _WARC else zipfile.ZIP_DEFLATED
    entry.external_attr = 0o644 << 16
    digest, size = hashlib.sha256(), 0
    with package.open(entry, "w", force_zip64=name == _WARC) as file:
        for block in blocks:
            digest.update(block)
            size += file.write(block)
    hashed = f"sha256:{digest.hexdigest()}"
    return {"name": Path(name).name, "path": name, "hash": hashed, "bytes": size}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    draft = path.with_name(f"{path.name}.draft")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise SitewalkError(
            f"Cannot write {path}: {error.strerror}. Nothing that was fetched is lost.\n"
            "Check the free space on its disk, and run the same command again."
        ) from error
    finally:
        draft.unlink(missing_ok=True)

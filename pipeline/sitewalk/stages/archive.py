"""The last step of `--warc FILE.wacz`, which must wait until the kinds of page are known."""

from pathlib import Path

from sitewalk.store.protocol import Store
from sitewalk.web.archives.packing import is_wacz, pack_wacz


def finish_archive(store: Store, home: str, path: Path) -> None:
    if is_wacz(path):
        pages = [d for d in store.decisions(home) if d.in_site and d.kind in ("content", None)]
        pack_wacz(path, home, {page.url: page.title for page in pages})

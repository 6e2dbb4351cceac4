"""Files that are either whole or untouched."""

import os
import secrets
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sitewalk.errors import InputError, SitewalkError
from sitewalk.options import AnyPath


def output_path(out: AnyPath, flag: str = "--out", inputs: Iterable[AnyPath | None] = ()) -> Path:
    """Fail before the long work, and never write over something that the job reads."""
    path = Path(out).expanduser()
    if path.is_dir() or os.fspath(out).endswith(("/", os.sep)):
        raise InputError(f"{path} is a folder.\nGive {flag} the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.\nMake it first.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.\nGive {flag} another path.")
    for source in (Path(given).expanduser() for given in inputs if given):
        if path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"Will not write over {path}, an input.\nGive {flag} another path.")
    return path


@contextmanager
def exiting_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python at once, which leaves drafts and worker processes behind."""
    is_ours = threading.current_thread() is threading.main_thread()
    is_ours = is_ours and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    if is_ours:
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        if is_ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


@exiting_on_sigterm()
def write_files(texts: Mapping[Path, Iterable[str]]) -> None:
    """Stream each text to a draft beside its file. No file is replaced until all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            if path.exists() and not path.is_file():  # A pipe or device must not be replaced.
                _write(path, text)
                continue
            target = path.resolve()
            drafts[target] = draft = target.with_name(f".sitewalk-{secrets.token_hex(6)}.part")
            _write(draft, text)
            if target.exists():
                shutil.copymode(target, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SitewalkError(
            f"Cannot write {path}: {error.strerror or error}.\nChoose another place with --out."
        ) from error
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _write(path: Path, text: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(text)

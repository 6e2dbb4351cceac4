"""Label files: the columns `url`, `label` and, if wanted, `split`."""

import logging
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from sitewalk.batch.tables import Row, TableFile, open_table, tidy
from sitewalk.errors import InputError
from sitewalk.options import AnyPath
from sitewalk.store.protocol import Store
from sitewalk.web.urls import as_shown, place, spellings, without_index

logger = logging.getLogger(__name__)

Split = Literal["train", "test"]

_LABEL_NAMES = ("label", "labels", "topic", "category", "class")
_SPLITS: dict[str, Split] = {"train": "train", "training": "train", "": "train"}
_SPLITS |= {"test": "test", "testing": "test"}


@dataclass(frozen=True)
class LabelledUrl:
    url: str
    label: str
    split: Split
    line: int


def read_labels(path: AnyPath) -> list[LabelledUrl]:
    """Each site once. With no `split` column, every row is a training row."""
    with open_table(path) as table:
        columns = table.column(_LABEL_NAMES), table.column(["split"])
        if columns[0] is None:
            raise InputError(
                f"{path} has no column named {'label' if table.has_header else 'url or label'}.\n"
                "Start it with the header url,label and give each site a row."
            )
        rows = [_read_row(table, row, columns[0], columns[1]) for row in table.rows()]
    if lacking := [str(row.line) for row in rows if not (row.url and row.label)]:
        lines = ", ".join(lacking[:10]) + ", ..." * (len(lacking) > 10)
        logger.warning("%s: left out for lack of a URL or a label: line %s.", path, lines)
    rows = _one_spelling([row for row in rows if row.url and row.label])
    if not rows:
        raise InputError(f"{path} has no labelled row.\nGive each site a row with url and label.")
    return _without_repeats(rows, path)


def stored_labels(store: Store) -> list[LabelledUrl]:
    if labels := store.labels():
        return [LabelledUrl(home, label, "train", line=0) for home, label in labels.items()]
    raise InputError(
        "No stored site has a label.\n"
        "Give some with `sitewalk label SITE TOPIC`, or name a label file."
    )


def as_label(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", tidy(typed)).split())


def _read_row(
    table: TableFile, row: Row, label_column: int, split_column: int | None
) -> LabelledUrl:
    where = f"{table.name}, line {row.line}"
    if len(row.cells) > len(table.header):
        raise InputError(
            f"{where}: it has {len(row.cells)} cells, but the header has {len(table.header)}.\n"
            "Put quotes around a value that holds the separator."
        )
    split = "" if split_column is None else tidy(row.cells[split_column]).lower()
    if split not in _SPLITS:
        raise InputError(f"{where}: the split is {split[:40]!r}.\nWrite train or test.")
    label = as_label(row.cells[label_column])
    return LabelledUrl(tidy(row.cells[table.url_column]), label, _SPLITS[split], row.line)


def _one_spelling(rows: list[LabelledUrl]) -> list[LabelledUrl]:
    """`News` and `news` are one class, under the commoner spelling."""
    usual: dict[str, str] = {}
    for label, _ in Counter(row.label for row in rows).most_common():
        usual.setdefault(label.casefold(), label)
    return [replace(row, label=usual[row.label.casefold()]) for row in rows]


def _without_repeats(rows: list[LabelledUrl], path: AnyPath) -> list[LabelledUrl]:
    first: dict[str, LabelledUrl] = {}
    for row in rows:
        earlier = first.setdefault(_identity(row.url), row)
        for name in ("label", "split"):
            if getattr(earlier, name) != getattr(row, name):
                raise InputError(
                    f"{path}, lines {earlier.line} and {row.line}: {as_shown(row.url)} has "
                    f"the {name} {getattr(earlier, name)!r} and also {getattr(row, name)!r}.\n"
                    "Keep one of the two rows."
                )
    return list(first.values())


def _identity(url: str) -> str:
    try:
        return without_index(place(spellings(url)[0]))
    except InputError:
        return url

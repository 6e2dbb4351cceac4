"""Loads the named queries in cypher/."""

from functools import cache
from pathlib import Path
from typing import Literal

Dialect = Literal["embedded", "neo4j"]

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the folder inside the package; a clone has it at the top of the repository.
FOLDER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parents[1] / "cypher"


@cache
def load(name: str, dialect: Dialect) -> str:
    """`cypher/DIALECT/NAME.cypher`, else `cypher/NAME.cypher`, which both back ends can run."""
    own = FOLDER / dialect / f"{name}.cypher"
    path = own if own.exists() else FOLDER / f"{name}.cypher"
    return path.read_text(encoding="utf-8")

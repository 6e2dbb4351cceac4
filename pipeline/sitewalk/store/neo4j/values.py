"""What a user's query returns, as plain JSON values."""

import math
from typing import Any

from neo4j.graph import Entity, Path


def plain(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path the list of its nodes."""
    if isinstance(value, Path):
        return plain(list(value.nodes))
    if isinstance(value, Entity):
        return plain(dict(sorted(value.items())))
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    if isinstance(value, bytes):
        return f"<{len(value)} bytes>"
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, str | int | float | None) else str(value)

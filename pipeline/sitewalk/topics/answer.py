"""The answer to "what is this site about?". Stores keep it by field name: never rename one."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "unsure", "dead", "blocked", "parked", "empty", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Topic:
    url: str
    status: Status
    label: str | None = None
    confidence: float | None = None

"""The embedded back end: a SQLite record of everything, and a Ladybug graph built from it."""

from sitewalk.store.embedded.store import EmbeddedStore

__all__ = ["EmbeddedStore"]

"""The commands that results suggest, which must work as they are printed."""

import shlex

from sitewalk.options import db_flags
from sitewalk.store.model import StoredSite
from sitewalk.store.protocol import Store


def flags_for(store: Store, site: StoredSite) -> list[str]:
    return ["--site", site.home, *db_flags(store.name)]


def command_for(store: Store, site: StoredSite, *words: str) -> str:
    return shlex.join(["sitewalk", *words, *flags_for(store, site)])

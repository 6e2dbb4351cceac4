"""The user's last word on a topic."""

import unicodedata

from sitewalk.batch.labels import as_label
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.results import Site
from sitewalk.stages.conclude import rank_and_name
from sitewalk.store.lookup import find_site
from sitewalk.topics.readymade import ready_made_topics

_LONGEST_LABEL = 200


def label(site: str, topic: str | None = None, *, remove: bool = False, db: Db = None) -> Site:
    """Give a stored site your own topic, which no later command overwrites. `remove` takes it off.

    It may be any name. One that is in use, in whatever case, keeps its spelling.
    """
    name = as_label(topic or "")
    if bool(name) == remove:
        raise InputError("Give either a topic or --remove, as in: sitewalk label SITE Sports")
    if len(name) > _LONGEST_LABEL or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise InputError(f"A topic is a name of up to {_LONGEST_LABEL} printable characters.")
    with open_store(db, "write") as store:
        stored, labels = find_site(store, site), store.labels()
        if labels.pop(stored.home, None) is None and remove:
            raise InputError(f"{stored.home} has no label.\n`sitewalk sites` shows each one.")
        in_use = {each.casefold(): each for each in (*labels.values(), *ready_made_topics())}
        store.save_label(stored.home, in_use.get(name.casefold(), name) or None)
        return rank_and_name(store, stored)

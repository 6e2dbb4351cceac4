from sitewalk.graph.model import StoredSite
from sitewalk.graph.store import Store
from sitewalk.topics.answer import Topic


def name_topic(store: Store, site: StoredSite) -> Topic | None:
    return None

"""Sites and pages in Neo4j as py2neo objects, for reading in a notebook (the py2neo extra).

from sitewalk.ogm import Site, connect

site = connect("neo4j://localhost:7687").get(Site, "https://example.org/lab/")
[page.title for page in site.pages]
"""

import re
from typing import Any

from sitewalk.db import login_for
from sitewalk.errors import missing_extra
from sitewalk.store.neo4j import Neo4jStore

try:
    from py2neo.ogm import Model, Property, RelatedFrom, RelatedTo, Repository
except ImportError as error:
    raise missing_extra("py2neo", "sitewalk.ogm") from error

__all__ = ["Page", "Site", "connect"]


class _Ours(Model):  # type: ignore[misc]
    @classmethod
    def match(cls, repository: Repository, primary_value: str | None = None) -> Any:
        """Leaves out the Page and Site nodes that are not sitewalk's."""
        return super().match(repository, primary_value).where("_:Sitewalk")


class _Repository(Repository):  # type: ignore[misc]
    def match(self, model: type[Model], primary_value: str | None = None) -> Any:
        return model.match(self, primary_value)


class Page(_Ours):
    __primarykey__ = "url"

    url = Property()
    title = Property()
    outcome = Property()
    status = Property()
    language = Property()
    description = Property()
    published = Property()
    modified = Property()
    words = Property()
    fetched = Property()

    links = RelatedTo("Page", "LINKS_TO")
    linked_from = RelatedFrom("Page", "LINKS_TO")
    sites = RelatedFrom("Site", "CONTAINS")


class Site(_Ours):
    __primarykey__ = "home"

    home = Property()
    title = Property()
    page_count = Property("pages")
    walk = Property()
    stopped = Property()
    topic = Property()
    confidence = Property()

    pages = RelatedTo(Page, "CONTAINS")
    """`site.pages.get(page, "rank")` is a page's score, and "reason" says why it is in."""
    excluded = RelatedTo(Page, "EXCLUDES")
    refers_to = RelatedTo("Site", "REFERS_TO")


def connect(uri: str) -> Repository:
    """Log in as the commands do."""
    login = login_for(uri)
    Neo4jStore(login, "read").close()  # For its plain messages.
    # py2neo's routing predates Neo4j 5, so it talks to the one server named.
    direct = re.sub("^neo4j", "bolt", login.uri)
    return _Repository(direct, name=login.database, auth=login.auth)

"""Links into Neo4j Browser."""

from urllib.parse import quote, urlencode, urlsplit

from sitewalk.neo4j_server.processes import home_serving
from sitewalk.store.cypher import load
from sitewalk.store.neo4j.login import Login


def browser_of(login: Login) -> str:
    """Where the server's Browser is. One that we did not start is taken to use the usual port."""
    parts = urlsplit(login.uri)
    home = home_serving(login.local_port) if login.local_port else None
    host = parts.netloc.removesuffix(f":{parts.port}")
    if "+s" in parts.scheme:
        # A hosted server, such as Aura's, is named without a port and has Browser on the usual one.
        return f"https://{host}{':7473' if parts.port else ''}/browser/"
    return f"http://{host}:{home.ports.http if home else 7474}/browser/"


def link_to_site(login: Login, home: str) -> str:
    """Opens Browser with all but the password filled in, and a query that draws the site."""
    scheme, _, address = login.uri.partition("://")
    fields = {"dbms": f"{scheme}://{quote(login.username, safe='')}@{address}"}
    if login.database:
        fields["db"] = login.database
    # A link cannot set a parameter, so here alone a value goes into the text of a query.
    fields |= {"cmd": "edit", "arg": load("draw_site", "neo4j").replace("$site", literal(home))}
    return f"{browser_of(login)}?{urlencode(fields, quote_via=quote)}"


def literal(text: str) -> str:
    """`text` as a Cypher string."""
    # Neo4j reads \u0027 as a quotation mark even inside a string, unless the \ is escaped too.
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + escaped.replace("\n", "\\n").replace("\r", "\\r") + "'"

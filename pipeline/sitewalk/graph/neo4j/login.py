"""Which server and database a URI means, and who logs in."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from sitewalk.errors import InputError

_SCHEMES = [kind + tls for kind in ("neo4j", "bolt") for tls in ("", "+s", "+ssc")]
_LOOPBACK = ("127.0.0.1", "localhost")
_BOLT_PORT = 7687
_EXAMPLE = "a URI such as neo4j://localhost:7687"


@dataclass(frozen=True, kw_only=True)
class Login:
    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    """None is the user's home database."""

    @property
    def auth(self) -> tuple[str, str] | None:
        return (self.username, self.password) if self.password else None

    @property
    def local_port(self) -> int | None:
        """The port, if the server is on this machine."""
        parts = urlsplit(self.uri)
        return (parts.port or _BOLT_PORT) if parts.hostname in _LOOPBACK else None


def login_for(uri: str) -> Login:
    """By the environment. A server of `sitewalk neo4j start` needs no NEO4J_PASSWORD."""
    uri = _checked(uri.strip())
    return Login(
        uri=uri,
        username=os.environ.get("NEO4J_USERNAME") or Login.username,
        password=os.environ.get("NEO4J_PASSWORD") or _local_password(Login(uri=uri).local_port),
        database=os.environ.get("NEO4J_DATABASE") or None,
    )


def _checked(uri: str) -> str:
    # A mistyped URI may hold a password anywhere, so no message repeats it.
    scheme = uri.partition("://")[0].lower()
    if "@" in uri:
        raise InputError(
            "A Neo4j URI cannot hold a user or a password.\n"
            "Set NEO4J_USERNAME and NEO4J_PASSWORD instead."
        )
    if scheme not in _SCHEMES:
        what = f"{scheme}:// is not Neo4j's protocol" if "://" in uri else "That is not a URI"
        raise InputError(f"{what}.\nGive {_EXAMPLE}")
    try:
        parts = urlsplit(uri)
        is_whole = bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise InputError(f"The Neo4j URI has no valid host and port.\nGive {_EXAMPLE}")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise InputError(
            "A Neo4j URI ends at its port.\nName a database with NEO4J_DATABASE instead."
        )
    return f"{scheme}://{parts.netloc}"


def _local_password(port: int | None) -> str | None:
    from sitewalk.graph.server.processes import home_serving

    home = home_serving(port) if port else None
    return home.password() if home else None

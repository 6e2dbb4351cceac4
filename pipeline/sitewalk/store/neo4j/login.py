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


def login_from_environment(uri: str) -> Login:
    return Login(
        uri=_checked(uri.strip()),
        username=os.environ.get("NEO4J_USERNAME") or Login.username,
        password=os.environ.get("NEO4J_PASSWORD") or None,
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

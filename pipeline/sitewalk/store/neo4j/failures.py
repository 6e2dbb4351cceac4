"""The driver's errors in plain words."""

from neo4j.exceptions import AuthError, DriverError, Neo4jError

from sitewalk.errors import InputError, SitewalkError
from sitewalk.store.neo4j.login import Login


def cannot_connect(login: Login, error: Exception) -> SitewalkError:
    code = getattr(error, "code", None) or ""
    causes = " ".join(_messages(error))
    if isinstance(error, AuthError) or code.endswith("AuthenticationRateLimit"):
        what = f"refused the password of {login.username}" if login.password else "needs a password"
        return SitewalkError(
            f"Neo4j at {login.uri} {what}.\nSet NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    if code.endswith("DatabaseNotFound") or (login.database and code.endswith("ArgumentError")):
        return InputError(
            f"Neo4j at {login.uri} has no database named {login.database or 'neo4j'}.\n"
            "Set NEO4J_DATABASE to one that it has, or unset it."
        )
    if isinstance(error, Neo4jError):
        return failed(login, error)
    if "looks like HTTP" in causes:
        return InputError(
            f"{login.uri} is an HTTP port, such as Neo4j Browser's.\n"
            "Give the Bolt port, which is 7687 unless it was changed."
        )
    if "SSL" in causes or "encrypted connection" in causes:
        return SitewalkError(
            f"Cannot make a secure connection to Neo4j at {login.uri}.\n"
            "Use neo4j:// if it has no TLS, or neo4j+ssc:// if it signed its own certificate."
        )
    remedy = (
        "Start it with `sitewalk neo4j start`, or check the port."
        if login.local_port
        else "Check the address and that the server is up. One with TLS needs neo4j+s://."
    )
    return SitewalkError(f"No Neo4j answers at {login.uri}.\n{remedy}")


def failed(login: Login, error: Exception) -> SitewalkError:
    """For a store that was open and working."""
    code = getattr(error, "code", None) or ""
    if isinstance(error, DriverError | OSError) or code.endswith(("Unavailable", "Terminated")):
        return SitewalkError(
            f"Neo4j at {login.uri} went away, and did not come back.\n"
            "What it stored is safe. Once it is up, the same command carries on."
        )
    remedy = "What it stored is safe. Once that is mended, the same command carries on."
    if code.endswith("SyntaxError"):
        remedy = "sitewalk needs Neo4j 5.26 or later."
    return SitewalkError(f"Neo4j at {login.uri} said: {first_line(error)}\n{remedy}")


def first_line(error: Exception) -> str:
    return (getattr(error, "message", None) or str(error) or repr(error)).strip().splitlines()[0]


def _messages(error: BaseException | None) -> list[str]:
    if error is None:
        return []
    inner = [*getattr(error, "exceptions", ()), error.__cause__]
    return [str(error), *(message for cause in inner for message in _messages(cause))]

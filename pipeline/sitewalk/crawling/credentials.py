"""The user's password, headers and cookies, and the one rule for where they may go.

No message here repeats a value.
"""

import re
import time
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.web.addresses import Zone, zone_without_lookup
from sitewalk.web.encoding import decode_html
from sitewalk.web.limits import MB
from sitewalk.web.urls import hostname, login_in, path_of, spellings

_HEADER = re.compile(r"\s*([!#$%&'*+.^_`|~0-9A-Za-z-]+)\s*:[ \t]*([^\x00-\x1f\x7f]*)")
_NO_SECRET = re.compile(r"accept(?:-\w+)?|user-agent|from|referer|dnt|cache-control", re.I)
_EXPIRY = re.compile(r"-?\d{0,19}(\.\d*)?")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


class _Cookie(NamedTuple):
    domain: str
    is_for_subdomains: bool
    path: str
    is_secure: bool
    name: str
    value: str

    def is_for_host(self, url: str) -> bool:
        host = hostname(url)
        return host == self.domain or (self.is_for_subdomains and host.endswith(f".{self.domain}"))

    def is_for(self, url: str) -> bool:
        return (
            self.is_for_host(url)
            and f"{path_of(url)}/".startswith(self.path.rstrip("/") + "/")
            and (url.startswith("https:") or not self.is_secure)
        )


class Secrets:
    """What --header and --cookies give."""

    def __init__(self, options: CrawlOptions) -> None:
        self.headers = dict(map(_read_header, options.headers))
        self.cookies = _read_cookies(Path(options.cookies)) if options.cookies else None


class Credentials:
    """They go to the origin that the user named, or to its https twin, and nowhere else."""

    def __init__(self, typed_seed: str, secrets: Secrets) -> None:
        self._secrets = secrets
        self._login = login_in(typed_seed)
        self._seed, *fallback = spellings(typed_seed)
        self._host = self._seed.split("/")[2]
        # Whoever blocks https could force the fallback to http, but not within this machine.
        self._has_safe_fallback = bool(fallback) and (
            zone_without_lookup(hostname(self._seed)) is Zone.LOOPBACK
        )
        headers = [h for h in secrets.headers.items() if not _NO_SECRET.fullmatch(h[0])]
        self.hold_a_session = bool(headers) or secrets.cookies is not None
        self.are_given = self.hold_a_session or self._login is not None
        cookies = [(c.name, c.value) for c in secrets.cookies or () if c.is_for_host(self._seed)]
        given = repr((self._login, sorted(headers), sorted(cookies)))
        self._visitor = sha256(given.encode()).hexdigest()[:3] if self.are_given else ""

    def fall_back(self, url: str) -> None:
        """The seed named no scheme, and https gave no answer."""
        if self._has_safe_fallback:
            self._seed = url

    def may_go_to(self, url: str) -> bool:
        scheme, _, host, *_ = url.split("/", 3)
        return host == self._host and (scheme == "https:" or self._seed.startswith("http:"))

    def visitor(self, url: str) -> str:
        """Who the server takes us for. Empty for anyone."""
        return self._visitor if self._visitor and self.may_go_to(url) else ""

    def for_request(
        self, url: str
    ) -> tuple[tuple[str, str] | None, dict[str, str], dict[str, str]]:
        """The login, the headers and the cookies to send."""
        if not self.may_go_to(url):
            return None, {}, {}
        cookies = {c.name: c.value for c in self._secrets.cookies or () if c.is_for(url)}
        return self._login, self._secrets.headers, cookies

    def trouble_at(self, url: str) -> str | None:
        """Why they cannot work for a site at this URL, if that is plain beforehand."""
        if self.are_given and not self.may_go_to(url):
            return (
                f"Your credentials were not sent to {url}, which is not the origin that you named. "
                "If you trust it with them, name it."
            )
        cookies = self._secrets.cookies
        if cookies is not None and not any(cookie.is_for_host(url) for cookie in cookies):
            return (
                f"The cookie file has no cookie for {hostname(url)} that has not expired. "
                "Log in, and export it again."
            )
        return None


def _read_header(line: str) -> tuple[str, str]:
    match = _HEADER.fullmatch(line)
    if not match:
        raise InputError("A --header is malformed.\nWrite it on one line, like 'X-Token: abc'.")
    return match[1], match[2].strip()


def _read_cookies(path: Path) -> list[_Cookie]:
    """The standard library's reader insists on a first line that many exporters leave out."""
    try:
        with path.expanduser().open("rb") as file:
            text = decode_html(file.read(16 * MB))
    except OSError as error:
        raise InputError(f"Cannot read the cookie file {path}: {error.strerror}.") from error
    cookies = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.strip().removeprefix("#HttpOnly_")
        if not line or line.startswith("#"):
            continue
        fields = line.split("\t" if "\t" in line else None, 6)
        if len(fields) < 6 or not _EXPIRY.fullmatch(fields[4]) or _CONTROL.search(line):
            raise InputError(
                f"Line {number} of {path} is not a cookie.\n"
                "Export the cookies in the Netscape format (cookies.txt), as curl and wget read it."
            )
        domain, subdomains, where, secure, expires, name, value = [*fields, ""][:7]
        if not 0 < int(expires.partition(".")[0].lstrip("-") or 0) < time.time() or "-" in expires:
            is_wide = subdomains.upper() == "TRUE" or domain.startswith(".")
            host = re.sub(r"(?<![:\]]):\d+$", "", domain.lstrip(".").lower())
            cookies.append(_Cookie(host, is_wide, where, secure.upper() == "TRUE", name, value))
    return cookies

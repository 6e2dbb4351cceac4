"""Reads --header and --cookies. No message here repeats a value, which may be a password."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from sitewalk.errors import InputError
from sitewalk.options import CrawlOptions
from sitewalk.web.encoding import decode_html
from sitewalk.web.limits import MB
from sitewalk.web.urls import hostname, path_of

_HEADER = re.compile(r"\s*([!#$%&'*+.^_`|~0-9A-Za-z-]+)\s*:[ \t]*([^\x00-\x1f\x7f]*)")
_EXPIRY = re.compile(r"-?\d{0,19}(\.\d*)?")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


class _Cookie(NamedTuple):
    domain: str
    is_for_subdomains: bool
    path: str
    is_secure: bool
    name: str
    value: str

    def is_for(self, url: str) -> bool:
        host, path = hostname(url), path_of(url) + "/"
        return (
            (host == self.domain or (self.is_for_subdomains and host.endswith(f".{self.domain}")))
            and path.startswith(self.path.rstrip("/") + "/")
            and (url.startswith("https:") or not self.is_secure)
        )


class Secrets:
    def __init__(self, options: CrawlOptions) -> None:
        self.headers = dict(map(_read_header, options.headers))
        self._cookies = _read_cookies(Path(options.cookies)) if options.cookies else []

    def cookies_for(self, url: str) -> dict[str, str]:
        return {cookie.name: cookie.value for cookie in self._cookies if cookie.is_for(url)}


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

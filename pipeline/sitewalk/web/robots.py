"""The rules of a robots.txt for one crawler, as RFC 9309 has them.

Protego matches the paths. The groups are chosen here, because it takes `site` for `sitewalk`,
misses `sitewalk/1.0`, and ends a group at a line that it does not know.
"""

import re

from protego import Protego

from sitewalk.web.encoding import decode_html
from sitewalk.web.limits import MAX_ROBOTS_BYTES

_LINE = re.compile(
    r"\s*(?:(?P<agent>user[- ]?agent)|(?P<delay>crawl[- ]delay)"
    r"|(?P<rule>allow|dis{1,2}al{1,2}[oa]w|diasllow))(?:\s*:|\s)\s*(?P<value>[^#]*)",
    re.I,
)
_PRODUCT = re.compile(r"\*(?!\S)|[\w-]+")


def product_token(user_agent: str) -> str:
    """`mybot` for `MyBot/1.0`, and for `Mozilla/5.0 (compatible; MyBot/1.0)`."""
    found = _PRODUCT.search(user_agent.lower().rpartition("compatible;")[2])
    return found[0] if found else ""


def read_robots(body: bytes, user_agent: str) -> Protego:
    """Holds only what applies to `user_agent`, under the name `*`."""
    lines = re.split("[\r\n]", decode_html(body[:MAX_ROBOTS_BYTES], "text/plain; charset=utf-8"))
    if len(body) > MAX_ROBOTS_BYTES:
        lines.pop()  # Half a rule would allow or forbid too much.
    kept: dict[str, list[str]] = {}
    ours = {product_token(user_agent), "*"}
    group: set[str] = set()
    just_named: set[str] = set()  # Crawl-delay ends no group, but is only for those just named.
    has_rules = has_delay = False
    for line in filter(None, map(_LINE.match, lines)):
        if line["agent"]:
            named = {product_token(line["value"])} & ours
            group = named if has_rules else group | named
            just_named = named if has_rules or has_delay else just_named | named
            has_rules = has_delay = False
            for name in named:
                kept.setdefault(name, [])
        else:
            has_rules, has_delay = has_rules or bool(line["rule"]), bool(line["delay"])
            for name in group if line["rule"] else just_named:
                kept[name].append(f"{line['rule'] or line['delay']}: {line['value']}")
    rules = kept.get(product_token(user_agent), kept.get("*", []))
    return Protego.parse("\n".join(["User-agent: *", *rules]))

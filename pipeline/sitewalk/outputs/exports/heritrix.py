"""A Heritrix 3 seeds file that carries the scope as SURT prefixes."""

from collections.abc import Iterator

from sitewalk.outputs.exports.handover import hand_over, replay
from sitewalk.outputs.exports.patterns import hosts, separators
from sitewalk.outputs.view import SiteView
from sitewalk.web.urls import hostname, place

_SETTING = "Set seedsAsSurtPrefixes to false on the acceptSurts bean"


def seeds_file(view: SiteView) -> Iterator[str]:
    scope = hand_over(view)
    pages = {place(page.url) for page in view.fetched}

    def surts(prefixes: list[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(s for prefix in prefixes for s in _surts(prefix, pages)))

    accepted, rejected = surts(scope.includes), surts(list(scope.excludes))
    kept = [prefix for inside in scope.excludes.values() for prefix in inside]

    def admits(url: str) -> bool:
        surt = _surt(url.partition("://")[2])
        return surt.startswith(accepted) and not surt.startswith(rejected)

    opened = (_surt(seed.partition("://")[2]).rpartition("/")[0] + "/" for seed in scope.seeds)
    if not all(directory.startswith(accepted) for directory in opened):
        view.warn(f"{_SETTING}, or the seeds will widen this scope.")
    if kept:
        view.warn(
            f"A seeds file cannot keep {kept[0]} inside an exclusion. Add an ACCEPT rule after "
            "the REJECT rule, with the prefixes at the end of the file."
        )
    yield f"# The scope of {view.home} for Heritrix 3: use it as seeds.txt.\n"
    yield f"# {_SETTING}.\n# {replay(view, admits)}\n"
    yield from (f"{seed}\n" for seed in scope.seeds)
    yield from (f"+{surt}\n" for surt in accepted)
    yield from (f"-{surt}\n" for surt in rejected)
    if kept:
        yield "# These lie inside an exclusion, and need an ACCEPT rule after the REJECT rule:\n"
        yield from (f"# +{surt}\n" for surt in surts(kept))


def _surts(prefix: str, pages: set[str]) -> list[str]:
    """Heritrix matches plain string prefixes, so a bare one is used only where it names a page."""
    _, slash, path = prefix.partition("/")
    is_page = prefix in pages or "?" in prefix or path.endswith((".html", ".htm", ".php"))
    ends = [""] if is_page else separators(prefix) if slash else "/"
    return [_surt(host + slash + path + end) for host in hosts(prefix) for end in ends]


def _surt(location: str) -> str:
    """`http://(test,uni,:8080)/lab` for `uni.test:8080/Lab`. Heritrix reads https as http."""
    authority, _, path = location.lower().partition("/")
    host = hostname(f"//{authority}")
    is_address = len(hosts(host)) == 1
    labels = host if is_address else ",".join(reversed(host.split("."))) + ","
    return f"http://({labels}{authority[len(host) :]})/{path}"

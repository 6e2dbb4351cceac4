"""What is broken on a site."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from sitewalk.content.plain import counted
from sitewalk.crawling.completeness import lacks_much
from sitewalk.crawling.credentials import Credentials, Secrets
from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath, CheckKeywords, CrawlKeywords, CrawlOptions
from sitewalk.outputs.audit.problem import Problems
from sitewalk.outputs.files import output_path, write_files
from sitewalk.outputs.view import SiteView
from sitewalk.store.lookup import find_site
from sitewalk.store.model import StoredSite
from sitewalk.web.addresses import Zone, zone_without_lookup
from sitewalk.web.urls import hostname, spellings

if TYPE_CHECKING:
    from sitewalk.outputs.audit.inquiry import Ask

logger = logging.getLogger(__name__)


def check(
    site: str | None = None,
    *,
    outside: bool = False,
    since: AnyPath | None = None,
    ignore: str | Sequence[str] = (),
    out: AnyPath | None = None,
    db: Db = None,
    **options: Unpack[CheckKeywords],
) -> Problems:
    """The problems of a stored site, the most urgent first. `out` also gets them as CSV.

    It asks for the site's files and images, and with `outside` for the links that leave it. What
    it leaves unasked is logged as a warning. The site's next report shows the result.

    It leaves out the problems that the file `since` has, and the URLs under the rules `ignore`.
    """
    from sitewalk.outputs.audit.archived import ask_archives
    from sitewalk.outputs.audit.auditor import audit
    from sitewalk.outputs.audit.kept import keep
    from sitewalk.outputs.audit.known import Known
    from sitewalk.outputs.audit.reach import Reach
    from sitewalk.outputs.audit.spreadsheet import spreadsheet

    if unknown := options.keys() - CheckKeywords.__annotations__.keys():
        raise TypeError(f"check() got an unexpected keyword argument {min(unknown)!r}")
    settings = CrawlOptions.of(cast("CrawlKeywords", options))
    path = (
        None
        if out is None
        else output_path(out, inputs=[*settings.archives, settings.cookies, since])
    )
    if path and path.suffix.lower() in (".json", ".html"):
        raise InputError(f"--out writes CSV, not {path.suffix}.\nUse --json, or `sitewalk report`.")
    with open_store(db) as store:
        view = SiteView(store, find_site(store, site))
        seed = _named_origin(site, view.site)
        earlier = None if since is None else Path(since).expanduser()
        known = Known(view.home, earlier, [ignore] if isinstance(ignore, str) else ignore or ())
        ask: Ask = partial(_ask_the_web, seed, settings)
        if settings.archives:
            ask = partial(ask_archives, settings.archives, None, None)
        elif view.site.build:
            folder, base = view.site.build
            ask = partial(ask_archives, [folder], base, ask if outside else None)
        credentials = Credentials(seed, Secrets(settings))
        if not settings.archives and (trouble := credentials.trouble_at(view.home)):
            logger.warning("%s", trouble)
        found = audit(
            view,
            Reach(view),
            ask,
            outside=outside,
            every_url=settings.every_url,
            is_signed_in=lambda url: bool(credentials.visitor(url)),
        )
        keep(view, found)
    problems = known.left_out_of(found.problems)
    left_out = [
        problems.known and f"Left out: {counted(problems.known, 'problem')} that {since} has too.",
        problems.ignored and f"Left out: {counted(problems.ignored, 'problem')} under --ignore.",
    ]
    for note in filter(None, [view.cut_short, found.failure, *found.notes, *left_out]):
        logger.warning("%s", note)
    if path:
        write_files({path: spreadsheet(problems)})
    problems.is_conclusive = not (found.failure or lacks_much(view.site))
    return problems


def _named_origin(typed: str | None, site: StoredSite) -> str:
    """Credentials go where the user said: to the site as typed, or else to its latest seed."""
    if typed is None:
        return (site.seeds or [site.home])[-1]
    secure, *plain = spellings(typed)
    is_local = zone_without_lookup(hostname(secure)) is Zone.LOOPBACK
    return (
        f"http://{typed.strip()}" if plain and is_local and site.home.startswith("http:") else typed
    )


def _ask_the_web(seed: str, options: CrawlOptions, urls: Iterable[str], *how: Any) -> None:
    from sitewalk_scrapy.asking import ask_for

    ask_for(urls, seed, options, *how)

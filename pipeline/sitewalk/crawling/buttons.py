"""What lies behind the buttons of a crawl's pages, and the buttons that cannot be followed."""

from collections.abc import Callable

from sitewalk.crawling.actions import may_act
from sitewalk.web.fetch import Fetch, Outcome


class Buttons:
    def __init__(self) -> None:
        self._addresses: set[str] = set()
        self._with_dead_ones: dict[str, None] = {}

    def leads_in(self, fetch: Fetch) -> list[str]:
        """Take the walk's next answer. If it is a button's JSON, give the pages that it names."""
        self._addresses.update(fetch.scripting.buttons)
        if fetch.scripting.dead_buttons:
            self._with_dead_ones[fetch.url] = None
        if fetch.outcome is not Outcome.FILE or fetch.url not in self._addresses:
            return []
        leads = [url for url in fetch.listed if not may_act(url)]
        self._addresses.update(leads)
        return leads

    def warnings(self, is_own: Callable[[str], bool]) -> list[str]:
        if not (pages := list(filter(is_own, self._with_dead_ones))):
            return []
        return [
            f"Pages with buttons that lead on by script and give no address: {len(pages):,}, "
            f"such as {pages[0]}. What only they lead to is missing, unless a sitemap lists it."
        ]

"""Given a URL, find which pages make up that website, which matter, and what it is about.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from sitewalk.errors import InputError as InputError
    from sitewalk.errors import SitewalkError as SitewalkError
    from sitewalk.jobs.correcting import corrections as corrections
    from sitewalk.jobs.correcting import exclude as exclude
    from sitewalk.jobs.correcting import include as include
    from sitewalk.jobs.crawling import crawl as crawl
    from sitewalk.jobs.explaining import explain as explain
    from sitewalk.jobs.ranking import rank as rank
    from sitewalk.jobs.reading import neighbours as neighbours
    from sitewalk.jobs.reading import pages as pages
    from sitewalk.jobs.reading import query as query
    from sitewalk.jobs.reading import sites as sites
    from sitewalk.results import Changes as Changes
    from sitewalk.results import Explanation as Explanation
    from sitewalk.results import Neighbours as Neighbours
    from sitewalk.results import RankedPage as RankedPage
    from sitewalk.results import ScopeRule as ScopeRule
    from sitewalk.results import Site as Site
    from sitewalk.results import SitePage as SitePage
    from sitewalk.topics.answer import Topic as Topic

# Imported on first use, so that `import sitewalk` and `sitewalk --help` stay quick.
_EXPORTS = {
    "errors": "InputError SitewalkError",
    "jobs.correcting": "corrections exclude include",
    "jobs.crawling": "crawl",
    "jobs.explaining": "explain",
    "jobs.ranking": "rank",
    "jobs.reading": "neighbours pages query sites",
    "results": "Changes Explanation Neighbours RankedPage ScopeRule Site SitePage",
    "topics.answer": "Topic",
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'sitewalk' has no attribute {name!r}")
        return getattr(import_module(f"sitewalk.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__

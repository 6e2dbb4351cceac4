"""Given a URL, find which pages make up that website, which matter, and what it is about.

The names in `__all__`, `sitewalk.demo` and `sitewalk.ogm` are the public interface. Every other
submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from sitewalk.api.classifying import classify as classify
    from sitewalk.api.classifying import classify_list as classify_list
    from sitewalk.api.correcting import corrections as corrections
    from sitewalk.api.correcting import exclude as exclude
    from sitewalk.api.correcting import include as include
    from sitewalk.api.crawling import crawl as crawl
    from sitewalk.api.evaluating import evaluate as evaluate
    from sitewalk.api.explaining import explain as explain
    from sitewalk.api.neo4j import browse as browse
    from sitewalk.api.neo4j import neo4j_status as neo4j_status
    from sitewalk.api.neo4j import push as push
    from sitewalk.api.neo4j import start_neo4j as start_neo4j
    from sitewalk.api.neo4j import stop_neo4j as stop_neo4j
    from sitewalk.api.outputs import export as export
    from sitewalk.api.outputs import report as report
    from sitewalk.api.ranking import rank as rank
    from sitewalk.api.reading import neighbours as neighbours
    from sitewalk.api.reading import pages as pages
    from sitewalk.api.reading import query as query
    from sitewalk.api.reading import sites as sites
    from sitewalk.api.splitting import split as split
    from sitewalk.api.training import Training as Training
    from sitewalk.api.training import train as train
    from sitewalk.api.working import worker as worker
    from sitewalk.batch.examples import LabelledSite as LabelledSite
    from sitewalk.batch.examples import labelled_sites as labelled_sites
    from sitewalk.errors import InputError as InputError
    from sitewalk.errors import SitewalkError as SitewalkError
    from sitewalk.results import BrowserLink as BrowserLink
    from sitewalk.results import Changes as Changes
    from sitewalk.results import Explanation as Explanation
    from sitewalk.results import Exported as Exported
    from sitewalk.results import LocalNeo4j as LocalNeo4j
    from sitewalk.results import Neighbours as Neighbours
    from sitewalk.results import Pushed as Pushed
    from sitewalk.results import RankedPage as RankedPage
    from sitewalk.results import ScopeRule as ScopeRule
    from sitewalk.results import Site as Site
    from sitewalk.results import SitePage as SitePage
    from sitewalk.topics.answer import Guess as Guess
    from sitewalk.topics.answer import Topic as Topic
    from sitewalk.topics.estimator import SiteClassifier as SiteClassifier
    from sitewalk.topics.measures import ClassScore as ClassScore
    from sitewalk.topics.measures import Confusion as Confusion
    from sitewalk.topics.measures import Evaluation as Evaluation

# Imported on first use, so that `import sitewalk` and `sitewalk --help` stay quick.
_EXPORTS = {
    "errors": "InputError SitewalkError",
    "api.correcting": "corrections exclude include",
    "api.crawling": "crawl",
    "api.explaining": "explain",
    "api.neo4j": "browse neo4j_status push start_neo4j stop_neo4j",
    "api.outputs": "export report",
    "api.ranking": "rank",
    "api.reading": "neighbours pages query sites",
    "api.classifying": "classify classify_list",
    "api.evaluating": "evaluate",
    "batch.examples": "LabelledSite labelled_sites",
    "api.training": "Training train",
    "api.splitting": "split",
    "api.working": "worker",
    "results": "BrowserLink Changes Explanation Exported LocalNeo4j Neighbours Pushed RankedPage "
    "ScopeRule Site SitePage",
    "topics.answer": "Guess Topic",
    "topics.estimator": "SiteClassifier",
    "topics.measures": "ClassScore Confusion Evaluation",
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

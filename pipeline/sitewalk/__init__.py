"""Given a URL, find which pages make up that website, which matter, and what it is about.

The names in `__all__`, `sitewalk.demo` and `sitewalk.ogm` are the public interface. Every other
submodule is internal.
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
    from sitewalk.jobs.neo4j import browse as browse
    from sitewalk.jobs.neo4j import neo4j_status as neo4j_status
    from sitewalk.jobs.neo4j import push as push
    from sitewalk.jobs.neo4j import start_neo4j as start_neo4j
    from sitewalk.jobs.neo4j import stop_neo4j as stop_neo4j
    from sitewalk.jobs.outputs import export as export
    from sitewalk.jobs.outputs import report as report
    from sitewalk.jobs.ranking import rank as rank
    from sitewalk.jobs.reading import neighbours as neighbours
    from sitewalk.jobs.reading import pages as pages
    from sitewalk.jobs.reading import query as query
    from sitewalk.jobs.reading import sites as sites
    from sitewalk.jobs.splitting import split as split
    from sitewalk.jobs.topics.classifying import classify as classify
    from sitewalk.jobs.topics.classifying import classify_list as classify_list
    from sitewalk.jobs.topics.evaluating import evaluate as evaluate
    from sitewalk.jobs.topics.examples import LabelledSite as LabelledSite
    from sitewalk.jobs.topics.examples import labelled_sites as labelled_sites
    from sitewalk.jobs.topics.training import Training as Training
    from sitewalk.jobs.topics.training import train as train
    from sitewalk.jobs.working import worker as worker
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
    "jobs.correcting": "corrections exclude include",
    "jobs.crawling": "crawl",
    "jobs.explaining": "explain",
    "jobs.neo4j": "browse neo4j_status push start_neo4j stop_neo4j",
    "jobs.outputs": "export report",
    "jobs.ranking": "rank",
    "jobs.reading": "neighbours pages query sites",
    "jobs.topics.classifying": "classify classify_list",
    "jobs.topics.evaluating": "evaluate",
    "jobs.topics.examples": "LabelledSite labelled_sites",
    "jobs.topics.training": "Training train",
    "jobs.splitting": "split",
    "jobs.working": "worker",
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

"""Stores a site with exactly the boundary that a test names, whatever a walk would make of it."""

from sitewalk.boundary.scope import Rule, Scope
from sitewalk.crawling.finding import Finding
from sitewalk.db import open_store
from sitewalk.stages.rank import scores_of
from sitewalk.store.model import Decision, StoredSite
from sitewalk.web.responses import read_response
from tests.support.webs import as_response, html


def rule(signed, confidence=0.9):
    """`+a.test/` or `-a.test/old/`."""
    include, prefix = signed[0] == "+", signed[1:]
    reason = f"{'In' if include else 'Out'}: {prefix} was judged so"
    return Rule(prefix=prefix, include=include, reason=reason, confidence=confidence)


def finding(web, rules, *, keep_rules=True, **fields):
    """The first URL of `web` is home. Returns what was fetched, and the finding."""
    rules = [rule(each) if isinstance(each, str) else each for each in rules]
    answers = [read_response(as_response(url, reply)) for url, reply in web.items()]
    decisions = [_decide(fetch, Scope(rules)) for fetch, _ in answers]
    home = next(iter(web))
    site = StoredSite(
        home=home,
        seeds=(home,),
        title=decisions[0].title,
        pages=sum(decision.in_site for decision in decisions),
        fetched=sum(fetch.page is not None for fetch, _ in answers),
        rules=tuple(rules) if keep_rules else (),
        **fields,
    )
    return answers, Finding(site, decisions)


def store_site(db, web, rules, **settings):
    answers, found = finding(web, rules, **settings)
    with open_store(db, "create") as store:
        store.save_fetches(answers)
        store.save_site(*found)
        scores_of(store, found.site)
    return db


def star(home, *others):
    """A web whose home links to every other URL, and each of them back."""
    return {home: html("Home", *others)} | {url: html(f"Page {url}", home) for url in others}


def _decide(fetch, scope):
    if fetch.page is None:
        return Decision(url=fetch.url, outcome=fetch.outcome, reason=f"No page: {fetch.detail}")
    deciding = scope.rule_for(fetch.url) or rule("-it")
    return Decision(
        url=fetch.url,
        outcome=fetch.outcome,
        in_site=deciding.include,
        reason=deciding.reason,
        confidence=deciding.confidence,
        title=fetch.page.title,
    )

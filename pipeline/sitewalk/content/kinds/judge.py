"""Exact rules decide what is exact. The weighed evidence decides the rest."""

from collections.abc import Collection

import numpy as np

from sitewalk.content.kinds.case import Case
from sitewalk.content.kinds.exact import exact_kinds
from sitewalk.content.kinds.judgement import SURE, Judgement
from sitewalk.content.kinds.weighing import SIGNALS, Evidence, Weights, shipped_weights
from sitewalk.content.patterns.parts import HABIT
from sitewalk.content.profile import Profile
from sitewalk.content.shingles import SAME
from sitewalk.content.site import SiteModel
from sitewalk.options import Kind

KEPT_FROM = 0.35
"""Losing content is worse than keeping junk, so a page is content from this chance up."""
_SAME_BY_NAME = 0.55
_OF_A_REPEAT = 0.05


def judge_pages(model: SiteModel, pages: Collection[Profile]) -> dict[str, Judgement]:
    """The kinds of these pages, each in the light of the others."""
    return judge_by(Evidence(model, pages), shipped_weights())


def judge_by(evidence: Evidence, weights: Weights) -> dict[str, Judgement]:
    terms = evidence.weighed(weights)
    odds = np.clip(terms.sum(axis=1) + weights.bias, -30, 30)
    chances = np.clip(1 / (1 + np.exp(-odds)), 1 - SURE, SURE).tolist()
    exact, kinds = exact_kinds(evidence.cases), dict(evidence.copies)
    for number in np.argsort(evidence.ranks).tolist():  # An original comes before its copies.
        case, chance = evidence.cases[number], chances[number]
        source = kinds.get(case.source.url) if case.source else None
        if source and source.kind in ("content", "copy") and _repeats_its_source(case):
            chance = min(chance, _OF_A_REPEAT)
        url = case.page.url
        kinds[url] = exact.get(url) or _weighed(case, terms[number].tolist(), chance)
    kinds |= _lists_of_nothing(evidence.cases, kinds)
    return {url: _to_the_original(url, kinds) for url in kinds}


def _repeats_its_source(case: Case) -> bool:
    """Under the same title, an edit or two make no other page."""
    if case.source and case.source.title == case.page.title and case.namesakes:
        least = _SAME_BY_NAME if case.namesake else SAME
        return case.borrowed >= max(HABIT, least * case.size)
    return case.knows_its_source and case.from_source >= max(HABIT, SAME * case.size)


def _lists_of_nothing(cases: list[Case], kinds: dict[str, Judgement]) -> dict[str, Judgement]:
    """On a site of articles, a list of members or of tools is the software's."""
    content = [case for case in cases if kinds[case.page.url].kind == "content"]
    if 2 * sum(bool(case.page.prose) for case in content) < len(content):
        return {}

    def is_worth_listing(page: Profile | None) -> bool:
        if page is None or page.url not in kinds:
            return True
        says_something = page.prose or page.images or page.has_figures or page.own_links
        return kinds[page.url].kind != "utility" and bool(says_something)

    reason = "it only lists pages that say next to nothing"
    return {
        case.page.url: kinds[case.page.url]._replace(kind="utility", reason=reason)
        for case in cases
        if kinds[case.page.url].kind == "listing"
        and case.leads
        and not any(map(is_worth_listing, map(case.model.page_at, case.leads)))
    }


def _weighed(case: Case, terms: list[float], chance: float) -> Judgement:
    against: dict[Kind, float] = {"utility": 0.0, "listing": 0.0}
    for signal, term in zip(SIGNALS, terms, strict=True):
        if signal.kind in against:
            against[signal.kind] -= term
    other = _other_kind(case, against)
    if chance >= KEPT_FROM:
        reason = (
            "it has text of its own" if case.size > case.borrowed else _reason(terms, "content")
        )
        return Judgement("content", reason, chance, otherwise=other, has_news=case.has_news)
    if other == "copy" and case.source:
        return Judgement("copy", f"{case.source.url} has its text", chance, case.source.url)
    return Judgement(other, _reason(terms, other), chance, has_news=case.has_news)


def _other_kind(case: Case, against: dict[Kind, float]) -> Kind:
    """What the page is, if it is no content."""
    page, source = case.page, case.source
    if page.typed > page.written:
        return "utility"
    if source and _is_copy(case, source):
        return "copy"
    return "listing" if case.leads and against["listing"] > against["utility"] / 2 else "utility"


def _is_copy(case: Case, source: Profile) -> bool:
    """A list with one entry has all its text from one page too, but leads there by a headline."""
    if source.url in case.headlines:
        return False
    is_window = source.title == case.page.title and case.borrowed >= SAME * case.size
    return is_window or _repeats_its_source(case) or case.from_source >= SAME * case.size


def _reason(terms: list[float], kind: Kind) -> str:
    """The two signals that weigh most, of those that speak for this kind if there are any."""
    is_content = kind == "content"
    ranked = sorted(
        (signal.kind != kind, -abs(term), signal.sentence)
        for signal, term in zip(SIGNALS, terms, strict=True)
        if abs(term) > 0.2 and (term > 0) == is_content
    )
    sentences = list(dict.fromkeys(sentence for *_, sentence in ranked))[:2]
    silence = "nothing shows it to be a list, a copy or a tool" if is_content else "it says nothing"
    return ", and ".join(sentences) or silence


def _to_the_original(url: str, kinds: dict[str, Judgement]) -> Judgement:
    judgement, passed = kinds[url], {url}
    while judgement.copy_of in kinds and (further := kinds[judgement.copy_of].copy_of):
        if further in passed:
            break
        passed.add(further)
        judgement = judgement._replace(copy_of=further)
    return judgement

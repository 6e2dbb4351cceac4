"""Pages that belong to the software."""

from sitewalk.content.kinds.copies import SAME
from sitewalk.content.kinds.corpus import FEW_WORDS, SHORT_TEXT, Case, Judgement
from sitewalk.content.kinds.own import share_within
from sitewalk.content.patterns.parts import words_in
from sitewalk.content.patterns.words import ACTIONS, ANY_ACTIONS, LISTS, MAYBE_ACTIONS
from sitewalk.web.urls import path_of

_WALLS = {
    "login": "it asks for a login",
    "consent": "it asks for consent",
    "age-check": "it asks for the reader's age",
    "maintenance": "it says that the site is down",
    "missing": "it says that there is no such page",
    "blocked": "it is a challenge for robots",
}


def stands_in(case: Case) -> Judgement | None:
    page = case.page
    if page.forwards_to:
        return Judgement("utility", f"it only forwards to {page.forwards_to}")
    return Judgement("utility", _WALLS[page.wall]) if page.wall in _WALLS else None


def is_form_for_another(case: Case) -> Judgement | None:
    sketch, subject = case.page.sketch, case.subject
    if subject is None or case.shape.is_paging:
        return None
    if sketch.typed_words > max(case.own.words, subject.sketch.typed_words, FEW_WORDS):
        return Judgement("utility", f"it shows the source of {subject.url} in a form")
    is_repeat = (share_within(case.own.prose_runs, subject.sketch.prose) or 0) >= SAME
    if sketch.fields > subject.sketch.fields and is_repeat:
        return Judgement("utility", f"it only adds a form to {subject.url}")
    return None


def is_action(case: Case) -> Judgement | None:
    shape = case.shape
    if shape.is_view and (actions := shape.words & ACTIONS):
        return Judgement("utility", f"its address asks for {min(actions)!r}")
    if shape.is_paging or not shape.is_generated:
        return None
    if case.page.hints.is_noindex and case.corpus.heeds_noindex:
        return Judgement("utility", "the software made it, and marks it noindex")
    actions = shape.words & MAYBE_ACTIONS - LISTS
    if actions and case.own.prose_words < (SHORT_TEXT if shape.traits else FEW_WORDS):
        return Judgement("utility", f"its address asks for {min(actions)!r}, and it says little")
    return None


def says_nothing(case: Case) -> Judgement | None:
    """Silence alone proves nothing: a page may hold only a picture or a player."""
    own, shape, page = case.own, case.shape, case.page
    if own.prose_words >= FEW_WORDS or page.is_document:
        return None
    name = words_in(path_of(page.url).rstrip("/").rpartition("/")[2].partition(".")[0])
    actions = (shape.words | set(name if len(name) == 1 else ())) & ANY_ACTIONS
    is_bare = own.prose_words < 10 and (own.words < 15 or not actions.isdisjoint(shape.words))
    if actions and (is_bare or page.sketch.fields > 1):
        return Judgement("utility", f"its address says {min(actions)!r}, and it says little")
    if shape.is_view and not (own.images or shape.is_paging):
        is_shunned = page.url in case.corpus.nofollow
        if is_shunned or (case.is_variant and own.words < 10):
            return Judgement("utility", "it is a view with no writing of its own")
    return None

"""Pages that show what another page shows."""

from sitewalk.content.kinds.corpus import FEW_WORDS, Case, Corpus, Judgement
from sitewalk.content.kinds.own import Outline, hashes_of, own_part, share_within
from sitewalk.content.patterns.words import ACTIONS, ANY_ACTIONS, LISTS, PEOPLE

SAME = 0.75
_SAME_UNRELATED = 0.9
_ANOTHER_VARIANT = 0.5
_ANOTHER_VERSION = 0.3
_MOST_WHOLES = 5


def repeats_another(case: Case) -> Judgement | None:
    """A canonical link, a view's address or a title names the other page; the texts must agree."""
    corpus, page = case.corpus, case.page
    canonical = corpus.page_at(page.hints.canonical)
    namesakes = [corpus.pages[url] for url in corpus.namesakes[page.title] if page.title]
    for other in (canonical, case.subject, *namesakes):
        if other is None or other is page or _precedence(corpus, other) > _precedence(corpus, page):
            continue
        is_related = other is canonical or (other is case.subject and case.shape.is_view)
        if _repeats(case, other, is_related=is_related):
            hint = ", and it names that as canonical" if other is canonical else ""
            return Judgement("copy", f"{other.url} has its text{hint}", other.url)
    return None


def is_part_of_another(case: Case) -> Judgement | None:
    """One message of a thread may have a page too. The thread has a name, and it has none."""
    corpus, page, own = case.corpus, case.page, case.own
    if not corpus.is_only_numbered(page):
        return None
    for url in case.leads[:_MOST_WHOLES]:
        whole = corpus.page_at(url)
        if (
            whole is None
            or url == corpus.home
            or corpus.is_only_numbered(whole)
            or page.url not in whole.links
        ):
            continue
        is_list = page.url in whole.sketch.teasers or corpus.shape(url).words & (LISTS | PEOPLE)
        if not is_list and (share_within(own.prose_runs, whole.sketch.prose) or 0) >= SAME:
            return Judgement("copy", f"it is one part of {whole.url}", whole.url)
    return None


def _repeats(case: Case, other: Outline, *, is_related: bool) -> bool:
    page, own, template = case.page, case.own, [case.corpus.template]
    prose = own.prose_runs if own.prose_words >= FEW_WORDS else set()
    adds_image = not (own.images <= {*other.images} or other.url == page.hints.canonical)
    says_little = not prose and own.words < 2 * FEW_WORDS
    if says_little and (adds_image or not {*case.leads} <= {*other.links, other.url}):
        return False
    # Its pattern's template is not taken away: those pages may all be copies of one.
    runs = own_part(page, template).runs
    has_same_title = page.title == other.title
    if not (runs or has_same_title):
        return False
    least = SAME if is_related else _SAME_UNRELATED
    if has_same_title and other.url == page.hints.canonical and case.shape.is_mirror:
        least = _ANOTHER_VERSION
    elif (
        case.is_variant and other is case.subject and case.shape.traits and not case.shape.is_paging
    ):
        least = _ANOTHER_VARIANT
    shares = [share_within(runs or set(hashes_of(page.sketch.writing)), other.sketch.writing)]
    if is_related:
        shares.append(share_within(prose, other.sketch.prose))
    if max(share or 0 for share in shares) < least:
        return False
    theirs = own_part(other, template).runs or set(hashes_of(other.sketch.writing))
    is_whole = (share_within(theirs, page.sketch.writing) or 0) >= least
    return is_whole or (is_related and bool(runs) and (bool(prose) or has_same_title))


def _precedence(
    corpus: Corpus, page: Outline
) -> tuple[bool, bool, bool, bool, int, bool, bool, int, str]:
    """Of two pages with one text, the lower is the original."""
    shape, canonical = corpus.shape(page.url), corpus.page_at(page.hints.canonical)
    return (
        page.url != corpus.home,
        # Many sites wrongly name their home page as every page's canonical.
        canonical is not None and canonical.url not in (page.url, corpus.home),
        page.hints.is_noindex,
        page.url in corpus.nofollow or not shape.words.isdisjoint(ACTIONS),
        page.url.count("="),
        not shape.words.isdisjoint(ANY_ACTIONS),
        shape.is_view,
        len(page.url),
        page.url,
    )

"""The rules in their order. The first that has an opinion decides, and silence means content."""

from collections import Counter, defaultdict

from sitewalk.content.kinds import copies, listings, utilities
from sitewalk.content.kinds.corpus import SHORT_TEXT, Case, Corpus, Judgement

RULES = (
    utilities.stands_in,
    utilities.is_form_for_another,
    copies.repeats_another,
    copies.is_part_of_another,
    utilities.is_action,
    listings.quotes_what_it_links,
    listings.lists_headlines,
    listings.is_mostly_links,
    utilities.says_nothing,
)
_FEWEST_VOTERS = 5
_MAJORITY = 0.7


def judge_page(corpus: Corpus, url: str) -> Judgement:
    if url == corpus.home:
        return Judgement("content", "it is the home page")
    case = Case(corpus, corpus.pages[url])
    for rule in RULES:
        if judgement := rule(case):
            return judgement
    if case.page.is_document:
        return Judgement("content", "it is a document")
    if case.own.words < 10:
        return Judgement(
            "content", "nothing shows it to be a list, a copy or a tool", is_close=True
        )
    return Judgement(
        "content",
        "it has text of its own",
        is_close=case.own.prose_words < SHORT_TEXT / 2 and bool(case.leads),
    )


def judge_all(corpus: Corpus) -> dict[str, Judgement]:
    """For a corpus that has all its pages. Those of one pattern settle each other's close calls."""
    linked = {url for page in corpus.pages.values() for url in (page.url, *page.links)}
    near = corpus.home.rpartition("/")[0]
    for url in sorted(linked, key=lambda url: (not url.startswith(near), len(url), url)):
        corpus.urls.add(url)
    corpus.regroup()
    kinds = {url: judge_page(corpus, url) for url in corpus.pages}
    patterns = defaultdict(list)
    for url in kinds:
        patterns[corpus.shape(url).pattern].append(url)
    for urls in patterns.values():
        kinds |= _outvoted(urls, kinds, is_view=corpus.shape(urls[0]).is_view)
    return {url: _to_the_original(judgement, kinds) for url, judgement in kinds.items()}


def _outvoted(
    urls: list[str], kinds: dict[str, Judgement], *, is_view: bool
) -> dict[str, Judgement]:
    [(kind, votes)] = Counter(kinds[url].kind for url in urls).most_common(1)
    if len(urls) < _FEWEST_VOTERS or votes < _MAJORITY * len(urls):
        return {}
    if kind == "copy" or (kind == "utility" and not is_view):
        return {}
    like_the_rest = Judgement(kind, "so are most pages with such an address")
    return {url: like_the_rest for url in urls if kinds[url].is_close and kinds[url].kind != kind}


def _to_the_original(judgement: Judgement, kinds: dict[str, Judgement]) -> Judgement:
    passed = set()
    while (
        judgement.copy_of
        and (further := kinds[judgement.copy_of].copy_of)
        and further not in passed
    ):
        passed.add(further)
        judgement = judgement._replace(copy_of=further)
    return judgement

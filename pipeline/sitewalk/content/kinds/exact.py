"""The kinds that need no weighing: home, walls, and pages with the very text of another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from sitewalk.content.kinds.case import Case
from sitewalk.content.kinds.judgement import SURE, Judgement
from sitewalk.content.patterns.parts import HABIT
from sitewalk.content.profile import Profile
from sitewalk.content.shingles import SAME, share_within
from sitewalk.content.site import SiteModel

_WALLS = {
    "login": "it asks for a login",
    "consent": "it asks for consent",
    "age-check": "it asks for the reader's age",
    "maintenance": "it says that the site is down",
    "missing": "it says that there is no such page",
    "blocked": "it is a challenge for robots",
    "app-shell": "it is empty until its scripts run",
}


def exact_copies(model: SiteModel, pages: Collection[Profile]) -> dict[str, Judgement]:
    """Of equal pages the original is the one that the site names, or else the plainest."""
    copies, equals = {}, defaultdict(list)
    home = model.pages[model.home]
    for page in pages:
        if page.url != model.home and (other := _canonical_twin(model, page)):
            reason = f"{other.url} has its text, and it names that as canonical"
            copies[page.url] = Judgement("copy", reason, copy_of=other.url)
        elif page is not home and _is_home_again(page, home):
            copies[page.url] = Judgement("copy", f"{home.url} has its text", copy_of=home.url)
        elif page.url == model.home or not (page.wall or page.forwards_to):
            equals[page.digest].append(page)

    def precedence(page: Profile) -> tuple[bool, bool, bool, int, str]:
        is_named = model.is_named(page)
        return page.url != model.home, page.is_noindex, not is_named, len(page.url), page.url

    for group in equals.values():
        original, *others = sorted(group, key=precedence) if len(group) > 1 else group
        copy = Judgement("copy", f"{original.url} has its text", copy_of=original.url)
        copies |= {page.url: copy for page in others}
    return copies


def exact_kinds(cases: Sequence[Case]) -> dict[str, Judgement]:
    kinds = {}
    notices = _notices(cases)
    for case in cases:
        page = case.page
        if page.url == case.model.home:
            kinds[page.url] = Judgement("content", "it is the home page", 1.0)
        elif page.forwards_to:
            kinds[page.url] = Judgement("utility", f"it only forwards to {page.forwards_to}")
        elif page.wall in _WALLS:
            kinds[page.url] = Judgement("utility", _WALLS[page.wall])
        elif notice := notices.get(page.url):
            reason = f"it has only a title and a notice that other pages have too: {notice!r}"
            kinds[page.url] = Judgement("utility", reason, has_news=False, notice=notice)
        elif page.is_document:
            kinds[page.url] = Judgement("content", "it is a document", SURE)
    return kinds


def _canonical_twin(model: SiteModel, page: Profile) -> Profile | None:
    """Canonical links are often wrong, so the texts must agree."""
    other = model.page_at(page.canonical)
    if other is None or other is page or (model.page_at(other.canonical) or other) is not other:
        return None
    if page.digest == other.digest:
        return other
    if other.url == model.home and page.title != other.title:
        return None
    is_alike = page.title == other.title or (page.prose and page.images <= other.images)
    has_its_words = share_within(page.shingles, other.shingles) >= SAME
    is_long = len(page.shingles) > 2 * HABIT  # In a short one, a figure may be all the news.
    return other if is_alike and has_its_words and (is_long or page.data == other.data) else None


def _is_home_again(page: Profile, home: Profile) -> bool:
    is_alike = page.title == home.title and len(page.shingles) > 2 * HABIT
    pairs = (page.shingles, home.shingles), (home.shingles, page.shingles)
    return is_alike and all(share_within(*pair) >= SAME for pair in pairs)


def _notices(cases: Sequence[Case]) -> dict[str, str]:
    """The pages that show one sentence with a link or a form, and nothing else but their titles."""
    titles = defaultdict(set)
    elsewhere: Counter[str] = Counter()
    hollow = []
    for case in cases:
        page = case.page
        if page.url == case.model.home:
            elsewhere.update(dict.fromkeys(page.notices, len(cases)))
        elif case.size > 1 or page.images or page.has_figures or case.leads or case.subject:
            elsewhere.update(page.notices)
        else:
            hollow.append(page)
            for notice in page.notices:
                titles[notice].add(page.title)
    common = {n for n, named in titles.items() if len(named) >= max(HABIT, elsewhere[n])}
    return {p.url: max(n, key=len) for p in hollow if (n := sorted(common & set(p.notices)))}

"""Words that programmers everywhere put in URLs. None decides alone."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ACTIONS = _words(
    """annotate backlink backlinks blame blobdiff changeset commit commitdiff comparison delete diff
    edit login logout oldid patch raw register reply rev revision revisions shortlog signin signup
    unsubscribe whatlinkshere"""
)
"""On a view of another page, these mean the software."""

MAYBE_ACTIONS = _words(
    """account accounts activity add admin basket cart changes checkout commits compare email export
    feed history info log logs member memberlist members new password plain print profile quote
    recent refs report search settings share stats subscribe timeline user users vote watch
    wishlist"""
)
"""These also name sections that someone wrote, so they count only on a page that says little."""

ANY_ACTIONS = ACTIONS | MAYBE_ACTIONS

LISTS = _words(
    """archive archives author authors cat categories category filter label labels search sort tag
    tagged tags"""
)

PEOPLE = _words("author authors member memberlist members profile user users")

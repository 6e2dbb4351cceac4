"""How a refreshed site differs from the one that was stored."""

from collections.abc import Collection

from sitewalk.crawling.finding import Finding
from sitewalk.results import Changes
from sitewalk.store.protocol import Store
from sitewalk.web.fetch import Outcome


def changes_between(
    store: Store, before: Finding, after: Finding, checked: Collection[str]
) -> tuple[Changes, tuple[str, ...] | None]:
    """Also the template by which texts were compared. Call it before `after` is saved."""
    from sitewalk.stages.texts import changed_texts

    old = {decision.url: decision for decision in before.decisions if decision.in_site}
    new = {decision.url: decision for decision in after.decisions if decision.in_site}
    kept = old.keys() & new.keys()
    changed, template = changed_texts(
        store,
        before.decisions,
        after.decisions,
        lambda url: store.earlier_body(url, old[url].digest),
        before.site.template,
    )
    # Another site's refresh may have come first, and then there is no older text to compare.
    changed += [
        url
        for url in kept
        if old[url].digest != new[url].digest and not store.earlier_body(url, old[url].digest)
    ]
    outcomes = {decision.url: decision.outcome for decision in after.decisions}
    is_sampled = Outcome.SKIPPED in outcomes.values()

    def is_merely_skipped(url: str) -> bool:
        is_unasked = outcomes.get(url, Outcome.SKIPPED) is Outcome.SKIPPED
        return is_sampled and is_unasked and old[url].kind != "content"

    changes = Changes(
        added=sorted(new.keys() - old.keys()),
        changed=sorted(set(changed)),
        gone=sorted(url for url in old.keys() - new.keys() if not is_merely_skipped(url)),
        unchecked=sorted(url for url in kept if url not in checked),
    )
    return changes, template

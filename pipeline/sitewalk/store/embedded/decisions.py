"""A row of the decisions table."""

import logging

from sitewalk.store.codec import DamageError, unpack_decision
from sitewalk.store.model import Decision
from sitewalk.web.fetch import Outcome

logger = logging.getLogger(__name__)


def read_decision(url: str, in_site: int, packed: bytes) -> Decision:
    """A damaged one still says which side its URL is on."""
    try:
        return unpack_decision(packed)
    except DamageError:
        logger.warning("The stored decision on %s is damaged. Crawl again to mend it.", url)
        return Decision(
            url=url,
            outcome=Outcome.PAGE if in_site else Outcome.UNREADABLE,
            in_site=bool(in_site),
            reason=f"{'In' if in_site else 'Out'}: the stored reason is damaged",
        )

"""The one rule for replacing: what is stored gives way only to evidence that it has changed.

An outage, a refusal, a robot check or a smaller budget is no such evidence. `pages` applies the
rule to each answer before it is stored, and `sites` to each result. `--replace` lifts it.
"""

from sitewalk.crawling.replacing.pages import FOR_THE_MOMENT, Inquiry, Vetting
from sitewalk.crawling.replacing.sites import Replacement, method_of, replacement_for

__all__ = ["FOR_THE_MOMENT", "Inquiry", "Replacement", "Vetting", "method_of", "replacement_for"]

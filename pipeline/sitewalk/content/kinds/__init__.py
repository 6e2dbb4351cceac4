"""Which of a site's pages are content, listings, copies and the software's own."""

from sitewalk.content.kinds.doubts import find_doubts
from sitewalk.content.kinds.judge import judge_pages
from sitewalk.content.kinds.judgement import Judgement

__all__ = ["Judgement", "find_doubts", "judge_pages"]

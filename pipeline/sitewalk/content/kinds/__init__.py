"""Which of a site's pages are content, listings, copies and the software's own."""

from sitewalk.content.kinds.corpus import Corpus, Judgement
from sitewalk.content.kinds.judge import judge_all, judge_page

__all__ = ["Corpus", "Judgement", "judge_all", "judge_page"]

"""An option is declared once, and reaches the command line, the spider and the API."""

from sitewalk.options import FLAGS, CrawlKeywords
from tests.docs.reference import commands


def test_the_typed_keywords_are_the_declared_options():
    assert CrawlKeywords.__annotations__.keys() == FLAGS.keys()


def test_each_option_is_a_flag_of_the_commands_that_it_names():
    taken = {words[1]: {p.name for p in command.params} for words, command in commands()}
    assert FLAGS.keys() <= taken["crawl"]
    for name in ("classify", "train"):
        assert FLAGS.keys() & taken[name] == {n for n, flag in FLAGS.items() if flag.is_for_lists}

from sitewalk.content.text.main import extract
from sitewalk.content.text.selectors import Selectors
from sitewalk.stages.texts.template import learnt_from
from sitewalk.web.html import parse_page

URL = "https://a.test/docs/page.html"


def main_text(markup, url=URL, template=None, keep=(), drop=()):
    return extract(markup, url, template, Selectors(keep, drop)).text


def template_of(markups):
    return learnt_from([parse_page(f"{URL}?{n}", m.encode()) for n, m in enumerate(markups)])

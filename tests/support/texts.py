from sitewalk.content.text.main import extract, outline
from sitewalk.content.text.selectors import Selectors
from sitewalk.content.text.template import learn_template


def main_text(markup, url="https://a.test/docs/page.html", template=(), keep=(), drop=()):
    return extract(markup, url, template, Selectors(keep, drop)).text


def template_of(markups):
    return learn_template(map(outline, markups))

"""The top of the outline, for the key pages. Every crawl needs it, so a few pages must show it."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from sitewalk.content.kinds import Judgement
from sitewalk.content.outline.arranging import arrange
from sitewalk.content.outline.survey import Member, Survey
from sitewalk.content.site import SiteModel
from sitewalk.web.page import Page

_CONTENT, _LISTINGS = 30, 6
_FEWEST = 3


def main_sections(
    model: SiteModel, kinds: Mapping[str, Judgement], read: Callable[[list[str]], Iterable[Page]]
) -> list[str]:
    """The pages of the sections at the top, the largest first."""

    def of_kind(kind: str, urls: Iterable[str]) -> Iterable[str]:
        return (url for url in urls if url in kinds and kinds[url].kind == kind)

    near = [model.aliases.get(url, url) for url in model.pages[model.home].links]
    content = list(islice(of_kind("content", model.pages), _CONTENT))
    near += (url for each in content for url in model.pages[each].links)
    near = list(dict.fromkeys(near))
    chosen = dict.fromkeys([model.home, *content, *islice(of_kind("listing", near), _LISTINGS)])
    members = {
        url: Member(model.pages[url].title, kinds[url].kind == "content")
        for url in (*chosen, *of_kind("content", near), *of_kind("listing", near))
    }
    survey = Survey(model.home, members, model.aliases, model.template)
    survey.listed |= {url: model.pages[url].own_links for url in members}
    for page in read(list(chosen)):
        survey.add(page)
    sections = arrange(survey, infers=False).sections
    level = 0 if sum(section.parent is None for section in sections) == 1 else None
    top = (section for section in sections if section.parent in (None, level))
    return [
        each.url
        for each in sorted(top, key=lambda each: -each.pages)
        if each.url and each.pages >= _FEWEST
    ]

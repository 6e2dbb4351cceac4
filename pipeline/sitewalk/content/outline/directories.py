"""The last resort: the folders of the URLs."""

from collections import Counter
from urllib.parse import unquote

from sitewalk.content.outline.items import Step
from sitewalk.content.outline.names import is_period
from sitewalk.content.outline.survey import Path, Survey
from sitewalk.content.plain import plain_line
from sitewalk.web.urls import place, without_index

_NEARLY_ALL = 0.9


def directories(survey: Survey) -> dict[str, Path]:
    """A year is no section, nor is a folder of one page, or one that only wraps the others."""
    top = place(survey.home).partition("?")[0].rpartition("/")[0] + "/"
    fronts = {
        _location(url).removesuffix(".html").rstrip("/"): url
        for url in sorted(survey.members, reverse=True)
    }
    above = {url: _folders(_location(url), top) for url in survey.members if url != survey.home}
    content = [url for url in above if survey.members[url].is_content]
    sizes = Counter(folder for url in content for folder in above[url])
    parts = (folder.rpartition("/") for folder, size in sizes.items() if size > 1)
    parents = {parent for parent, _, name in parts if not is_period(None, name)}
    steps = {}
    for folder, size in sizes.items():
        front, name = fronts.get(folder), plain_line(unquote(folder.rpartition("/")[2]))
        is_named = not (is_period(None, name) or name.endswith(".php"))
        is_wrapper = folder in parents and size >= _NEARLY_ALL * len(content)
        if size > (front is None) and is_named and not is_wrapper:
            steps[folder] = Step(front, survey.name(front) if front else name)
    paths = {url: tuple(steps[f] for f in folders if f in steps) for url, folders in above.items()}
    return {url: path for url, path in paths.items() if path}


def _location(url: str) -> str:
    """A wiki may have its folders in one parameter, and an application after the `#`."""
    address, _, route = url.partition("#")
    path, _, query = place(without_index(address)).partition("?")
    named = "" if "&" in query else unquote(query.partition("=")[2]).replace(":", "/")
    return "/".join([path.rstrip("/"), (named or route).lstrip("!/")]) if named or route else path


def _folders(location: str, top: str) -> list[str]:
    start = len(top) if location.startswith(top) else location.find("/") + 1
    location = location.rstrip("/")
    return [location[:end] for end in range(start, len(location)) if location[end] == "/"]

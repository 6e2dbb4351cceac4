"""An llms.txt, as llmstxt.org describes it: the site's name, a summary, and lists of links."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from sitewalk.content.text.markdown import as_markdown
from sitewalk.content.text.targets import link_target
from sitewalk.outputs.selection import Selection
from sitewalk.stages.texts import facts_of

_MOST_KEY_PAGES = 10
_KEY_PAGES, _THE_REST = "Key pages", "Other pages"


def llms_txt(view: Selection) -> Iterator[str]:
    titles = {page.url: page.title or page.url for page in view.readable}
    pages = [
        page for page in view.decisions.values() if page.url in titles or page.url == view.home
    ]
    about = facts_of(view.store, view.site, pages)
    yield f"# {as_markdown(view.site.title or view.home)}\n"
    if summary := view.home in about and about[view.home].description:
        yield f"\n> {as_markdown(summary)}\n"
    # The format's own parser needs a line of text before the first section.
    yield f"\nPages of {as_markdown(view.home)}\n"

    first = [url for url, _ in view.site.key_pages if url in titles][:_MOST_KEY_PAGES]
    outline = view.outline
    groups = [(" › ".join(outline.path(section)), section.holds) for section in outline.sections]
    groups.append((_THE_REST, tuple(url for url in titles if url not in outline.titles)))
    sections: dict[str, list[str]] = defaultdict(list)
    for name, held in groups:
        # To a reader of the file, a section named "Optional" is one to skip.
        name = f"{name} pages" if name.lower() == "optional" else name
        sections[name] += (url for url in held if url in titles and url not in first)

    uses = Counter(each.description for each in about.values())
    for name, urls in [(_KEY_PAGES, first), *sections.items()]:
        if urls:
            yield f"\n## {as_markdown(name)}\n\n"
        for url in urls:
            note = about[url].description
            is_own = note and uses[note] == 1
            link = f"[{_label(titles[url])}]({link_target(url)})"
            yield f"- {link}: {as_markdown(note or '')}\n" if is_own else f"- {link}\n"


def _label(title: str) -> str:
    """The format's own parser ends a link's name at the first "]", escaped or not."""
    return as_markdown(title.replace("[", "(").replace("]", ")"))

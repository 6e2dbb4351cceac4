"""The report on one site."""

from collections.abc import Iterator

from sitewalk.outputs.audit.reach import Reach
from sitewalk.outputs.report.changes import changes_of
from sitewalk.outputs.report.doubts import calls_of
from sitewalk.outputs.report.health import health_of
from sitewalk.outputs.report.neighbours import neighbours_of
from sitewalk.outputs.report.rendering import render
from sitewalk.outputs.report.rules import deciding
from sitewalk.outputs.report.sections import sections_of
from sitewalk.outputs.report.site_map import lay_out
from sitewalk.outputs.report.table import PageTable
from sitewalk.outputs.view import SiteView


def render_report(view: SiteView) -> Iterator[str]:
    reach, sections = Reach(view), sections_of(view)
    section_by_url = {url: number for number, each in enumerate(sections) for url in each.pages}
    section_of = [section_by_url[page.url] for page in view.members]
    neighbours, health = neighbours_of(view, reach, section_of), health_of(view, reach)
    table = PageTable(view, section_by_url, health.audit.problems)
    return render(
        "report",
        view.store,
        data=table.data | {"sections": [each.last for each in sections]},
        view=view,
        rules=sorted(
            deciding(view.scope.rules()), key=lambda r: (not r.is_correction, not r.include)
        ),
        topic=view.store.topic(view.home),
        map=lay_out(sections, neighbours, reach.written, section_of),
        neighbours=neighbours,
        calls=calls_of(view, neighbours),
        changes=changes_of(view),
        health=health,
        table=table,
    )

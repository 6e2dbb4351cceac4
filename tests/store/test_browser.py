import re

import sitewalk
from sitewalk.db import open_store
from sitewalk.demo import SEED, WEB
from sitewalk.store.cypher import FOLDER
from tests.support.neo4j_browser import drawn, drop_file


def test_browser_draws_the_site_and_takes_the_style(neo4j_db, neo4j_server, monkeypatch):
    site = sitewalk.crawl(SEED, db=neo4j_db, archives=WEB)
    with open_store(neo4j_db) as store:
        links = sum(len(targets) for _, targets in store.links(site.site))
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert [sitewalk.browse(db=neo4j_db).url] == opened
    link = f"{neo4j_server.browser}?{opened[0].partition('?')[2]}"  # Docker picks its own port.
    with drawn(link, neo4j_server.password) as (page, refused):
        captions = page.locator("svg g.node").all_text_contents()
        assert len(captions) == site.pages
        assert not any(caption.startswith("http") for caption in captions)
        assert page.locator("svg g.relationship").count() == links
        style = FOLDER / "style.grass"
        drop_file(page, style)
        colour = re.search(r"node\.Page \{[^}]*? color: (#\w+)", style.read_text())[1]
        page.locator(f"svg g.node circle[fill='{colour}']").first.wait_for()
    assert not (neo4j_server.home and refused)

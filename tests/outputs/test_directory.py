"""The report on a whole store, in a real Chromium."""

from itertools import combinations

import pytest

import sitewalk
from tests.support.corpus import corpus, home_of
from tests.support.reports import WORST_CONTRAST, texts
from tests.support.webs import write_warc


@pytest.mark.parametrize("size", [3, 30, 1_000])
def test_the_directory_is_readable_at_any_size(tmp_path, visit, size):
    web = corpus(size, pages=2)
    web[home_of(0)] = web[home_of(0)].replace("<title>", "<title>&lt;/script&gt;&lt;img src=x&gt; ")
    sitewalk.split(write_warc(tmp_path / "web.warc", web), db=tmp_path / "db")
    page = visit(tmp_path / "db", all_sites=True)

    assert sum(int(n.replace(",", "")) for n in texts(page, "#topics h3 span")) == size
    boxes = [node.bounding_box() for node in page.locator("#network .site").all()]
    assert min(size, 30) <= len(boxes) <= 32
    for one, other in combinations(boxes, 2):
        assert (
            abs(one["x"] - other["x"]) > one["width"] or abs(one["y"] - other["y"]) > one["height"]
        )
    assert texts(page, "#outside .url") == ["outside.test/"]

    assert texts(page, "#count") == [f"Showing {min(size, 20)} of {size:,}"]
    page.locator("#words").fill("</script>")
    assert texts(page, "#found .url") == ["site0.test/"]
    assert page.locator("img").count() == 0
    page.get_by_role("button", name="Clear all").click()
    page.locator("[name=topic]").select_option(index=1)
    assert texts(page, "#count")[0].split()[-1] == texts(page, "#topics h3 span")[0]

    phone = {"color_scheme": "dark", "viewport": {"width": 320, "height": 640}}
    page = visit(tmp_path / "db", all_sites=True, **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(WORST_CONTRAST) >= 4.5

"""A gate on quality: sites that real generators build, scored against their own data."""

import socket

import pytest

from benchmarks.content.captures import captured_sites
from benchmarks.corpus.building import build, missing_packages
from benchmarks.webs import Application
from sitewalk.boundary.guided.judge import Judge
from tests.support.needs import unavailable

pytestmark = pytest.mark.xdist_group("real sites")

CONTENT_FLOORS = {"ikiwiki": 0.97, "lazygal": 0.97, "mhonarc": 0.9}
"""A wiki, a gallery and a mail archive. Raise a floor when a change has raised the score."""
BOUNDARY_FLOOR = 0.99


@pytest.fixture(scope="module", params=CONTENT_FLOORS)
def built(request, tmp_path_factory):
    if missing := missing_packages([request.param]):
        unavailable(f"these Debian packages are not installed: {' '.join(missing)}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("corpus") / request.param
    build(request.param, folder, port)
    return folder


def test_content_is_told_from_the_rest(built):
    [site] = captured_sites([built.parent])
    finding, _ = site.judged()
    f1, _ = site.score(d.url for d in finding.decisions if d.in_site and d.kind == "content")
    assert f1 >= CONTENT_FLOORS[built.name]


def test_the_site_stays_whole_from_its_home_and_from_an_inner_page(built):
    web = Application(built)
    for task in web.tasks:
        decisions = web.walk(task.seed, Judge()).decisions
        assert task.f1(d.url for d in decisions if d.in_site) >= BOUNDARY_FLOOR, task.name

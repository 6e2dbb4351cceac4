"""The wheel, installed apart from the clone. It borrows this environment's dependencies."""

import json
import subprocess
import sys
import sysconfig
import venv

from tests.support.commands import ROOT
from tests.support.server import serving
from tests.support.webs import html


def test_the_wheel_runs_the_demo_and_a_crawl_from_another_folder(tmp_path):
    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    output(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env")
    python, sitewalk = tmp_path / "env/bin/python", tmp_path / "env/bin/sitewalk"
    output(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    [packages] = (tmp_path / "env/lib").glob("*/site-packages")
    # A path in a .pth file brings that folder's packages, but not its link to the clone.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    assert output(python, "-c", "import sitewalk; print(sitewalk.__file__)").startswith(
        str(packages)
    )
    assert (packages / "sitewalk/py.typed").exists()
    assert json.loads(output(sitewalk, "demo", "--json", "--report", "r.html"))["topic"]["label"]
    assert "Observatory" in (tmp_path / "r.html").read_text()
    with serving({"/": html("Home", "/a"), "/a": html("A", "/")}) as server:
        site = json.loads(output(sitewalk, "crawl", server.url, "--delay", "0", "--json"))
    assert len(site["key_pages"]) == 2

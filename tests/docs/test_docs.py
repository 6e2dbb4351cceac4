import os
import re
import shlex
import subprocess
import sys

import pytest

import sitewalk
from tests.docs.reference import PATH, commands, reference
from tests.support.commands import BIN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TO_RUN = [ROOT / "README.md", *sorted((ROOT / "docs" / "guides").glob("*.md"))]


def blocks(page, language):
    """The code blocks, each with whether a comment above says that it is not run."""
    pattern = rf"(<!-- not run: [^>]+-->\n)?```{language}\n(.*?)```"
    return [(code, not mark) for mark, code in re.findall(pattern, page.read_text(), re.S)]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def assert_commands_exist(lines):
    known = dict(commands())
    for line in lines:
        words = shlex.split(line, comments=True)
        command = known.get(tuple(words[:2])) or known[tuple(words[:3])]
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags, line


@pytest.mark.parametrize("page", TO_RUN, ids=lambda page: page.name)
def test_the_commands_shown_run(page, tmp_path):
    script = "".join(code for code, is_run in blocks(page, "sh") if is_run)
    assert "sitewalk " in script
    if page.name == "README.md":
        script = "sitewalk demo\n" + script  # As `make demo` has done by then.
    (tmp_path / "pipeline").symlink_to(ROOT / "pipeline")
    (tmp_path / ".venv").symlink_to(BIN.parent)
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-exc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_the_python_shown_runs(tmp_path):
    script = "".join(code for code, _ in blocks(ROOT / "docs" / "python.md", "python"))
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert output.startswith("http://fernhill.test/observatory/ ")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_exists_and_every_link_leads_somewhere(page):
    text = page.read_text().replace("\\\n", " ")
    code = "\n".join(re.findall("```.*?```", text, re.S))
    assert_commands_exist(re.findall(r"^(?:\$ )?(sitewalk [a-z].*)$", code, re.M))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_example_in_each_help_is_a_command_that_exists():
    assert_commands_exist(command.help.partition("Example:")[2] for _, command in commands())


def test_the_reference_is_current():
    assert PATH.read_text(encoding="utf-8") == reference(), "run python -m tests.docs.reference"


def test_every_public_function_is_documented():
    text = (ROOT / "docs" / "python.md").read_text()
    functions = [name for name in sitewalk.__all__ if name.islower()]
    assert [name for name in functions if f"`{name}(" not in text] == []

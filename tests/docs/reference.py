"""Writes docs/commands.md from the help: python -m tests.docs.reference"""

import typer

from sitewalk.cli.app import app
from tests.support.commands import ROOT

PATH = ROOT / "docs" / "commands.md"
PREFACE = """# Commands

This page is generated from `sitewalk COMMAND --help`.

Results go to standard output, and progress and warnings to standard error. The exit status is 0
when done, 1 when the job could not be done, 2 for bad usage or input, and 130 after Ctrl-C.
`sitewalk --install-completion` sets up your shell's completion.
"""


def commands(group=None, words=("sitewalk",)):
    """Each command by the words that name it."""
    group = group or typer.main.get_command(app)
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def reference():
    parts = [PREFACE]
    for words, command in commands():
        context = command.context_class(command, info_name=" ".join(words), terminal_width=100)
        parts.append(f"## {' '.join(words[1:])}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")

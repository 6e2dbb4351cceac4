"""Writes docs/commands.md from the help: python -m tests.docs.reference"""

import re
from collections import Counter

import typer

from sitewalk.cli.app import app
from tests.support.commands import ROOT

PATH = ROOT / "docs" / "commands.md"
PREFACE = """# Commands

This page is generated from `sitewalk COMMAND --help`, which also has an example of each.

Results go to standard output, and progress and warnings to standard error. The exit status is 0
when done, 1 when the job could not be done, 2 for bad usage or input, and 130 after Ctrl-C.
`sitewalk --install-completion` sets up your shell's completion."""


def commands(group=None, words=("sitewalk",)):
    """Each command by the words that name it."""
    group = group or typer.main.get_command(app)
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def help_rows(command):
    """Each argument and flag as it is written, with what the help says of it."""
    context = command.context_class(command)
    rows = filter(None, (parameter.get_help_record(context) for parameter in command.params))
    return [(re.sub(r" <(str|list\[str\])>$", "", name), said) for name, said in rows]


def table(rows):
    lines = ["| Takes | Meaning |", "|---|---|"]
    for name, said in rows:
        cells = (f"`{name}`", " ".join(said.split()))
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines)


def reference():
    uses = Counter(row for _, command in commands() for row in help_rows(command))
    # Two shared rows with one name could not be told apart, so those stay with their commands.
    meanings = Counter(name for (name, _), count in uses.items() if count > 1)
    shared = [row for row, count in uses.items() if count > 1 and meanings[row[0]] == 1]
    parts = [PREFACE]
    for words, command in commands():
        rows = help_rows(command)
        about = " ".join(command.help.partition("Example:")[0].split())
        parts += [f"## {' '.join(words[1:])}", about]
        if own := [row for row in rows if row not in shared]:
            parts.append(table(own))
        names = (f"`{name.split()[0]}`" for name, said in rows if (name, said) in shared)
        parts.append(f"[Shared](#shared): {', '.join(names)}.")
    return "\n\n".join([*parts, "## Shared", table(shared)]) + "\n"


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")

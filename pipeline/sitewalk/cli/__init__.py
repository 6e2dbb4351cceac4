"""The command line. A command parses, calls the Python function of its name, and prints."""

from sitewalk.cli.app import main

__all__ = ["main"]

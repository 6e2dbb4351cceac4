"""From a file on standard input to its HTML and what that lacks, as JSON on standard output.

It runs as a process of its own, since only then can a hostile file be stopped.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module

_MAX_MEMORY_BYTES = 1024**3

if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows and macOS offer no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    reader = import_module(f"{__package__}.{sys.argv[1]}")
    json.dump(reader.as_html(sys.stdin.buffer.read()), sys.stdout)

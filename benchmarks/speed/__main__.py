"""Usage: python -m benchmarks.speed [NAME ...]; with no name, all of them."""

import sys
import tempfile
from pathlib import Path

from benchmarks.speed import live, offline, wiki
from benchmarks.speed.measure import compiled

BENCHMARKS = {
    "python-manual": live.python_manual,
    "postgresql-manual": live.postgresql_manual,
    "slow-server": live.slow_server,
    "wiki": wiki.time_to_content,
    "archive": offline.archive,
    "archive-of-manuals": offline.archive_of_manuals,
    "large-site": offline.large_site,
    "large-site-neo4j": offline.large_site_in_neo4j,
    "many-sites": offline.many_sites,
    "help": offline.help_text,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"No benchmark {unknown.pop()}. There are: {', '.join(BENCHMARKS)}")
compiled(Path(__file__).parents[2])
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))

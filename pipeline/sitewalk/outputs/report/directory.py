"""The report on a whole store: its sites by topic, their network, and the doubts to look at."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sitewalk.outputs.corpus import Corpus
from sitewalk.outputs.report import words
from sitewalk.outputs.report.doubts import calls_in
from sitewalk.outputs.report.network import BOX, lay_out_network
from sitewalk.outputs.report.rendering import render
from sitewalk.stages.citations import cited_outside

NO_TOPIC = "No sure topic"
_MOST_DOUBTS = 30
_MOST_OUTSIDE = 20
_COLOURS = 8


def render_directory(corpus: Corpus) -> Iterator[str]:
    rows: list[dict[str, Any]] = [
        row | {"group": row["topic"] if row["topic_status"] == "ok" else NO_TOPIC}
        for row in corpus.rows
    ]
    topics: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (-row["cited_by"], -row["content"])):
        topics[row["group"]].append(row)
    names = sorted(topics, key=lambda name: (name == NO_TOPIC, -len(topics[name]), name))
    by_home = {row["site"]: row for row in rows}
    calls = [(site, call) for site in corpus.sites for call in calls_in(site)]
    calls.sort(key=lambda each: -each[1].pages * (1 - each[1].confidence))
    between = Counter(
        (by_home[each.source]["group"], by_home[each.target]["group"]) for each in corpus.links
    )
    columns = ("site", "group", "content", "cited_by", "cites", "stopped")
    return render(
        "directory",
        corpus.store,
        data=[[words.headline(row["title"]), *(row[name] for name in columns)] for row in rows],
        corpus=corpus,
        by_home=by_home,
        topics={name: topics[name] for name in names},
        colours={name: n for n, name in enumerate(names[:_COLOURS]) if name != NO_TOPIC},
        network=lay_out_network(corpus.links) if corpus.links else None,
        box=BOX,
        between=between,
        calls=calls[:_MOST_DOUBTS],
        all_calls=len(calls),
        outside=cited_outside(corpus.store, corpus.store.sites())[:_MOST_OUTSIDE],
    )

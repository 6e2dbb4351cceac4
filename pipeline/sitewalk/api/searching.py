"""Searching the stored sites."""

import os

from sitewalk.db import Db, open_store
from sitewalk.errors import InputError
from sitewalk.options import AnyPath
from sitewalk.results import Passage
from sitewalk.stages.search import find_passages
from sitewalk.store.lookup import find_site


def search(
    query: str,
    *,
    site: str | None = None,
    top: int = 10,
    embeddings: bool | AnyPath = False,
    db: Db = None,
) -> list[Passage]:
    """The best passages of one site's content, or of every site's. Any text is a valid query.

    `embeddings` also compares meanings: True for the default sentence model, or another's name or
    folder. The first search builds the index, and later ones bring it up to date.
    """
    if top < 1:
        raise InputError(f"--top must be at least 1, not {top}.")
    with open_store(db) as store:
        home = find_site(store, site).home if site or not store.count_sites() else None
        encoder = None
        if embeddings:
            from sitewalk.topics.embeddings import DEFAULT_ENCODER, load_encoder

            encoder = load_encoder(DEFAULT_ENCODER if embeddings is True else os.fspath(embeddings))
        found = find_passages(store, query.encode(errors="replace").decode(), home, top, encoder)
    return [
        Passage(
            link=entry.link,
            url=entry.url,
            title=entry.title,
            headings=list(entry.headings),
            text=entry.text,
            score=round(score, 4),
        )
        for entry, score in found
    ]

"""The main text of a stored site's pages: worked out on first use, and then read from the store."""

from sitewalk.content.text.packed import Facts
from sitewalk.stages.texts.comparison import Edit, TextComparison
from sitewalk.stages.texts.hashes import hash_of
from sitewalk.stages.texts.passages import CHUNK_SIZE, Chunk, chunks_of, site_chunks
from sitewalk.stages.texts.stored import PageText, facts_of, texts_of

__all__ = [
    "CHUNK_SIZE",
    "Chunk",
    "Edit",
    "Facts",
    "PageText",
    "TextComparison",
    "chunks_of",
    "facts_of",
    "hash_of",
    "site_chunks",
    "texts_of",
]

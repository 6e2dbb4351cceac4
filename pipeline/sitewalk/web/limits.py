"""How large one input may be. Past a limit that input is refused and the crawl goes on."""

MB = 1024 * 1024

MAX_BODY_BYTES = 16 * MB
MAX_DECODED_BYTES = 32 * MB
MAX_SITEMAP_BYTES = 50 * MB  # The sitemap protocol's own limit.
MAX_SITEMAPS = 10_000
MAX_ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks that at least 500 KiB be read.
MAX_LINKS = 50_000
MAX_TAGS = 1_000_000
MAX_NESTING = 4_000
MAX_ATTRIBUTES = 1_000
MAX_URL_BYTES = 4_000  # Neo4j cannot index a value of more than about 8 kB.
MAX_REDIRECTS = 20
MAX_REQUISITES = 100_000
MAX_SCRIPT_REQUESTS = 500  # Of one page in a browser.
MAX_ZIP_MEMBERS = 10_000
MAX_EXPANSION = 200  # Of an archive that has to be unpacked to disk.
MAX_PAUSE_SECONDS = 120.0


class UnreadableError(Exception):
    """One response is past a limit or damaged. The message completes "Not read: ..."."""

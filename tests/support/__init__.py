"""Small webs for tests, served from memory, from a WARC or from a real loopback server."""

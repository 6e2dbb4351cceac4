"""Offline input: WARC and WACZ files and mirror folders, read as if they were the web."""

from sitewalk.web.archives.archive import Archive

__all__ = ["Archive"]

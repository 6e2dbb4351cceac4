"""The add-on: ADDONS = {"sitewalk_scrapy.addon.Sitewalk": 900} gives any project the walker."""

from typing import Self

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings, Settings

from sitewalk import __version__
from sitewalk_scrapy.user_settings import SCHEDULER, is_given

USER_AGENT = f"sitewalk/{__version__} (finds the boundary of a website; obeys robots.txt)"

_OURS = "sitewalk_scrapy.middlewares"
_STOCK = "scrapy.downloadermiddlewares"
_DEFAULTS = {
    "USER_AGENT": USER_AGENT,
    "DEFAULT_REQUEST_HEADERS": {},
    "SCHEDULER": SCHEDULER,
    # The walks bound the requests in flight, and Throttle those to each host.
    "CONCURRENT_REQUESTS": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 10_000,
    "CONCURRENT_ITEMS": 1,
    "LOGSTATS_INTERVAL": 0,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "WARN_ON_GENERATOR_RETURN_VALUE": False,
    "FEED_EXPORT_ENCODING": "utf-8",
}
# The walk sees every redirect and error, and an archive's are read by the same code, so Scrapy's
# middlewares for those are left out. Its robots.txt one would take a failed fetch for permission.
_MIDDLEWARES = {
    f"{_OURS}.addresses.AddressGuard": 100,
    f"{_OURS}.robots.Robots": 200,
    f"{_OURS}.retry.Retry": 550,
    f"{_OURS}.credentials.Credentials": 890,  # After any middleware that may change the URL.
    f"{_OURS}.throttle.Throttle": 950,  # After the cache, whose answers need not wait.
}
# Each costs time at every request, so it is there only if this setting calls for it.
_MIDDLEWARES_IF = {
    "HTTPAUTH_USER": {f"{_STOCK}.httpauth.HttpAuthMiddleware": 300},
    "HTTPAUTH_PASS": {f"{_STOCK}.httpauth.HttpAuthMiddleware": 300},
    "DEFAULT_REQUEST_HEADERS": {f"{_STOCK}.defaultheaders.DefaultHeadersMiddleware": 400},
    "DOWNLOADER_MIDDLEWARES": {f"{_OURS}.decoding.Decoding": 590},
    "SPIDER_MIDDLEWARES": {f"{_OURS}.decoding.Decoding": 590},
    "HTTPCACHE_ENABLED": {f"{_STOCK}.httpcache.HttpCacheMiddleware": 900},
}


class Sitewalk:
    """Replaces Scrapy's base tables, which the user's own then add to, for our spiders only."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @classmethod
    def update_pre_crawler_settings(cls, settings: BaseSettings) -> None:
        modules = dict.fromkeys([*settings.getlist("SPIDER_MODULES"), "sitewalk_scrapy.spiders"])
        settings.set("SPIDER_MODULES", list(modules), settings.getpriority("SPIDER_MODULES") or 0)

    def update_settings(self, settings: Settings) -> None:
        if not getattr(self._crawler.spider, "uses_sitewalk", False):
            return
        settings.setdict(_DEFAULTS, "addon")

        middlewares = dict(_MIDDLEWARES)
        for name, called_for in _MIDDLEWARES_IF.items():
            if is_given(settings, name) and settings[name]:
                middlewares |= called_for
        if settings.getbool("DOWNLOADER_STATS"):
            middlewares[f"{_STOCK}.stats.DownloaderStats"] = 850
        settings.set("DOWNLOADER_MIDDLEWARES_BASE", middlewares, "addon")
        settings.set("SPIDER_MIDDLEWARES_BASE", {}, "addon")

        extensions = settings.getdict("EXTENSIONS_BASE")
        del extensions["scrapy.extensions.closespider.CloseSpider"]
        extensions["sitewalk_scrapy.extensions.CloseWalker"] = 0
        if not settings.getbool("TELNETCONSOLE_ENABLED"):
            del extensions["scrapy.extensions.telnet.TelnetConsole"]
        if not settings.getbool("REMOTE_CONTROL_ENABLED"):
            del extensions["scrapy.extensions.remote_control.RemoteControl"]
        settings.set("EXTENSIONS_BASE", extensions, "addon")

        # Scrapy rewrites the base table of handlers later, at a priority that this must beat.
        handlers = dict.fromkeys(settings["DOWNLOAD_HANDLERS_BASE"])
        handlers |= dict.fromkeys(("http", "https"), "sitewalk_scrapy.handler.GuardedHandler")
        handlers |= settings.getdict("DOWNLOAD_HANDLERS")
        settings.set("DOWNLOAD_HANDLERS", handlers, "cmdline")

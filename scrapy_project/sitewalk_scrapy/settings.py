"""Scrapy's settings. What a user may change is in CrawlOptions, and set with `-a`."""

from scrapy.settings import default_settings

from sitewalk import __version__

BOT_NAME = "sitewalk"
USER_AGENT = f"sitewalk/{__version__} (finds the boundary of a website; obeys robots.txt)"
SPIDER_MODULES = ["sitewalk_scrapy.spiders"]
COMMANDS_MODULE = "sitewalk_scrapy.commands"
SCHEDULER = "sitewalk_scrapy.scheduler.WalkScheduler"
ITEM_PIPELINES = {"sitewalk_scrapy.pipelines.GraphPipeline": 100}

# A Twisted reactor cannot start twice in one process, and a plain event loop can.
TWISTED_REACTOR_ENABLED = False
DOWNLOAD_HANDLERS = {
    **dict.fromkeys(default_settings.DOWNLOAD_HANDLERS_BASE),
    **dict.fromkeys(("http", "https"), "sitewalk_scrapy.handler.GuardedHandler"),
}

# The walk sees every redirect and error, and an archive's are read by the same code, so Scrapy's
# own middlewares are off. Its robots.txt one would also take a failed fetch for permission.
SPIDER_MIDDLEWARES = dict.fromkeys(default_settings.SPIDER_MIDDLEWARES_BASE)
DOWNLOADER_MIDDLEWARES = {
    **dict.fromkeys(default_settings.DOWNLOADER_MIDDLEWARES_BASE),
    "sitewalk_scrapy.middlewares.addresses.AddressGuard": 100,
    "sitewalk_scrapy.middlewares.robots.Robots": 200,
    "sitewalk_scrapy.middlewares.credentials.Credentials": 300,
    "sitewalk_scrapy.middlewares.retry.Retry": 400,
    "sitewalk_scrapy.middlewares.throttle.Throttle": 500,
}

# The walks bound the requests in flight, and Throttle those to each host.
CONCURRENT_REQUESTS = 0
CONCURRENT_REQUESTS_PER_DOMAIN = 10_000
CONCURRENT_ITEMS = 1

TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
EXTENSIONS = {
    "scrapy.extensions.telnet.TelnetConsole": None,
    "scrapy.extensions.remote_control.RemoteControl": None,
    "scrapy.extensions.logstats.LogStats": None,
}
WARN_ON_GENERATOR_RETURN_VALUE = False
FEED_EXPORT_ENCODING = "utf-8"
LOG_LEVEL = "INFO"

from typing import Any, Self

from scrapy import Spider
from scrapy.crawler import Crawler

from sitewalk_scrapy.addon import Sitewalk
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.user_settings import refuse_unsupported


class GuardedSpider(Spider):
    """Its requests pass our middlewares, whether or not the project lists the add-on."""

    uses_sitewalk = True
    network: Network

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        refuse_unsupported(crawler.settings)
        crawler.settings.setdefault_in_component_priority_dict("ADDONS", Sitewalk, 900)
        return super().from_crawler(crawler, *args, **kwargs)

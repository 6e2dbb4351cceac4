"""The settings of this Scrapy project. All that the walker needs is in the add-on."""

from sitewalk_scrapy import addon

BOT_NAME = "sitewalk"
USER_AGENT = addon.USER_AGENT
ADDONS = {"sitewalk_scrapy.addon.Sitewalk": 900}
SPIDER_MODULES = ["sitewalk_scrapy.spiders"]
COMMANDS_MODULE = "sitewalk_scrapy.commands"
LOG_LEVEL = "INFO"

# A Twisted reactor cannot start twice in one process, and a plain event loop can.
TWISTED_REACTOR_ENABLED = False

"""What the walker makes of Scrapy's standard settings: each one works, or is refused by name."""

import logging
from fnmatch import fnmatch
from typing import Any

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, default_settings
from scrapy.utils.misc import load_object

from sitewalk.errors import InputError
from sitewalk.web.limits import MAX_REDIRECTS

logger = logging.getLogger(__name__)

SCHEDULER = "sitewalk_scrapy.scheduler.WalkScheduler"
_MOST_CONNECTIONS = 32
_UNSUPPORTED = {
    "ROBOTSTXT_OBEY ROBOTSTXT_PARSER": "it always obeys robots.txt, as RFC 9309 reads it",
    "DEPTH_*": "a walk has no depth. Use -a max_pages=N",
    "SCHEDULER* DUPEFILTER_* RETRY_PRIORITY_ADJUST": "the walk chooses each next URL, once",
    "JOBDIR": "it resumes from its store. Use -a db=FOLDER",
    "REDIRECT_* METAREFRESH_*": f"the walk follows redirects itself, {MAX_REDIRECTS} in a row",
    "HTTPERROR_*": "the walk sees every status",
    "REFERER_ENABLED REFERRER_*": "it sends no Referer",
    "URLLENGTH_LIMIT DOWNLOAD_WARNSIZE": "it has its own limits, which docs/limits.md lists",
    "COOKIES_DEBUG": "it never logs a cookie",
    "HTTPPROXY_AUTH_ENCODING": "a proxy's password is always sent in Latin-1",
    "RETRY_EXCEPTIONS RETRY_GIVE_UP_LOG_LEVEL DOWNLOAD_FAIL_ON_DATALOSS": (
        "it retries each broken connection, and counts the failures in a warning"
    ),
    "DNS* TWISTED_DNS_RESOLVER CONCURRENT_REQUESTS_PER_IP": (
        "its address guard looks each name up itself"
    ),
    "DOWNLOAD_VERIFY_CERTIFICATES": "it always checks certificates. Name yours in $SSL_CERT_FILE",
    "DOWNLOAD_TLS_* DOWNLOADER_CLIENT* DOWNLOAD_BIND_ADDRESS HTTP2_* HTTPX_*": (
        "it makes its own connections, with the system's defaults"
    ),
}
# What the walker does anyway, where that is not Scrapy's default.
_AS_IT_IS: dict[str, Any] = {
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "REFERER_ENABLED": False,
    "HTTPERROR_ALLOW_ALL": True,
    "CONCURRENT_REQUESTS_PER_IP": 0,
}


def is_given(settings: BaseSettings, name: str) -> bool:
    return (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["addon"]


def options_in(settings: BaseSettings) -> dict[str, str]:
    """The spider's arguments that standard settings stand for."""
    names = {"DOWNLOAD_DELAY": "delay", "DOWNLOAD_TIMEOUT": "timeout"}
    options = {names[name]: str(settings[name]) for name in names if is_given(settings, name)}
    if is_given(settings, name := "CONCURRENT_REQUESTS_PER_DOMAIN"):
        options["concurrency"] = str(min(settings.getint(name), _MOST_CONNECTIONS))
    return options


def refuse_unsupported(settings: BaseSettings) -> None:
    """One that the whole project sets may be meant for its other spiders, so gets a warning."""
    for name in [str(name) for name in settings if is_given(settings, str(name))]:
        why = next(
            (why for names, why in _UNSUPPORTED.items() if _is_among(name, names.split())), None
        )
        if why is None or _is_harmless(settings, name):
            continue
        message = f"The walker does not use the setting {name}: {why}."
        if (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["project"]:
            raise InputError(f"{message}\nLeave the setting out.")
        logger.warning("%s", message)
        if name == "SCHEDULER":
            settings.set(name, SCHEDULER, "spider")
    if settings.getbool("TWISTED_REACTOR_ENABLED") and "asyncio" not in str(
        settings["TWISTED_REACTOR"]
    ):
        raise InputError(
            "The walker needs asyncio, and TWISTED_REACTOR names another reactor.\n"
            "Run it with -s TWISTED_REACTOR_ENABLED=0"
        )


def _is_among(name: str, patterns: list[str]) -> bool:
    is_standard = name in vars(default_settings) or name in _AS_IT_IS
    return is_standard and any(fnmatch(name, pattern) for pattern in patterns)


def _is_harmless(settings: BaseSettings, name: str) -> bool:
    if name == "SCHEDULER":
        return load_object(SCHEDULER) in load_object(settings[name]).__mro__
    usual = _AS_IT_IS[name] if name in _AS_IT_IS else getattr(default_settings, name)
    if isinstance(usual, bool):
        return settings.getbool(name) is usual
    return str(settings[name]) == str(usual)

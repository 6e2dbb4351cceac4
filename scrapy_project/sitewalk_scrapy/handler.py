"""Downloads over aiohttp: only to checked addresses, and only as much as is worth reading."""

import re
import socket
import ssl
import time

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response
from yarl import URL

from sitewalk.crawling.fleet import Want
from sitewalk.options import CrawlOptions
from sitewalk.web.compression import ACCEPT_ENCODING
from sitewalk.web.documents.formats import ZIP_START
from sitewalk.web.documents.reading import MAX_DOCUMENT_BYTES
from sitewalk.web.fetch import Outcome
from sitewalk.web.limits import MAX_BODY_BYTES, MAX_ROBOTS_BYTES, MB
from sitewalk.web.responses import body_limit, is_readable_document
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.request import NoResponseError, PassingError, Purpose
from sitewalk_scrapy.user_settings import is_given

_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10.0)
_START = 65_536
_MAX_HEADER_BYTES = 65_536
_REQUISITE_TYPE = re.compile(r"\s*(?:image/|font/|text/css|\w+/(?:x-)?javascript)", re.I)


class GuardedHandler(BaseDownloadHandler):
    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._network = Network.of(crawler)
        settings = crawler.settings
        self._uses_environment = settings.getbool("HTTPPROXY_ENABLED")
        is_capped = is_given(settings, "DOWNLOAD_MAXSIZE")
        self._most_bytes = settings.getint("DOWNLOAD_MAXSIZE") if is_capped else 0
        # Programs that replay a WARC seldom undo br or zstd.
        encodings = "gzip, deflate" if self._network.options.warc else ACCEPT_ENCODING
        resolver = _CheckedResolver(self._network)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, resolver=resolver, use_dns_cache=False),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            headers={
                "User-Agent": settings["USER_AGENT"] or "",
                "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
                "Accept-Encoding": encodings
                if settings.getbool("COMPRESSION_ENABLED")
                else "identity",
            },
        )

    async def download_request(self, request: Request) -> Response:
        want, purpose = self._network.errand_of(request)
        want.crawl.requests += 1
        seconds = float(request.meta.get("download_timeout", self._network.options.timeout))
        try:
            async with self._network.until_halted(seconds):
                return await self._download(request, want, purpose)
        except aiohttp.ConnectionTimeoutError as error:
            raise PassingError("its host did not accept a connection", attempts=1) from error
        except TimeoutError as error:
            attempts = 1 if purpose == "rules" else 2
            raise PassingError(f"it timed out after {seconds:g} s", attempts=attempts) from error
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise _in_words(error) from error

    async def close(self) -> None:
        await self._session.close()

    async def _download(self, request: Request, want: Want, purpose: Purpose) -> Response:
        sent = {str(name): str(value) for name, value in request.headers.to_unicode_dict().items()}
        for_proxy = {}
        if request.url.startswith("https:") and "Proxy-Authorization" in sent:
            for_proxy["Proxy-Authorization"] = sent.pop("Proxy-Authorization")
        started = time.monotonic()
        async with self._session.request(
            request.method,
            URL(request.url, encoded=True),
            headers=sent,
            data=request.body or None,
            proxy=self._network.proxy_for(request, uses_environment=self._uses_environment),
            proxy_headers=for_proxy,
            allow_redirects=False,
            timeout=_TIMEOUT,
        ) as reply:
            request.meta["download_latency"] = time.monotonic() - started
            limit = self._limit(request.url, want.crawl.options, purpose, reply)
            if limit == MAX_BODY_BYTES < (reply.content_length or 0):
                raise NoResponseError(Outcome.UNREADABLE, f"it is larger than {limit // MB} MB")
            body = bytearray()
            while limit and len(body) <= limit and (chunk := await reply.content.readany()):
                body += chunk
                if len(body) - len(chunk) < _START <= len(body) and purpose == "walk":
                    limit = _limit_by_start(request.url, reply, bytes(body), limit)
                if 0 < self._most_bytes < len(body):
                    raise NoResponseError(Outcome.FORBIDDEN, "it is larger than DOWNLOAD_MAXSIZE")
            headers = Headers()
            for name, value in reply.raw_headers:
                headers.appendlist(name, value)
            flags = [] if reply.content.at_eof() and len(body) <= limit else ["cut"]
            return Response(request.url, reply.status, headers, bytes(body), flags)

    def _limit(
        self, url: str, options: CrawlOptions, purpose: Purpose, reply: aiohttp.ClientResponse
    ) -> int:
        content_type = reply.headers.get("Content-Type", "")
        if purpose == "rules" or reply.status >= 300:
            return MAX_ROBOTS_BYTES
        if purpose == "status":
            return 0
        # A linked image may be a requisite too, and a replay must not find its record cut.
        is_requisite = options.requisites and _REQUISITE_TYPE.match(content_type)
        return (
            MAX_BODY_BYTES
            if purpose == "asset" or is_requisite
            else body_limit(url, content_type, documents=options.documents)
        )


def _limit_by_start(url: str, reply: aiohttp.ClientResponse, start: bytes, limit: int) -> int:
    """A download of no stated type is left, once its start shows that it is no document."""
    content_type = reply.headers.get("Content-Type", "")
    disposition = reply.headers.get("Content-Disposition", "")
    if limit != MAX_DOCUMENT_BYTES or reply.headers.get("Content-Encoding"):
        return limit
    may_be_word = start.startswith(ZIP_START) and b"[Content_Types]" in start
    is_document = may_be_word or is_readable_document(url, content_type, disposition, start)
    return limit if is_document else body_limit(url, content_type)


class _CheckedResolver(AbstractResolver):
    """Gives the addresses that AddressGuard saw. Only the name of a proxy is looked up here."""

    def __init__(self, network: Network) -> None:
        self._network = network

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        if self._network.is_proxy(host):
            return await aiohttp.ThreadedResolver().resolve(host, port, family)
        lookup = self._network.lookups.find(host)
        if lookup is None:
            raise OSError(f"the name {host} was not checked")
        return [
            ResolveResult(
                hostname=host,
                host=address,
                port=port,
                family=socket.AF_INET6 if ":" in address else socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
            for address in (await lookup)[1]
        ]

    async def close(self) -> None:
        pass


def _in_words(error: Exception) -> NoResponseError:
    """aiohttp's own messages can hold a proxy's password, so none is passed on."""
    match error:
        case aiohttp.ClientConnectorCertificateError():
            cause = getattr(error.certificate_error, "verify_message", "it is invalid")
            return NoResponseError(Outcome.UNREACHABLE, f"its certificate is not trusted: {cause}")
        case aiohttp.ClientSSLError() | ssl.SSLError():
            return NoResponseError(Outcome.UNREACHABLE, "no secure connection could be made")
        case aiohttp.ClientProxyConnectionError():
            return PassingError("the proxy could not be reached", attempts=1)
        case aiohttp.ClientHttpProxyError():
            return PassingError(f"the proxy answered {error.status}", attempts=1)
        case aiohttp.ClientConnectorError():
            is_refused = isinstance(error.os_error, ConnectionRefusedError)
            detail = (
                "its host refused the connection" if is_refused else "its host cannot be reached"
            )
            return PassingError(detail, attempts=2)
        case aiohttp.ClientResponseError() | ValueError():
            return NoResponseError(Outcome.UNREACHABLE, "its answer is not valid HTTP")
    return PassingError("the connection broke off")

"""Gives the user's own middlewares what they expect: a response with `text` and `css`."""

from scrapy import Request
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from sitewalk.web.compression import decompress
from sitewalk.web.limits import MAX_SITEMAP_BYTES, UnreadableError


class Decoding:
    def process_response(self, request: Request, response: Response) -> Response:
        headers = response.headers.copy()
        encoding = b",".join(headers.pop("Content-Encoding", None) or []).decode("latin-1")
        try:
            body = decompress(response.body, encoding, MAX_SITEMAP_BYTES)
        except UnreadableError:
            return response  # The reader meets the same fault, and reports it.
        kind = responsetypes.from_args(headers, response.url, body=body)
        return kind(response.url, response.status, headers, body, response.flags)

"""Makes each request wait for its host's pace."""

from scrapy.http import Response

from sitewalk.web.fetch import Outcome
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.request import AbandonedError, NoResponseError, WalkRequest


class Throttle(Middleware):
    async def process_request(self, request: WalkRequest) -> None:
        pace = self.network.pace(request.host)
        async with self.network.until_halted():
            await pace.wait_for_turn()
        if request.want.crawl.stopped and request.purpose == "walk":
            pace.pass_turn()
            raise AbandonedError
        if pace.is_given_up:
            pace.pass_turn()
            raise NoResponseError(Outcome.UNREACHABLE, "its host has stopped answering")
        request.sent_at = pace.start_turn()

    def process_response(self, request: WalkRequest, response: Response) -> Response:
        self._end_turn(request)
        return response

    def process_exception(self, request: WalkRequest, exception: Exception) -> None:
        self._end_turn(request)

    def _end_turn(self, request: WalkRequest) -> None:
        if request.sent_at is not None:
            self.network.pace(request.host).end_turn(request.sent_at)
            request.sent_at = None

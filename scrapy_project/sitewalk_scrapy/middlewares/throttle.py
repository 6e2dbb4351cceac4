"""Makes each request wait for its host's pace."""

import asyncio

from scrapy import Request
from scrapy.http import Response

from sitewalk.web.fetch import Outcome
from sitewalk.web.urls import origin, place
from sitewalk_scrapy.middlewares.base import Middleware
from sitewalk_scrapy.network import Network
from sitewalk_scrapy.pace import Pace
from sitewalk_scrapy.request import AbandonedError, NoResponseError, host_of

_PATIENCE_WITH_OTHERS = 4  # A check must not sit out the pauses of another site.


class Throttle(Middleware):
    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._turns: dict[Request, tuple[Pace, float]] = {}

    async def process_request(self, request: Request) -> None:
        pace, errand = self.network.pace(host_of(request)), self.network.errand_of(request)
        if errand.purpose == "status" and _is_another_host(request.url, errand.want.crawl.seed):
            pace.patience = _PATIENCE_WITH_OTHERS
        async with self.network.until_halted():
            await pace.wait_for_turn()
        if errand.want.crawl.stopped and errand.purpose == "walk":
            pace.pass_turn()
            raise AbandonedError
        if pace.is_given_up:
            pace.pass_turn()
            detail = f"its host has stopped answering: {pace.patience} failures in a row"
            raise NoResponseError(Outcome.UNREACHABLE, detail)
        self._turns[request] = pace, pace.start_turn()
        # A later middleware that swaps the request keeps both methods below from being called.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._end_turn(request))

    def process_response(self, request: Request, response: Response) -> Response:
        self._end_turn(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._end_turn(request)

    def _end_turn(self, request: Request) -> None:
        if request in self._turns:
            pace, sent_at = self._turns.pop(request)
            pace.end_turn(sent_at)


def _is_another_host(url: str, seed: str) -> bool:
    return place(origin(url)) != place(origin(seed))

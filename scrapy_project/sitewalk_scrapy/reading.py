"""Hands responses to the reader processes in batches, since each hand-over has a cost."""

import asyncio

from sitewalk.web.fetch import Response
from sitewalk.web.readers import Answer, Readers, is_slow

_MOST_IN_A_BATCH = 12


class BatchReader:
    """A response waits for company only while every reader has work."""

    def __init__(self) -> None:
        self._readers = Readers()
        self._waiting: list[tuple[Response, asyncio.Future[Answer]]] = []
        self._batches_out = 0

    async def read(self, response: Response) -> Answer:
        if is_slow(response):
            return (await asyncio.wrap_future(self._readers.submit([response])))[0]
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((response, answer))
        if len(self._waiting) == 1:
            asyncio.get_running_loop().call_soon(self._send_if_due)
        elif len(self._waiting) >= _MOST_IN_A_BATCH:
            self._send()
        return await answer

    def close(self) -> None:
        self._readers.close()

    def _send_if_due(self) -> None:
        if self._waiting and self._batches_out < self._readers.count:
            self._send()

    def _send(self) -> None:
        batch, self._waiting = self._waiting, []

        def deliver(reading: asyncio.Future[list[Answer]]) -> None:
            self._batches_out -= 1
            for number, (_, answer) in enumerate(batch):
                if answer.done() or reading.cancelled():
                    answer.cancel()
                elif error := reading.exception():
                    answer.set_exception(error)
                else:
                    answer.set_result(reading.result()[number])
            self._send_if_due()

        self._batches_out += 1
        reading = self._readers.submit([response for response, _ in batch])
        asyncio.wrap_future(reading).add_done_callback(deliver)

"""The URLs that the walk has asked for, and those that it must hand out next."""

from collections import deque
from collections.abc import Callable


class Requests:
    def __init__(self, seed: str, is_barred: Callable[[str], bool]) -> None:
        self.answered = {seed}
        self._asked = {seed}
        self._is_barred = is_barred
        self._due: deque[str] = deque()

    @property
    def out(self) -> int:
        return len(self._asked) - len(self.answered)

    def may_ask(self, url: str) -> bool:
        return url not in self._asked and not self._is_barred(url)

    def will_answer(self, url: str) -> bool:
        """Whether an answer is on its way, or can be had."""
        return url not in self.answered and (url in self._asked or not self._is_barred(url))

    def ask(self, url: str) -> None:
        """Put `url` ahead of the frontier, unless it is out already."""
        if self.may_ask(url):
            self._asked.add(url)
            self._due.append(url)

    def next_url(self) -> str | None:
        return self._due.popleft() if self._due else None

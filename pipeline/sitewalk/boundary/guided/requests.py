"""The URLs that the walk has asked for, and the probes that it must ask for next."""

from collections import deque

from sitewalk.boundary.scope import Scope


class Requests:
    def __init__(self, seed: str) -> None:
        self.corrections = Scope([])
        self.answered = {seed}
        self._asked = {seed}
        self._probes: deque[str] = deque()

    def may_ask(self, url: str) -> bool:
        if url in self._asked:
            return False
        rule = self.corrections.rule_for(url)
        return rule is None or rule.include

    def will_answer(self, url: str) -> bool:
        """Whether an answer is on its way, or can be had."""
        return url not in self.answered and (url in self._asked or self.may_ask(url))

    def ask(self, url: str) -> None:
        """Put `url` ahead of the frontier, unless it is out already."""
        if self.may_ask(url):
            self._asked.add(url)
            self._probes.append(url)

    def next_url(self) -> str | None:
        return self._probes.popleft() if self._probes else None

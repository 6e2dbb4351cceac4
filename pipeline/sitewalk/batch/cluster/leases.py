"""Locks in Redis that last only while their worker lives."""

import threading
from typing import Self

from redis import Redis, RedisError
from redis.lock import Lock

LEASE_SECONDS = 10


class Leases:
    """Nobody waits for one while holding another, so workers cannot deadlock."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._held: dict[str, Lock] = {}
        self._ended = threading.Event()
        self._renewing = threading.Thread(target=self._renew, daemon=True)
        self._is_lost = False

    def __enter__(self) -> Self:
        self._renewing.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._renewing.join()
        for lock in self._held.values():
            if lock.owned():
                lock.release()

    def take(self, name: str) -> bool:
        if name not in self._held:
            lock = self._redis.lock(name, timeout=LEASE_SECONDS, thread_local=False)
            if lock.acquire(blocking=False):
                self._held[name] = lock
        return name in self._held and not self._is_lost

    def _renew(self) -> None:
        while not self._ended.wait(LEASE_SECONDS / 5):
            try:
                for lock in list(self._held.values()):
                    lock.reacquire()
            except RedisError:
                self._is_lost = True

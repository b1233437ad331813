"""A cache that processes share through Redis, and that each keeps alone while Redis is down."""

import logging
import time
from functools import partialmethod
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 10  # After a failure, so that only one request in many waits for the timeout.


class SharedCache(BaseCache):
    down_until = 0.0  # On the class, because each thread has its own instance.

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        timeouts = {"socket_connect_timeout": TIMEOUT_SECONDS, "socket_timeout": TIMEOUT_SECONDS}
        self.shared = RedisCache(location, params | {"OPTIONS": timeouts})
        self.own = LocMemCache(location, params)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.down_until:
            try:
                return getattr(self.shared, method)(*args, **kwargs)
            except RedisError as error:
                SharedCache.down_until = time.monotonic() + REST_SECONDS
                logger.warning("Redis is down, so this process keeps its own cache: %s", error)
        return getattr(self.own, method)(*args, **kwargs)

    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    touch = partialmethod(_call, "touch")
    incr = partialmethod(_call, "incr")
    delete = partialmethod(_call, "delete")

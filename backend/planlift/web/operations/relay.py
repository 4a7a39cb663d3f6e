"""The channel layer. Valkey keeps no news, so a socket that may have missed some is closed."""

import asyncio
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.asyncio import Redis
from redis.exceptions import RedisError

SERVICE_RESTART = 1012


class Relay(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Its parent subscribes again in silence. A browser catches up only when its socket opens anew."""

    def __init__(self, url: str, **options: Any) -> None:
        super().__init__(hosts=[{"address": url, **options}])
        self._url, self._options = url, options
        self._watches: dict[asyncio.AbstractEventLoop, asyncio.Task[None]] = {}

    async def new_channel(self, prefix: str = "specific.") -> str:
        channel: str = await self._get_layer().new_channel(prefix)
        if (loop := asyncio.get_running_loop()) not in self._watches:
            self._watches[loop] = asyncio.create_task(self._close_sockets_once_lost())
            self._watches[loop].add_done_callback(lambda _: self._watches.pop(loop))
        return channel

    async def _close_sockets_once_lost(self) -> None:
        with suppress(RedisError, OSError):
            async with Redis.from_url(self._url, **self._options) as valkey, valkey.pubsub() as watch:
                # Nothing is ever sent here. Valkey closes other idle connections, but not a subscriber's.
                await watch.subscribe("planlift.watch")
                while True:
                    await watch.get_message(timeout=None)
        for queue in self.channels.values():
            queue.put_nowait(self.serialize({"type": "websocket.disconnect", "code": SERVICE_RESTART}))

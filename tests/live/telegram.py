"""The playground by itself, as the Telegram of a bot that has a token."""

import asyncio
import time
from contextlib import contextmanager
from functools import partial
from threading import Thread

from aiohttp import web

from liarpoker import ports
from liarpoker.playground.app import create_app
from tests.operating.relay import relay_to

TOKEN = "4242:the-right-token"


class WallClock:
    async def now(self):
        return time.time()


@contextmanager
def stand_in(webhook_port=None, port=0, **options):
    """With a port, a relay posts the updates there for as long as a webhook is set."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()
    app = create_app(token=TOKEN, clock=WallClock(), **options)
    if webhook_port:
        app.cleanup_ctx.append(partial(relay_to, webhook_port))
    runner = web.AppRunner(app, shutdown_timeout=1)

    def do(coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    with ports.listen(port) as listener:
        try:
            do(runner.setup())
            do(web.SockSite(runner, listener).start())
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            do(runner.cleanup())
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

"""A loopback proxy between the workers and the engine, which can hold their requests to run a job."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from tests.scheduler.polling import until


@asynccontextmanager
async def gate_at(listener):
    async with aiohttp.ClientSession() as http:
        gate = Gate(http)
        app = web.Application()
        app.router.add_get("/v1/jobs/{job}/due", gate.on_question)
        app.router.add_post("/v1/games/{game}/jobs/{job}", gate.on_run)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listener.dup()).start()
        try:
            yield gate
        finally:
            gate.holding = False
            gate.answer()
            await runner.cleanup()


class Gate:
    def __init__(self, http):
        self.engine_url = None
        """None while the engine is down."""
        self.holding = False
        self.asked = Counter()
        """By job: how often the engine has told a worker which games are due."""
        self._http = http
        self._held = []
        self._passing = 0

    @property
    def held(self):
        return [run.request.match_info["job"] for run in self._held]

    async def catch(self, job, count=1):
        await until(lambda: self.held.count(job) >= count, f"{count} requests to run {job}")

    async def pass_on(self):
        """The engine gets the held requests, all at once, and deals with them. The workers still wait."""
        runs = list(self._held)
        answers = await asyncio.gather(*(self._forward(run.request) for run in runs))
        for run, answer in zip(runs, answers, strict=True):
            assert answer.status == 200
            run.answer = answer

    def answer(self):
        """Ends the wait. A request that was not passed on is lost."""
        while self._held:
            self._held.pop().over.set()

    async def let_through(self):
        await self.pass_on()
        self.answer()

    async def lose_engine(self):
        self.engine_url = None
        await until(lambda: not self._passing, "the engine's last answers")

    async def on_question(self, request):
        answer = await self._forward(request)
        self.asked[request.match_info["job"]] += answer.status == 200
        return answer

    async def on_run(self, request):
        if not self.holding:
            return await self._forward(request)
        self._held.append(run := _Run(request))
        await run.over.wait()
        return run.answer

    async def _forward(self, request):
        if self.engine_url is None:
            return web.Response(status=503)
        url, headers = self.engine_url + request.path, {"Authorization": request.headers["Authorization"]}
        self._passing += 1
        try:
            async with self._http.request(request.method, url, headers=headers) as answer:
                return web.Response(status=answer.status, body=await answer.read())
        finally:
            self._passing -= 1


class _Run:
    def __init__(self, request):
        self.request = request
        self.answer = web.Response(status=503)
        self.over = asyncio.Event()

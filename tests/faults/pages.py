"""A player's other way to play: the live table's socket, used as the page uses it, and put away now and then.

Duels are played only here.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Annotated

import aiohttp
from pydantic import Discriminator

from bot.render.formatter import Formatter
from shared import launches
from shared.model import commands
from shared.model.answers import Question
from shared.model.betting import Move
from shared.model.game import Format, Status
from shared.model.refusals import Refusal
from shared.model.views import Phase
from shared.model.wire import PromptShown
from shared.type_adapters import adapter
from tests.faults.players import Note, Sent, Told, liking
from tests.live.telegram import TOKEN
from tests.web.sockets import launch_of
from web import frames

_LOOKS_FOR, _PUT_AWAY_FOR = (10, 90), (0.2, 25)
_LONGEST_SILENCE = 4
_AGAIN_AFTER = 2
_KEY = launches.launch_key(TOKEN)
_TO_PAGE = adapter(Annotated[frames.ToPage, Discriminator("kind")])
_FORMATTER = Formatter("en", "")


class PagePlayer:
    def __init__(self, player, evening):
        self._player, self._evening, self._chance = player, evening, player.chance
        self._numbers = count()
        self._place = {}
        self._tried_at = {}

    async def play(self):
        while True:
            await asyncio.sleep(self._chance.uniform(*_PUT_AWAY_FOR))
            with suppress(aiohttp.ClientError, OSError):
                async with asyncio.timeout(self._chance.uniform(*_LOOKS_FOR)):
                    await self._look()

    async def _look(self):
        phones, launch = self._evening.phones, launch_of(self._player.id, self._player.name, key=_KEY)
        async with phones.http.ws_connect(f"{phones.web_url}socket") as socket:
            await socket.send_json({"launch": launch, **self._place})
            page = _Page(socket)
            tasks = [asyncio.create_task(each) for each in (self._read(page), page.beat(), self._tap(page))]
            try:
                (first, *_), _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                first.result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _read(self, page):
        while (message := await page.socket.receive(_LONGEST_SILENCE)).type is aiohttp.WSMsgType.TEXT:
            frame = _TO_PAGE.validate_json(message.data)
            page.take(frame)
            if isinstance(frame, frames.Updated):
                self._evening.phones.sent += _as_messages(frame.update, self._player.id)
                if page.game.status.is_over:
                    self._place = {}
                    return
                self._place = {"game": page.welcome.game, "after": frame.update.cursor}

    async def _tap(self, page):
        while True:
            await asyncio.sleep(self._chance.uniform(0.2, 0.8))
            for question, choose in self._questions(page):
                key = page.welcome.game, *question
                if key not in self._player.answered and time.monotonic() > self._tried_at.get(key, 0):
                    self._tried_at[key] = time.monotonic() + _AGAIN_AFTER
                    if await self._send(page, choose()) is Told.DONE:
                        self._player.answered.add(key)
                        self._evening.phones.taps += 1
                    break

    async def _send(self, page, command):
        if isinstance(command, commands.Act):
            await self._evening.gremlin.before_a_bet(page.welcome.game)
        told, reply = Told.NOTHING, None
        try:
            reply = await page.ask(frames.Play(f"tap-{next(self._numbers)}", command))
            if isinstance(reply, frames.Answered):
                told = Told.REFUSED if isinstance(reply.answer, Refusal) else Told.DONE
                told = Told.ASKED if isinstance(reply.answer, Question) else told
        finally:
            self._evening.notes.append(Note(time.time(), self._player.id, page.welcome.game, command, told))
        return await self._send(page, reply.answer.yes) if told is Told.ASKED else told

    def _questions(self, page):
        """Each with a function that chooses the answer."""
        for seen in page.tables.values():
            if seen.own and (prompt := seen.public.prompt) and seen.own.player in prompt.asked:
                yield from self._at_a_table(seen.public, seen.own)
        for duel in page.duels.values():
            yield from self._in_a_duel(duel) if duel.ends_at else ()
        if (game := page.game) and game.format is Format.CHAMPIONSHIP and game.status is Status.RUNNING:
            offered = [
                each for each in game.challenges if each.by != page.welcome.player and not each.accepted
            ]
            for each in offered:
                yield ("accept", each.number), partial(commands.AnswerChallenge, each.number)
            if not (page.duels or game.challenges or self._evening.is_late):
                yield ("challenge", time.monotonic() // 60), partial(commands.OfferDuel, anyone=True)

    def _at_a_table(self, table, own):
        hand = table.hand
        if table.turn:
            yield (table.turn.stand,), lambda: self._choose(_moves(table.turn))
        elif table.phase is Phase.EXCHANGING:
            yield ("cards", hand), partial(commands.Exchange, hand=hand)
        elif table.phase is Phase.TURNING_UP:
            yield ("cards", hand), partial(commands.TurnUp, hand=hand)
        elif table.phase is Phase.SHOWING and own.showing:
            lies = [commands.Show(each.claim.cards, hand, side=each.claim.side) for each in own.showing.lies]
            yield ("show", hand), lambda: self._choose([commands.Show(hand=hand), *lies])
        elif table.phase is Phase.ACCUSING and own.accusing:
            accusations = [commands.Accuse((each.seat,), hand) for each in own.accusing.suspects]
            yield ("accuse", hand), lambda: self._choose([commands.Accuse(hand=hand), *accusations])
        elif table.phase in (Phase.PICKING, Phase.PICKING_BOARD):
            yield ("numbers", table.prompt.id), partial(commands.PickNumbers, hand=hand)

    def _in_a_duel(self, duel):
        number, chance = duel.number, self._chance
        for hand in duel.hands:
            if hand.is_awaited and hand.usual_orders:
                order = chance.choice(hand.usual_orders)
                yield (
                    ("order", hand.hand, hand.street, hand.rival.put_in),
                    partial(commands.GiveOrder, number, hand.hand, order),
                )
        if duel.phase is Phase.SHOWING:
            if hand := next((each for each in duel.hands if each.is_open and each.lies), None):
                yield (
                    ("lie", number),
                    partial(commands.ShowInDuel, number, hand.hand, hand.lies[0].claim.cards),
                )
            yield ("reveal", number), partial(commands.RevealDuel, number, duel.is_lying)
        elif duel.phase is Phase.ACCUSING:
            hands = tuple(each.hand for each in duel.hands if each.is_suspect and chance.random() < 0.1)
            yield ("accuse in", number), partial(commands.AccuseInDuel, number, hands)

    def _choose(self, choices):
        return self._chance.choices(choices, [liking(each, hurry=self._evening.is_late) for each in choices])[
            0
        ]


class _Page:
    def __init__(self, socket):
        self.socket = socket
        self.welcome = self.game = None
        self.tables, self.duels, self._awaited = {}, {}, {}

    def take(self, frame):
        match frame:
            case frames.Welcome():
                self.welcome = frame
            case frames.Updated(update):
                self.game = update.game or self.game
                if update.snapshot:
                    self.tables, self.duels = {}, {}
                self.tables = {key: each for key, each in (self.tables | update.tables).items() if each}
                self.duels = {key: each for key, each in (self.duels | update.duels).items() if each}
            case frames.Answered() | frames.Failed():
                self._awaited.pop(frame.id).set_result(frame)

    async def ask(self, play):
        self._awaited[play.id] = reply = asyncio.Future()
        await self._send(play)
        return await asyncio.shield(reply)

    async def beat(self):
        while True:
            await asyncio.sleep(1)
            asking = (seen.public for seen in self.tables.values() if seen.public.prompt)
            shown = frozenset(PromptShown(each.id, each.prompt.id, each.prompt.restarts) for each in asking)
            if self.welcome:
                await self._send(frames.Here(shown))

    async def _send(self, frame):
        await self.socket.send_str(adapter(type(frame)).dump_json(frame).decode())


def _moves(turn):
    options, act = turn.options, partial(commands.Act, stand=turn.stand)
    moves = [act(Move.CALL, options.to_call), act(Move.FOLD)] if options.to_call else [act(Move.CHECK)]
    if options.raise_to:
        moves += [act(Move.RAISE, options.raise_to[0])] + ([] if options.capped else [act(Move.ALL_IN)])
    return moves


def _as_messages(update, user):
    """The cards that an update has, as the chat would name them."""
    for seen in filter(None, update.tables.values()):
        table = seen.public
        claims = [seat.shown for seat in table.seats]
        cards = [*table.board, *(card for seat in table.seats for card in seat.open)]
        if table.hand:
            yield _message(user, table.hand, cards, claims, seen.own and seen.own.real)
    for duel in filter(None, update.duels.values()):
        for hand in duel.hands:
            cards = [*hand.board, *hand.own.open, *hand.rival.open]
            yield _message(user, hand.hand, cards, [hand.rival.shown], hand.real)


def _message(user, hand, cards, claims, real):
    cards = (*cards, *(card for claim in claims if claim for card in claim.cards))
    own = f"\nYour cards {_FORMATTER.cards(real.cards)}" if real else ""
    return Sent(time.time(), user, f"On the page, Hand {hand}: {_FORMATTER.cards(cards)}{own}", ())

"""People who know only what their phones show, and who write down what they pressed and were told."""

import asyncio
import time
from dataclasses import dataclass
from enum import Enum

from bot.presses import Press, pack, unpack
from shared.model.betting import Move
from shared.model.commands import (
    Accuse,
    Act,
    EndTable,
    Exchange,
    MarkCard,
    NextDay,
    PickNumbers,
    RetireRival,
    Show,
    ShowInDuel,
    SkipRace,
    ViewSeat,
)

_AGAIN_AFTER = 2
"""Seconds after which a press that seems to have come to nothing is made again."""


class Told(Enum):
    DONE, REFUSED, ASKED, NOTHING, TRY_AGAIN = range(5)


@dataclass(frozen=True)
class Note:
    at: float
    user: int
    game: int
    command: object
    told: Told


@dataclass(frozen=True)
class Sent:
    at: float
    chat: int
    """For a pop-up, the presser's id."""
    text: str
    lies: tuple
    """The commands of its buttons that would show other cards."""


def _lies_offered(message):
    rows = (message.get("reply_markup") or {}).get("inline_keyboard", ())
    offered = (
        unpack(each["callback_data"]).command for row in rows for each in row if each.get("callback_data")
    )
    return tuple(each for each in offered if isinstance(each, Show | ShowInDuel) and each.cards)


class Phones:
    """Every message that Telegram has taken from the bot, whatever the bot heard of that."""

    def __init__(self, http, telegram_url, web_url):
        self.sent = []
        self.taps = 0
        """That were acknowledged on the live table."""
        self.http, self.web_url = http, web_url
        self._api = f"{telegram_url}/api"

    async def api(self, path, **body):
        async with self.http.request(
            "POST" if body else "GET", f"{self._api}/{path}", json=body or None
        ) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def type(self, user, chat, text):
        command, _, rest = text.partition(" ")
        await self.api("send", user=user, chat=chat, text=f"{command}@liarpoker_bot {rest}".strip())

    async def watch(self, players):
        seen = 0
        while True:
            for call in (await self.api(f"traffic?after={seen}&wait=10"))["calls"]:
                seen, sent = call["n"], call["params"]
                if call["status"] == 200 and (text := sent.get("text") or sent.get("caption")):
                    self.sent.append(Sent(time.time(), call["chat"], text, _lies_offered(sent)))
                    if call["chat"] in players and "reply_markup" in sent:
                        players[call["chat"]].buzzed.set()


class Player:
    def __init__(self, user, name, phones, chance, evening):
        self.id, self.name = user, name
        self.buzzed = asyncio.Event()
        self._phones = phones
        self.chance = chance
        self._evening = evening
        self.answered = set()
        self._asked_to_confirm = set()
        self._plans = {}
        self._tried_at = {}
        self._old_messages = set()

    async def play(self):
        while True:
            self.buzzed.clear()
            offers = await self._offers()
            if offers:
                await self._answer(*next(iter(offers.items())))
            await asyncio.wait(
                [waiting := asyncio.create_task(self.buzzed.wait())], timeout=0.4 if offers else None
            )
            waiting.cancel()

    async def _offers(self):
        """The buttons for each question that is still open, from the bottom of the chat."""
        offers = {}
        messages = (await self._phones.api(f"chats/{self.id}"))["messages"]
        for message in [each for each in messages if each["buttons"]][:-5:-1]:
            for data in (button.get("callback_data") for row in message["buttons"] for button in row):
                press = unpack(data) if data else None
                question = press and _question(press, message["message_id"])
                if (
                    question
                    and question not in self.answered
                    and message["message_id"] not in self._old_messages
                ):
                    offers.setdefault(question, []).append((press, message["message_id"], data))
        return offers

    async def _answer(self, question, buttons):
        yes = [each for each in buttons if getattr(each[0].command, "confirmed", False)]
        yes = [each for each in yes if each[0].asked or question in self._asked_to_confirm]
        if not yes and time.monotonic() < self._tried_at.get(question, 0) + _AGAIN_AFTER:
            return
        if question not in self._plans:
            self._plans[question] = self._choose(buttons)
        chosen = yes[0] if yes else self._plans[question]
        presses = [chosen]
        if self.chance.random() < 0.1:
            await self._press(
                Press(ViewSeat(), chosen[0].game), chosen[1], pack(Press(ViewSeat(), chosen[0].game))
            )
        if isinstance(chosen[0].command, Act):
            await self._evening.gremlin.before_a_bet(chosen[0].game)
            if self._evening.network.wants_two_updates or self.chance.random() < 0.1:
                presses.append(self.chance.choice([chosen, self._choose(buttons)]))  # a clumsy thumb
        told = await asyncio.gather(*(self._press(*each) for each in presses))
        self._tried_at[question] = time.monotonic()
        if chosen[1] in self._old_messages:
            del self._plans[question]
        if Told.ASKED in told or Told.NOTHING in told:
            self._asked_to_confirm.add(question)
        if Told.DONE in told or set(told) == {Told.REFUSED}:
            self.answered.add(question)

    def _choose(self, buttons):
        weights = [liking(press.command, hurry=self._evening.is_late) for press, *_ in buttons]
        return self.chance.choices(buttons, weights)[0]

    async def _press(self, press, message, data):
        pop_up = await self._phones.api(
            "press", user=self.id, chat=self.id, message_id=message, data=data, wait=8
        )
        if not pop_up["answered"] or pop_up["text"].startswith("Not confirmed"):
            told = Told.NOTHING
        elif pop_up["text"].startswith("Too fast"):
            told = Told.TRY_AGAIN
        elif pop_up["text"].endswith("Use the latest message."):
            self._old_messages.add(message)
            told = Told.TRY_AGAIN
        elif pop_up["alert"]:
            told = Told.REFUSED
        else:
            told = Told.ASKED if pop_up["text"].endswith("in the chat.") else Told.DONE
        self._evening.notes.append(Note(time.time(), self.id, press.game, press.command, told))
        return told


def _question(press, message):
    """What a button answers, if it is one that these players ever press."""
    match command := press.command:
        case Act():
            return press.game, command.stand
        case Exchange() | MarkCard():
            return press.game, "cards", command.hand
        case Show() | Accuse():
            return press.game, command.kind, command.hand
        case PickNumbers(numbers=()) | RetireRival(player=None) | NextDay() | EndTable() | SkipRace():
            return press.game, command.kind, message
    return None


def liking(command, *, hurry):
    match command:
        case Act(move=Move.ALL_IN):
            return 1000 if hurry else 0.1
        case Act(move=Move.CHECK | Move.CALL):
            return 20
        case Act(move=Move.FOLD):
            return 0.01 if hurry else 4
        case MarkCard():
            return 1e-9  # in draw it would only mark a card, and in stud there is nothing else
        case Show(cards=None) | Accuse(seats=()):
            return 8
    return 1

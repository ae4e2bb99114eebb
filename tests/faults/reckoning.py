"""The players' own record, held against the server's journal."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from bot.render.voice import Voice
from engine_service.rules.events import Acted, Announced, CardsChosen, Event, HandDealt, HandSettled
from engine_service.store import database, journal, schema
from engine_service.store.audit import audit
from engine_service.store.codec import Codec
from shared.model.betting import Move
from shared.model.commands import Accuse, Act, Show
from shared.model.game import Status
from shared.model.notices import GmSaid, HandOver
from tests.faults.players import Told

_CARD = re.compile(r"(?:10|[2-9AKQJ])[♠♥♦♣]")
_HAND = re.compile(r"(?:Hand|Deck) (\d+)")
_WAGERS = (Move.BET, Move.RAISE, Move.ALL_IN)


@dataclass
class Books:
    games: list
    facts: dict
    """By game: times and events, an announcement standing as its news."""
    balances: dict
    users: dict
    """Telegram ids, by player."""

    def of(self, kind):
        return [
            (game, fact) for game, facts in self.facts.items() for _, fact in facts if isinstance(fact, kind)
        ]

    def is_mid_hand(self, at):
        for facts in self.facts.values():
            dealt = {fact.hand: then for then, fact in facts if isinstance(fact, HandDealt)}
            if any(dealt[fact.hand] <= at <= then for then, fact in facts if isinstance(fact, HandOver)):
                return True
        return False


async def read_books(settings):
    codec, events, facts = Codec(settings.secret("storage_key")), schema.events.c, defaultdict(list)
    async with database.opened(settings.database, reading=True) as sql, sql.begin() as tx:
        in_order = select(events.game_id, events.at, events.event).order_by(events.version, events.number)
        for game, at, blob in await tx.execute(in_order):
            event = codec.open(Event, blob)
            facts[game].append((at, event.news if isinstance(event, Announced) else event))
        games = await audit(tx, codec)
        balances = {game.id: await journal.balances(tx, game.id) for game in games}
        users = (await tx.execute(select(schema.people.c["id", "telegram_id"]))).all()
    return Books(games, facts, balances, dict(users))


def violations(books, notes, sent, hosts):
    yield from _of_the_ledgers(books)
    yield from _of_the_actions(books, notes)
    yield from _of_the_announcements(books, sent, hosts)
    yield from _of_secrecy(books, sent, hosts)


def _of_the_ledgers(books):
    for game in books.games:
        yield from (f"game {game.id}: {problem}" for problem in game.problems)
        if game.status is not Status.FINISHED:
            yield f"game {game.id} is {game.status}"
        if total := sum(books.balances[game.id].values()):
            yield f"game {game.id}: the ledger sums to {total}"


def _of_the_actions(books, notes):
    """What was acknowledged happened. What happened was acknowledged, or its press was never answered."""
    happened, acknowledged, in_doubt = Counter(_what_happened(books)), Counter(), Counter()
    for note in notes:
        for action in _actions_in(note):
            acknowledged[action] += note.told is Told.DONE
            in_doubt[action] += note.told is Told.NOTHING
    for action in {*happened, *acknowledged}:
        _game, _hand, _user, what, *amount = action
        # A choice of cards or of suspects can be made again, to no further effect.
        least = min(acknowledged[action], 1) if what in ("lie", "accuse") else acknowledged[action]
        if happened[action] < least:
            yield f"lost: {action} was acknowledged {least} times and happened {happened[action]}"
        if not amount and happened[action] > acknowledged[action] + in_doubt[action]:
            yield f"unasked or twice: {action} happened {happened[action]} times, acknowledged {least}"


def _what_happened(books):
    for game, acted in books.of(Acted):
        who = game, acted.hand, books.users[acted.player]
        if acted.deed.move in _WAGERS:
            yield from ((*who, "wager"), (*who, "wager", acted.deed.total))
        else:
            yield *who, acted.deed.move.value
    for game, settled in books.of(HandSettled):
        yield from ((game, settled.hand, books.users[lie.player], "lie") for lie in settled.lies)
    for game, over in books.of(HandOver):
        accusers = {player for shown in over.shown for player in shown.accusers}
        yield from ((game, over.hand, books.users[player], "accuse") for player in accusers)


def _actions_in(note):
    match note.command:
        case Act(move=move, amount=amount, stand=stand):
            who = note.game, stand.hand, note.user
            yield *who, "wager" if move in _WAGERS else move.value
            if move in (Move.BET, Move.RAISE):
                yield *who, "wager", amount
        case Show(cards=cards, hand=hand) if cards:
            yield note.game, hand, note.user, "lie"
        case Accuse(seats=seats, hand=hand) if seats:
            yield note.game, hand, note.user, "accuse"


def _of_the_announcements(books, sent, hosts):
    """A typed command has no guard against repeats but its receipt."""
    made = Counter(said.text for _, said in books.of(GmSaid))
    yield from (f"twice: {text!r} was announced {times} times" for text, times in made.items() if times > 1)
    for host in hosts:
        in_group = "\n".join(text for chat, text in sent if chat == host.group)
        for text in host.announcements:
            if (text in in_group) != (text in made):
                yield f"lost: {text!r} is in the group or in the journal, and not in both"


def _of_secrecy(books, sent, hosts):
    """A message about some hands names no card but those that its reader came to see in them."""
    seen = _cards_seen(books)
    for host in hosts:
        users = {player.id for player in host.players}
        games = {game for game, dealt in books.of(HandDealt) if books.users[dealt.players[0]] in users}
        for chat, text in sent:
            if chat == host.group or chat in users:
                # A player's own panel also offers lies, and the bot tells them which they chose.
                told = "\n".join(line for line in text.splitlines() if chat < 0 or "🎭" not in line)
                cards, hands = set(_CARD.findall(told)), set(map(int, _HAND.findall(text)))
                if chat < 0 and "Your cards" in text:
                    yield f"leak: a panel went to group {chat}"
                if hands and not any(
                    cards
                    <= set().union(*(seen[game, hand, reader] for hand in hands for reader in (None, chat)))
                    for game in games
                ):
                    yield f"leak: {chat} was sent {text!r}"


def _cards_seen(books):
    """By game, hand and Telegram id, which is None for everyone."""
    voice, seen = Voice("en", ""), defaultdict(set)
    for game, dealt in books.of(HandDealt):
        for player, cards in zip(dealt.players, dealt.deal.own, strict=True):
            seen[game, dealt.hand, books.users[player]].update(voice.cards(cards).split())
            if "stud" in dealt.variant:  # the one that they turned up, and the three that came open
                (place,) = next(
                    (
                        each.marked.get(player)
                        for g, each in books.of(CardsChosen)
                        if (g, each.hand) == (game, dealt.hand)
                    ),
                    (2,),
                )
                seen[game, dealt.hand, None].update(voice.cards((cards[place], *cards[3:6])).split())
    for game, over in books.of(HandOver):
        claims = (claim for shown in over.shown for claim in (shown.shown, shown.real) if claim)
        public = (*over.board, *(card for claim in claims for card in claim.cards))
        seen[game, over.hand, None].update(voice.cards(public).split())
    return seen

"""The players' own record, held against the server's journal."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise, product, takewhile

from sqlalchemy import select

from bot.render.formatter import Formatter
from engine_service.rules.events import Acted, Announced, CardsChosen, Event, HandDealt, HandSettled
from engine_service.store import database, durable, parts, schema
from engine_service.store.audit import audit
from engine_service.store.codec import Codec
from shared.model.betting import Move
from shared.model.commands import Accuse, AccuseInDuel, Act, GiveOrder, Show, ShowInDuel
from shared.model.game import Format, Status
from shared.model.notices import DayClosed, DuelOver, GameOver, GmSaid, HandOver, HandVoided
from tests.faults.players import Told

_CARD = re.compile(r"(?:10|[2-9AKQJ])[♠♥♦♣]")
_OWN = re.compile("Your cards.*")
_HAND = re.compile(r"(?:Hand|Deck) (\d[\d,]*)")
_NO = re.compile("^Not confirmed|^Too fast|game is over|no game", re.IGNORECASE)
_SOON, _LATE = 30, 600
"""Seconds by which faults may delay an answer, and a message in a busy group."""
_KEEP_THE_ENGINE_AWAY = {
    *("kill engine", "drop the database", "restore"),
    *("crash before a commit", "crash after a commit", "silenced", "late"),
}
_WAGERS = (Move.BET, Move.RAISE, Move.ALL_IN)


@dataclass
class Books:
    games: list
    facts: dict
    """By game: times and events, an announcement standing as its news."""
    chips: dict
    """By game: what its bankrolls, its pots and the house hold together."""
    users: dict
    """Telegram ids, by player."""

    def of(self, kind):
        return [
            (game, fact) for game, facts in self.facts.items() for _, fact in facts if isinstance(fact, kind)
        ]

    @property
    def totals(self):
        duels = {(game, over.duel) for game, over in self.of(HandOver) if over.duel}
        return Counter(games=len(self.games), hands=len(self.of(HandDealt)), duels=len(duels))

    def spans(self, game):
        """When each hand was dealt, and when it was over."""
        ends = {fact.hand: at for at, fact in self.facts[game] if isinstance(fact, HandOver | HandVoided)}
        return {
            fact.hand: (at, ends.get(fact.hand, at))
            for at, fact in self.facts[game]
            if isinstance(fact, HandDealt)
        }

    def lies_out_by(self, game, moment):
        """Those that a day's close or the game's end has published by then (C29, C33)."""
        out, waiting = [], []
        for _, fact in takewhile(lambda each: each[0] <= moment, self.facts[game]):
            if isinstance(fact, HandSettled):
                waiting += fact.lies
            elif isinstance(fact, DayClosed | GameOver):
                out, waiting = out + waiting, []
        return out

    def checks_after_the_bell(self):
        """A blitz's last hand is checked down in the step that ends its last round of betting (C36)."""
        for game in (each.id for each in self.games if each.format is Format.BLITZ):
            last = max(self.spans(game), default=None)
            for (before, _), (at, fact) in pairwise(self.facts[game]):
                if isinstance(fact, Acted) and (fact.hand, fact.deed.move, at) == (last, Move.CHECK, before):
                    yield game, last, self.users[fact.player], Move.CHECK.value

    def folds_of_the_ruined(self):
        """Someone whom a duel's fine ruins in the middle of a hand is folded as a leaver is (C15, P9)."""
        for game, facts in self.facts.items():
            fined = set()
            for _, fact in facts:
                if isinstance(fact, DuelOver):
                    fined |= {fine.player for fine in fact.fines}
                elif isinstance(fact, HandOver) and not fact.duel:
                    for player in fined & {each.player for each in fact.retirements}:
                        yield game, fact.hand, self.users[player], Move.FOLD.value

    def is_mid_hand(self, game, at):
        return any(dealt <= at <= over for dealt, over in self.spans(game).values())


async def read_books(settings):
    codec, events, facts = Codec(settings.secret("storage_key")), schema.events.c, defaultdict(list)
    async with database.opened(settings.database, reading=True) as sql, sql.begin() as tx:
        in_order = select(events.game_id, events.at, events.event).order_by(events.version, events.number)
        for game, at, blob in await tx.execute(in_order):
            event = codec.decrypt(Event, blob)
            facts[game].append((at, event.news if isinstance(event, Announced) else event))
        games = await audit(tx, codec)
        states = [parts.assemble(codec, await durable.load(tx, game.id), whole=True) for game in games]
        users = (await tx.execute(select(schema.people.c["id", "telegram_id"]))).all()
    return Books(games, facts, {state.game.id: _all_chips(state) for state in states}, dict(users))


def _all_chips(state):
    held = (
        *(player.chips for player in state.players.values()),
        *(table.pot for table in state.tables.values()),
    )
    return state.game.house + sum(held)


def violations(books, notes, sent, hosts, strikes):
    yield from _of_the_ledgers(books)
    yield from _of_the_actions(books, notes)
    yield from (f"timed out: {acted} in game {game}" for game, acted in books.of(Acted) if acted.timed_out)
    yield from _of_the_announcements(books, sent, hosts, strikes)
    yield from _of_secrecy(books, sent, hosts)


def _of_the_ledgers(books):
    for game in books.games:
        yield from (f"game {game.id}: {problem}" for problem in game.problems)
        if game.status is not Status.FINISHED:
            yield f"game {game.id} is {game.status}"
        if total := books.chips[game.id]:
            yield f"game {game.id}: the ledger sums to {total}"


def _of_the_actions(books, notes):
    """What was acknowledged happened. What happened was acknowledged, or its press was never answered."""
    happened, acknowledged, in_doubt = Counter(_what_happened(books)), Counter(), Counter()
    in_doubt.update([*books.checks_after_the_bell(), *books.folds_of_the_ruined()])
    for note in notes:
        for action in _actions_in(note):
            acknowledged[action] += note.told is Told.DONE
            in_doubt[action] += note.told is Told.NOTHING
    void = {(game, each.hand) for game, each in books.of(HandVoided)}
    for action in {*happened, *acknowledged}:
        game, hand, user, what, *amount = action
        least = acknowledged[action]
        if what in ("lie", "accuse", "truth", "order"):  # Such a choice can be made again, or changed.
            truth = game, hand, user, "truth"
            is_changed = what == "lie" and acknowledged[truth] + in_doubt[truth]
            least = min(least, what in ("lie", "accuse") and not is_changed and (game, hand) not in void)
        if happened[action] < least:
            yield f"lost: {action} was acknowledged {least} times and happened {happened[action]}"
        if not amount and happened[action] > acknowledged[action] + in_doubt[action]:
            yield f"unasked or twice: {action} happened {happened[action]} times, acknowledged {least}"


def _what_happened(books):
    in_duels = {(game, each.hand) for game, each in books.of(HandOver | HandVoided) if each.duel}
    moves = [(game, acted.hand, books.users[acted.player], acted) for game, acted in books.of(Acted)]
    yield from {(game, hand, user, "order") for game, hand, user, _ in moves if (game, hand) in in_duels}
    for *who, acted in (each for each in moves if each[:2] not in in_duels):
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
        case Show(cards=cards, hand=hand):
            yield note.game, hand, note.user, "lie" if cards else "truth"
        case GiveOrder(hand=hand):
            yield note.game, hand, note.user, "order"
        case ShowInDuel(hand=hand):  # It lapses if the duel is cut short, as if the truth were chosen.
            yield from ((note.game, hand, note.user, what) for what in ("lie", "truth"))
        case AccuseInDuel(hands=hands):
            yield from ((note.game, hand, note.user, "accuse") for hand in hands)
        case Accuse(seats=seats, hand=hand) if seats:
            yield note.game, hand, note.user, "accuse"


def _of_the_announcements(books, sent, hosts, strikes):
    """A typed command has no guard against repeats but its receipt, and none against loss but the intake."""
    made = Counter(said.text for _, said in books.of(GmSaid))
    yield from (f"twice: {text!r} was announced {times} times" for text, times in made.items() if times > 1)
    for host in hosts:
        in_group = "\n".join(each.text for each in sent if each.chat == host.group)
        noes = [each.at for each in sent if each.chat == host.players[0].id and _NO.search(each.text)]
        for text, typed_at in host.announcements.items():
            if (text in in_group) != (text in made):
                yield f"lost: {text!r} is in the group or in the journal, and not in both"
            # An answer is not durable: "not confirmed" dies with a bot that is killed before it is sent.
            near = {each.kind for each in strikes if -_SOON < each.at - typed_at < 4 * _SOON}
            answer_lost = "kill bot" in near and near & _KEEP_THE_ENGINE_AWAY
            if not (text in made or answer_lost or any(0 < at - typed_at < 4 * _SOON for at in noes)):
                yield f"lost: {text!r} was neither announced nor refused"


def _of_secrecy(books, sent, hosts):
    """A message names no card but those that its reader came to see, or was offered as a lie.

    That is in the hands that it or its buttons name or, failing that, in those that were running or had just
    ended. A press that comes twice gets its first answer again, however late.
    """
    seen, fmt = _cards_seen(books), Formatter("en", "")
    for host in hosts:
        users = {player.id for player in host.players}
        games = {game for game, dealt in books.of(HandDealt) if books.users[dealt.players[0]] in users}
        spans = {(game, hand): span for game in games for hand, span in books.spans(game).items()}
        for message in (each for each in sent if each.chat == host.group or each.chat in users):
            named = {int(each.replace(",", "")) for each in _HAND.findall(message.text)}
            named |= {lie.hand for lie in message.lies if lie.hand}
            since = message.at - (_LATE if named else _SOON)
            hands = [
                key
                for key, (dealt, over) in spans.items()
                if dealt <= message.at and over >= since and (key[1] in named or not named)
            ]
            for (game, hand), lie in product(hands, message.lies):
                if lie.hand == hand:
                    seen[game, hand, message.chat].update(fmt.cards(lie.cards).split())
            known = set().union(*(seen[*hand, reader] for hand in hands for reader in (None, message.chat)))
            if "but had" in message.text:
                for game in games:
                    for lie in books.lies_out_by(game, message.at):
                        known.update(fmt.cards((*lie.shown.cards, *lie.real.cards)).split())
                        known.update(seen[game, lie.hand, None])
            theirs = set().union(*(seen[*hand, message.chat] for hand in hands))
            called_theirs = _CARD.findall("".join(_OWN.findall(message.text)))
            if not (known.issuperset(_CARD.findall(message.text)) and theirs.issuperset(called_theirs)):
                yield f"leak: {message.chat} was sent {message.text!r}"


def _cards_seen(books):
    """By game, hand and Telegram id, which is None for everyone."""
    fmt, seen = Formatter("en", ""), defaultdict(set)
    for game, dealt in books.of(HandDealt):
        for player, cards in zip(dealt.players, dealt.deal.own, strict=True):
            seen[game, dealt.hand, books.users[player]].update(fmt.cards(cards).split())
            if "stud" in dealt.variant:  # the one that they turned up, and the three that came open
                (place,) = next(
                    (
                        each.marked.get(player)
                        for g, each in books.of(CardsChosen)
                        if (g, each.hand) == (game, dealt.hand)
                    ),
                    (2,),
                )
                seen[game, dealt.hand, None].update(fmt.cards((cards[place], *cards[3:6])).split())
    for game, settled in books.of(HandSettled):  # A duel that is cut short has real cards in its result.
        for lie in (each for each in settled.lies if each.void):
            seen[game, lie.hand, None].update(fmt.cards(lie.shown.cards).split())
    boards = {(game, dealt.hand): dealt.deal.shared for game, dealt in books.of(HandDealt)}
    for game, over in books.of(HandOver | HandVoided):
        claims = (claim for shown in over.shown for claim in (shown.shown, shown.real) if claim)
        board = over.board if isinstance(over, HandOver) else boards[game, over.hand]
        public = (*board, *(card for claim in claims for card in claim.cards))
        seen[game, over.hand, None].update(fmt.cards(public).split())
    return seen

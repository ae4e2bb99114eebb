"""Reads PHH, the open hand-history format. Whether a hand is legal is not decided here.

- The content, not the file's name, tells one hand from many. Comments, unknown fields and tables whose names
  start with `_` are ignored. `finishing_stacks` and `players` are optional.
- `p1` is the small blind and the last player has the button. With two players `p1` is the big blind, and the
  arrays of blinds and antes list `p2` first. With antes and no blinds, `p1` opens every round.
- A dead small blind is written as a lone first blind, `[100, 0, 0]`. `p1` is then the big blind.
- A chip is as fine as the amounts need, down to six decimal places. Pots are split to that chip (P6).
- `_min_pot_percent = 50` makes an opening bet after the flop at least half the pot (F1). The field is this
  project's own.
- Antes are dead money in the main pot, so a player who could pay only part of one can still win them all.
  With `ante_trimming_status = true` they count towards each player's share of the pots (P5), and the part of
  the largest that nobody matches goes back.
- The actions are `d dh` and `d db` (deal hidden or board cards, with `??` for an unknown one), `f`, `cc`,
  `cbr` and `sm`. No card may appear twice.
- `sm AsKd` shows those cards, and `sm -` the ones dealt. `sm ??2h` stays in with only the board and the cards
  that are shown. A bare `sm` mucks, which gives up every pot that somebody else is in.
- Players show or muck in any order once the betting is over, and a player's last `sm` counts. A player
  without one plays the cards that were dealt. If those are unknown, the hand is unfinished.

If every amount in a hand is whole, a chip is 1. Otherwise it is 0.01, or as fine as the amounts need. Other
variants, straddles, unknown stacks and second boards are refused, and no rake is taken.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from engine_service.rules.poker.betting import Position, Stakes, matched
from engine_service.rules.poker.blinds import dead_small_blind, standard
from engine_service.rules.poker.limits import Limit, RaiseRule
from liarpoker.replay.history import (
    UNKNOWN,
    Action,
    DealBoard,
    DealHidden,
    Entry,
    History,
    Muck,
    Show,
    Turn,
    Unplayable,
    player,
)
from liarpoker.replay.toml_pieces import Fields
from shared.model.betting import Move
from shared.model.cards import DECK, Cards
from shared.model.units import Chips

MAX_PLAYERS = 10
MAX_CHIPS = 2**63 - 1
MAX_PLACES = 6

_CENTS = 2
_AMOUNT = re.compile(r"([0-9]++\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")


class _TooFine(Unplayable):
    """An amount has more decimal places than a chip."""


def parse(fields: Fields) -> History:
    """A chip is 1 if every amount is whole, and otherwise a cent, or as much finer as the hand needs."""
    if (variant := _field(fields, "variant")) != "NT":
        raise Unplayable(f"variant {variant!r} is not supported, only 'NT' (no-limit hold'em)")
    for places in (0, *range(_CENTS, MAX_PLACES)):
        with suppress(_TooFine):
            return _history(fields, places)
    return _history(fields, MAX_PLACES)


def _history(fields: Fields, places: int) -> History:
    stacks = _starting_stacks(fields, places)
    return History(
        names=_names(fields, len(stacks)),
        stacks=stacks,
        stakes=_stakes(fields, stacks, places),
        limit=_limit(fields, places),
        entries=tuple(_entries(_array(fields, "actions"), len(stacks), places)),
        recorded_stacks=_finishing_stacks(fields, len(stacks)),
        places=places,
    )


def _names(fields: Fields, players: int) -> tuple[str, ...]:
    """Names decide nothing, so a hand is played without them if they do not fit."""
    names = fields.get("players")
    if isinstance(names, list) and len(names) == players:
        return tuple(map(str, names))
    return tuple(map(player, range(players)))


def _limit(fields: Fields, places: int) -> Limit:
    if not (min_bet := _chips(_field(fields, "min_bet"), "min_bet", places)):
        raise Unplayable("min_bet must be more than 0")
    percent = _number(fields.get("_min_pot_percent", 0), "_min_pot_percent")
    if percent != int(percent):
        raise Unplayable(f"_min_pot_percent: {percent} is not a whole number")
    return Limit(min_bet, RaiseRule.LAST_RAISE, min_pot_percent=int(percent))


def _starting_stacks(fields: Fields, places: int) -> tuple[Chips, ...]:
    stacks = _amounts(fields, "starting_stacks", places)
    if not 2 <= len(stacks) <= MAX_PLAYERS:
        raise Unplayable(f"starting_stacks: a hand has 2 to {MAX_PLAYERS} players, not {len(stacks)}")
    if 0 in stacks:
        raise Unplayable(f"starting_stacks: {player(stacks.index(0))} has no chips, so is not dealt in (P3)")
    return stacks


def _finishing_stacks(fields: Fields, players: int) -> tuple[Decimal, ...] | None:
    name = "finishing_stacks"
    return tuple(_number(value, name) for value in _array(fields, name, players)) if name in fields else None


def _stakes(fields: Fields, stacks: tuple[Chips, ...], places: int) -> Stakes:
    blinds = _amounts(fields, "blinds_or_straddles", places, len(stacks))
    antes = _amounts(fields, "antes", places, len(stacks))
    if len(stacks) == 2:
        antes = antes[::-1]  # PHH lists the small blind first, and of two players that is p2.
    if not isinstance(trimmed := fields.get("ante_trimming_status", False), bool):
        raise Unplayable(f"ante_trimming_status: {trimmed!r} is neither true nor false")
    if not any(antes + blinds):
        raise Unplayable("a hand needs antes or blinds")
    if trimmed and len(set(antes)) > 1:
        antes = matched([min(pair) for pair in zip(antes, stacks, strict=True)])
    return replace(_posted(antes, blinds), dead_antes=not trimmed)


def _posted(antes: tuple[Chips, ...], blinds: tuple[Chips, ...]) -> Stakes:
    first, second, *others = blinds
    if not any(blinds):
        return Stakes(antes, blinds, opener=0)
    if any(others):
        raise Unplayable("blinds_or_straddles: straddles and extra blinds are not supported")
    if first and not second and others:
        return dead_small_blind(antes, big=first)
    if first > second:
        raise Unplayable("blinds_or_straddles: expected the small blind, then the big")
    return standard(antes, first, second)


def _entries(actions: list[object], players: int, places: int) -> Iterator[Entry]:
    for number, text in enumerate(actions, start=1):
        if not isinstance(text, str):
            raise Unplayable(f"action {number} ({text}): an action is a string")
        if words := text.partition("#")[0].split():
            label = f"action {number} ({' '.join(words)!r})"
            try:
                yield Entry(label, _action(words, players, places))
            except Unplayable as error:
                raise type(error)(f"{label}: {error}") from error


def _action(words: list[str], players: int, places: int) -> Action:
    match words:
        case ["d", "dh", who, cards]:
            return DealHidden(_position(who, players), _cards(cards))
        case ["d", "db", cards]:
            return DealBoard(_cards(cards))
        case [who, "f"]:
            return Turn(_position(who, players), Move.FOLD)
        case [who, "cc"]:
            return Turn(_position(who, players), Move.CALL)
        case [who, "cbr", amount] if _AMOUNT.fullmatch(amount):
            return Turn(_position(who, players), Move.RAISE, _chips(Decimal(amount), "the amount", places))
        case [who, "sm"]:
            return Muck(_position(who, players))
        case [who, "sm", cards]:
            return Show(_position(who, players), None if cards == "-" else _cards(cards))
    raise Unplayable("expected 'd dh pN CARDS', 'd db CARDS', 'pN f', 'pN cc', 'pN cbr AMOUNT' or 'pN sm'")


def _position(word: str, players: int) -> Position:
    names = [player(position) for position in range(players)]
    if word not in names:
        raise Unplayable(f"the players are p1 to {names[-1]}")
    return names.index(word)


def _cards(word: str) -> Cards:
    cards = tuple(re.findall("..?", word))
    for card in cards:
        if card != UNKNOWN and card not in DECK:
            raise Unplayable(f"{card!r} is not a card; write As, Th, 2c, or ?? for an unknown one")
    return cards


def _field(fields: Fields, name: str) -> object:
    if name not in fields:
        raise Unplayable(f"{name} is missing")
    return fields[name]


def _array(fields: Fields, name: str, players: int | None = None) -> list[object]:
    values = _field(fields, name)
    if not isinstance(values, list):
        raise Unplayable(f"{name} must be an array")
    if players is not None and len(values) != players:
        raise Unplayable(f"{name} must have one entry for each of the {players} players, not {len(values)}")
    return values


def _amounts(fields: Fields, name: str, places: int, players: int | None = None) -> tuple[Chips, ...]:
    return tuple(_chips(value, name, places) for value in _array(fields, name, players))


def _chips(value: object, name: str, places: int) -> Chips:
    number = _number(value, name)
    if number != round(number, places):
        raise _TooFine(f"{name}: {number} has more than {places} decimal places")
    return int(number.scaleb(places))


def _number(value: object, name: str) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise Unplayable(f"{name}: {value!r} is not a number")
    number = Decimal(value)
    if not number.is_finite() or not 0 <= number <= MAX_CHIPS:
        raise Unplayable(f"{name}: {number} is not between 0 and {MAX_CHIPS}")
    return number

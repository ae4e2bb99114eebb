"""The numbered lists of decks that are posted, sealed, before they are used (F2)."""

from dataclasses import replace

from engine_service.rules.dice import Dice
from engine_service.rules.forum.state import Game, SealedList, Step
from engine_service.rules.tournament import decks
from shared.model.cards import Cards
from shared.model.notices import DecksSealed

DECKS_A_LIST = 200
RUNNING_LOW = 25
"""More than every table can take while the next list is on its way to the group."""


def seal_if_low(step: Step) -> None:
    game = step.game
    last = game.lists[-1].last if game.lists else 0
    if last - game.hands < RUNNING_LOW:
        sealed = SealedList(last + 1, last + DECKS_A_LIST, game.dice.salt)
        step.put(replace(game, lists=(*game.lists, sealed)))
        step.announce(
            DecksSealed(sealed.first, sealed.last, decks.fingerprint(listing(step.game, sealed.first)))
        )


def deck(game: Game, number: int) -> Cards:
    return decks.shuffle(Dice(game.dice.seed, _list_with(game, number).salt), number)


def listing(game: Game, first: int) -> str:
    return decks.listing(
        {number: deck(game, number) for number in range(first, _list_with(game, first).last + 1)}
    )


def _list_with(game: Game, number: int) -> SealedList:
    return next(each for each in game.lists if each.first <= number <= each.last)

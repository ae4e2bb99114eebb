"""The numbered lists of decks that are posted, sealed, before they are used (F2)."""

from dataclasses import replace

from engine_service.rules.dice import Dice
from engine_service.rules.forum.state import Game, SealedList, Step
from engine_service.rules.tournament import decks
from shared.model.cards import Cards
from shared.model.game import Status
from shared.model.notices import DecksSealed
from shared.model.units import PlayerId

DECKS_A_LIST = 200
RUNNING_LOW = 25
"""More than every table can take while the next list is on its way to the group."""


def seal_if_low(step: Step) -> None:
    game = step.game
    last = game.lists[-1].last if game.lists else 0
    if last - game.hands < RUNNING_LOW:
        sealed = SealedList(last + 1, last + DECKS_A_LIST, game.dice.salt, game.password_salt)
        step.put(replace(game, lists=(*game.lists, sealed)))
        outside = [player.id for player in step.players.values() if player.left_group]
        step.announce(_news_of(step.game, sealed), also_to=outside)


def hand_out(step: Step, player_id: PlayerId) -> None:
    """Someone who has left the group has lost its files, and still has the right to check the deal."""
    if (player := step.find(player_id)) and not player.left_group:
        step.put(replace(player, left_group=True))
        for sealed in step.game.lists:
            step.tell(player_id, _news_of(step.game, sealed))


def discard(step: Step) -> None:
    """Skips the decks that are left. A hand has the number of its deck, so the numbers jump."""
    game = step.game
    step.put(replace(game, hands=game.lists[-1].last if game.lists else 0, password_salt=game.dice.salt))
    if game.status is Status.RUNNING:
        seal_if_low(step)


def password(game: Game, first: int) -> str:
    """Once the game is over, one password opens every copy that is made."""
    return decks.password(game.dice, "" if game.status.is_over else _list_with(game, first).password_salt)


def deck(game: Game, number: int) -> Cards:
    return decks.shuffle(Dice(game.dice.seed, _list_with(game, number).salt), number)


def listing(game: Game, first: int) -> str:
    return decks.listing(
        {number: deck(game, number) for number in range(first, _list_with(game, first).last + 1)}
    )


def _list_with(game: Game, number: int) -> SealedList:
    return next(each for each in game.lists if each.first <= number <= each.last)


def _news_of(game: Game, sealed: SealedList) -> DecksSealed:
    return DecksSealed(sealed.first, sealed.last, decks.fingerprint(listing(game, sealed.first)))

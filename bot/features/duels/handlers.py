"""`/duel`, `/timezone`, and the buttons of a duel, which is played in the direct chat."""

from collections.abc import Sequence
from typing import get_args

from bot.features import answers as told
from bot.features.duels import hands, menus, one_hand, screens
from bot.handling.context import PopUp, RequestContext, respond_to_press
from bot.handling.feature import ChatCommand, Feature, MenuScope
from bot.handling.player_chooser import PlayerChooser
from bot.parsing.variants import take_variant
from bot.render.formatter import SUITS
from bot.render.screen import Screen, keyboard
from shared.model import commands
from shared.model.answers import (
    Answer,
    ConfirmDuelAccusation,
    Done,
    DuelMenu,
    DuelShown,
    TimezoneSet,
)
from shared.model.cards import DECK
from shared.model.duels import DuelView
from shared.model.refusals import Code, Refusal
from shared.model.units import Time


async def _duel(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    variant, name = take_variant(text)
    offer = await ctx.expect(commands.OfferDuel(variant=variant), DuelMenu)
    if not (name and offer.rivals):
        ctx.say(menus.rivals(ctx.menu, offer, ctx.caller))
        return
    choices = {each: commands.OfferDuel(each, variant=variant) for each in offer.rivals}
    chooser = PlayerChooser(ctx, await ctx.view_game(), "duel")
    if (rival := chooser.settle(name if variant else text, choices)) is not None:
        answer = (await ctx.ask(choices[rival])).answer
        if isinstance(answer, DuelShown):
            _show(ctx, answer.duel)
        elif isinstance(answer, Done | Refusal):
            ctx.say(told.statement(ctx.fmt, answer))


async def _own_duels(ctx: RequestContext, _text: str, _sent_at: Time) -> None:
    offer = await ctx.expect(commands.OfferDuel(), DuelMenu)
    if ctx.direct and len(offer.duels) == 1:
        await _open(ctx, [str(*offer.duels)])
    else:
        ctx.say(menus.rivals(ctx.menu, offer, ctx.caller))


async def _in_another_variant(ctx: RequestContext, path: Sequence[str]) -> None:
    offer = await ctx.expect(commands.OfferDuel(variant=path[0]), DuelMenu)
    ctx.show(menus.rivals(ctx.menu, offer, ctx.caller))


async def _timezone(ctx: RequestContext, text: str, _sent_at: Time) -> None:
    await _set_timezone(ctx, [text] if text else [])


async def _set_timezone(ctx: RequestContext, path: Sequence[str]) -> None:
    if not path:
        game = await ctx.view_game()
        ctx.say(menus.timezones(ctx.menu, game.settings.timezone))
        return
    answer = await ctx.expect(commands.SetTimezone(path[0]), TimezoneSet)
    if path[1:]:
        await _open(ctx, path[1:])
    else:
        ctx.show(told.statement(ctx.fmt, answer))


async def _open(ctx: RequestContext, path: Sequence[str]) -> None:
    number, hand = int(path[0]), int(path[1]) if path[1:] else None
    duel = (await ctx.expect(commands.ViewDuel(number, hand), DuelShown)).duel
    _show(ctx, duel, hand, path[2:])


async def _bring_panels(ctx: RequestContext, _path: Sequence[str]) -> None:
    game = await ctx.view_game()
    ctx.services.workers.bring_forward(game.id, ctx.caller)


def _show(ctx: RequestContext, duel: DuelView, number: int | None = None, path: Sequence[str] = ()) -> None:
    menu, hand = ctx.menu, next((each for each in duel.hands if each.hand == number), None)
    if not ctx.direct:
        link = ctx.fmt.link_to("duel_mine", "duels")
        ctx.show(Screen(ctx.fmt.say("duel.in_private", name=ctx.fmt.name(duel.rival)), keyboard([link])))
        ctx.leads_to = link.url
    elif duel.timezone is None:
        ctx.show(menus.timezones(menu, duel.game_timezone, duel.number))
    elif hand is None or (path and not hand.may_lie):
        ctx.show(screens.overview(menu, duel))
    elif not path:
        ctx.show(one_hand.one_hand(menu, duel, hand))
    elif not path[1:]:
        ctx.show(one_hand.lies(menu, duel, hand))
    elif path[1] in SUITS and set(path[2:]) <= set(DECK) and len(path[2:]) < duel.cards_shown:
        ctx.show(one_hand.card_chooser(menu, duel, hand, path[1], tuple(path[2:])))
    else:
        raise ValueError("no card chooser has this button")


async def _challenge(ctx: RequestContext, command: commands.OfferDuel | commands.AnswerChallenge) -> PopUp:
    answer = (await ctx.ask(command)).answer
    if not isinstance(answer, DuelShown):
        return respond_to_press(ctx, answer)
    _show(ctx, answer.duel)
    return PopUp(ctx.own_fmt.say("duel.begun"), url=ctx.leads_to)


async def _move(ctx: RequestContext, command: commands.DuelMove) -> PopUp:
    """A refused press may be on a message that has fallen behind, so that is drawn again."""
    say = ctx.own_fmt.say
    if not ctx.direct:
        return PopUp(say("trouble.direct_chat_only"), alert=True)
    answer: Answer = (await ctx.ask(command)).answer
    if isinstance(answer, ConfirmDuelAccusation):
        ctx.show(screens.question(ctx.menu, answer))
        return PopUp(say("confirm.below"))
    if isinstance(answer, DuelShown):
        _show(ctx, answer.duel, _hand_to_stay_at(command, answer.duel))
        return PopUp(say("done.announced"))
    if isinstance(answer, Refusal):
        looked = (await ctx.ask(commands.ViewDuel(command.duel))).answer
        if isinstance(looked, DuelShown):
            _show(ctx, looked.duel)
            return PopUp(
                say("duel.moved_on")
                if answer.code is Code.OUT_OF_DATE
                else told.statement(ctx.own_fmt, answer).text,
                alert=True,
            )
    return respond_to_press(ctx, answer)


def _hand_to_stay_at(command: commands.DuelMove, duel: DuelView) -> int | None:
    match command:
        case commands.MarkInDuel():
            return command.hand
        case commands.GiveOrder(order=order) if order is None or order.once:
            return next(
                (each.hand for each in duel.hands if each.hand == command.hand and each.is_awaited), None
            )
    return None


FEATURE = Feature(
    commands=[
        ChatCommand("duel", _duel, menu=MenuScope.EVERYONE),
        ChatCommand("duels", _own_duels, linkable=True),
        ChatCommand("timezone", _timezone, linkable=True),
    ],
    pages={
        hands.PAGE: _open,
        menus.ZONE: _set_timezone,
        menus.VARIANT: _in_another_variant,
        menus.PANELS: _bring_panels,
    },
    presses={
        commands.OfferDuel: _challenge,
        commands.AnswerChallenge: _challenge,
        **dict.fromkeys(get_args(commands.DuelMove), _move),
    },
)

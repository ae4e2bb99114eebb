"""What a caller is told: what was done, why it was not, or a question first."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from bot.features.settings import screens as settings
from bot.features.showdown import screens as showdown
from bot.features.showdown.card_chooser import card_chooser
from bot.features.table import seat
from bot.features.tournament import menus
from bot.features.tournament.table import numbers
from bot.presses import Page
from bot.render.formatter import Formatter
from bot.render.screen import Button, Screen, in_rows, keyboard, lines, quote
from shared.model import answers
from shared.model.betting import BettingOptions
from shared.model.commands import AdjustChips, Invite, NextDay, VoidHand
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Time, is_robot

_MOST_NAMED = 10


def statement(fmt: Formatter, answer: answers.PlainAnswer) -> Screen:
    match answer:
        case answers.Done():
            return Screen(fmt.say(f"done.{answer.result}"))
        case answers.Played():
            return Screen(fmt.say(f"played.{answer.deed.move}", paid=answer.paid, total=answer.deed.total))
        case answers.MoveQueued():
            return Screen(seat.queued(fmt, answer.move), secret=True)
        case answers.CardsMarked():
            return Screen(
                seat.marked(fmt, answer.cards, exchange=answer.exchange, done=answer.done), secret=True
            )
        case answers.NumbersPicked():
            key = "tournament.picked_so_far" if answer.missing else "tournament.picked"
            return Screen(fmt.say(key, numbers=numbers(answer.numbers), count=answer.missing))
        case answers.WillShow():
            cost = fmt.cost("caught", answer.if_caught) if answer.lie else None
            return Screen(lines(showdown.will_show(fmt, answer.claim, lie=answer.lie), cost), secret=True)
        case answers.WillAccuse():
            return Screen(showdown.answer(fmt, answer.accused), secret=True)
        case Refusal():
            return Screen(refusal(fmt, answer))


def refusal(fmt: Formatter, refused: Refusal) -> Markup:
    key = refused.code.value
    if refused.code is Code.RAISE_TOO_SMALL and refused.options and not refused.options.bet:
        key = "bet_too_small"
    elif refused.code in (Code.NO_TABLE_OPEN, Code.PAUSED) and refused.at is not None:
        key = f"{key}_until"
    return fmt.say(
        f"refusal.{key}",
        number=refused.number,
        count=refused.number,
        name=refused.name,
        player="" if refused.player is None else fmt.name(refused.player),
        time="" if refused.at is None else fmt.time(refused.at, refused.name or "UTC"),
        choices=fmt.say.series(refused.choices),
        options=_options(fmt, refused.options) if refused.options else "",
    )


def question(fmt: Formatter, asking: answers.Question | answers.Menu, caller: PlayerId, asked: int) -> Screen:
    """`asked` is the caller's Telegram id: nobody else can answer."""
    if isinstance(asking, answers.ComposeMenu):
        return card_chooser(fmt, asking, asked)
    if isinstance(asking, answers.InviteMenu):
        return _inviting(fmt, asking, asked)
    if isinstance(asking, answers.RotationMenu):
        return menus.rotation(fmt, asking, asked)
    if isinstance(asking, answers.RaceMenu):
        return menus.race(fmt, asking, asked)
    say = fmt.say
    others: list[list[Button]] = []
    press = asking.yes
    match asking:
        case answers.ConfirmMove():
            key, facts = (
                "allin_early" if asking.yes.aloud else asking.yes.move.value,
                dict[str, object](name=fmt.name(caller), amount=asking.price),
            )
        case answers.ConfirmLie():
            key = "first_lie" if asking.first else "lie"
            facts = {
                "lie": showdown.offers(fmt, [asking.offer]),
                "cost": fmt.cost("caught", asking.if_caught),
            }
        case answers.ConfirmAccusation():
            key, facts = "accusation", _accusation(fmt, asking)
            for other in asking.others:
                more = replace(asking.yes, seats=(*asking.yes.seats, other.seat), confirmed=False)
                others.append([fmt.button("accuse_too", more, asked=asked, name=fmt.name(other.player))])
        case answers.ScalingOffered():
            key, facts = (
                "scale",
                {"chips": asking.yes.start_chips, "changes": settings.listing(fmt, asking.changes)},
            )
        case answers.Confirm(yes=AdjustChips() as adjust):
            # No button could hold the reason, so the press reads it from the question.
            key, press = "adjust", replace(adjust, reason="")
            facts = {
                "player": fmt.name(adjust.player),
                "change": fmt.signed(adjust.chips),
                "reason": quote(adjust.reason),
            }
        case answers.Confirm(yes=VoidHand(hand=hand)):
            key, facts = "void", {"hand": hand}
        case answers.Confirm(yes=NextDay(closed=True)):
            key, facts = "beginday", {}
        case answers.Confirm():
            key, facts = (
                "endfinal" if asking.final else asking.yes.kind,
                {"player": "" if asking.player is None else fmt.name(asking.player)},
            )
    yes = fmt.labelled(say(f"confirm.{key}_yes", **facts), press, "danger", asked=asked)
    secret = isinstance(asking, answers.ConfirmLie | answers.ConfirmAccusation)
    buttons = keyboard([yes, fmt.button("no", None, asked=asked)], *others)
    below = _consequences(fmt, asking) if isinstance(asking, answers.Confirm) else ()
    return Screen(lines(say(f"confirm.{key}", **facts), *below), buttons, secret=secret)


def which_game(fmt: Formatter, games: Mapping[GameId, str], typed: str, sent_at: Time, asked: int) -> Screen:
    """The question quotes the command, and that is where the answer finds it again."""
    again = Page("again", (str(int(sent_at)),))
    buttons = (
        [fmt.about(game).labelled(fmt.group(title), again, asked=asked)]
        for game, title in list(games.items())[-20:]
    )
    text = lines(fmt.say("survey.which_game"), quote(typed))
    return Screen(text, keyboard(*buttons, [fmt.button("no", None, asked=asked)]), secret=True)


def _consequences(fmt: Formatter, asking: answers.Confirm) -> list[Markup | None]:
    told = (
        fmt.say(f"effect.{each.effect}", names=fmt.some(each.players, _MOST_NAMED), chips=each.chips)
        for each in asking.consequences
    )
    return [*told, fmt.signature]


def _inviting(fmt: Formatter, inviting: answers.InviteMenu, asked: int) -> Screen:
    names = [fmt.labelled(fmt.name(player), Invite(player), asked=asked) for player in inviting.others[:90]]
    people = any(not is_robot(player) for player in inviting.others)
    everyone = fmt.button("invite_everyone", Invite(everyone=True), asked=asked) if people else None
    text = lines(
        fmt.say("survey.invited", names=fmt.names(inviting.invited[:30])) if inviting.invited else None,
        fmt.say("survey.invite" if names else "survey.all_invited", tag=fmt.hashtag(inviting.tag)),
    )
    return Screen(text, keyboard(*in_rows(names, 3), [everyone, fmt.button("close", None, asked=asked)]))


def _accusation(fmt: Formatter, asking: answers.ConfirmAccusation) -> dict[str, object]:
    return {
        "names": fmt.names(suspect.player for suspect in asking.accused),
        "chips": max(suspect.if_right for suspect in asking.accused),
        "cost": fmt.cost("wrong", asking.if_wrong),
    }


def _options(fmt: Formatter, options: BettingOptions) -> Markup:
    say = fmt.say
    moves = (
        [say("options.fold"), say("options.call", amount=options.to_call)]
        if options.to_call
        else [say("options.check")]
    )
    if options.raise_to:
        least, most = options.raise_to
        key = "raise" if options.bet else "bet"
        if least == most:
            key = f"{key}_exactly" if options.capped else "all_in"
        moves.append(say(f"options.{key}", least=least, most=most, amount=most))
    return say("options.sentence", moves=say.listed(moves, either=True))

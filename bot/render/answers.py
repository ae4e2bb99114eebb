"""What a caller is told: what was done, why it was not, or a question first."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from bot.presses import Page
from bot.render import seat, settings, showdown
from bot.render.picker import picker
from bot.render.screen import Button, Screen, in_rows, keyboard, lines, quote
from bot.render.tournament import menus
from bot.render.tournament.table import numbers
from bot.render.voice import Voice
from shared.model import answers
from shared.model.betting import BettingOptions
from shared.model.commands import AdjustChips, Invite, NextDay, VoidHand
from shared.model.refusals import Code, Refusal
from shared.model.units import GameId, PlayerId, Time, is_robot

_MOST_NAMED = 10


def statement(voice: Voice, answer: answers.PlainAnswer) -> Screen:
    match answer:
        case answers.Done():
            return Screen(voice.say(f"done.{answer.result}"))
        case answers.Played():
            return Screen(voice.say(f"played.{answer.deed.move}", paid=answer.paid, total=answer.deed.total))
        case answers.MoveQueued():
            return Screen(seat.queued(voice, answer.move), secret=True)
        case answers.CardsMarked():
            return Screen(
                seat.marked(voice, answer.cards, exchange=answer.exchange, done=answer.done), secret=True
            )
        case answers.NumbersPicked():
            key = "tournament.picked_so_far" if answer.missing else "tournament.picked"
            return Screen(voice.say(key, numbers=numbers(answer.numbers), count=answer.missing))
        case answers.WillShow():
            cost = voice.cost("caught", answer.if_caught) if answer.lie else None
            return Screen(lines(showdown.will_show(voice, answer.claim, lie=answer.lie), cost), secret=True)
        case answers.WillAccuse():
            return Screen(showdown.answer(voice, answer.accused), secret=True)
        case Refusal():
            return Screen(refusal(voice, answer))


def refusal(voice: Voice, refused: Refusal) -> Markup:
    key = refused.code.value
    if refused.code is Code.RAISE_TOO_SMALL and refused.options and not refused.options.bet:
        key = "bet_too_small"
    elif refused.code in (Code.NO_TABLE_OPEN, Code.PAUSED) and refused.at is not None:
        key = f"{key}_until"
    return voice.say(
        f"refusal.{key}",
        number=refused.number,
        count=refused.number,
        name=refused.name,
        player="" if refused.player is None else voice.name(refused.player),
        time="" if refused.at is None else voice.time(refused.at, refused.name or "UTC"),
        choices=voice.say.series(refused.choices),
        options=_options(voice, refused.options) if refused.options else "",
    )


def question(voice: Voice, asking: answers.Question | answers.Menu, caller: PlayerId, asked: int) -> Screen:
    """`asked` is the caller's Telegram id: nobody else can answer."""
    if isinstance(asking, answers.ComposeMenu):
        return picker(voice, asking, asked)
    if isinstance(asking, answers.InviteMenu):
        return _inviting(voice, asking, asked)
    if isinstance(asking, answers.RotationMenu):
        return menus.rotation(voice, asking, asked)
    if isinstance(asking, answers.RaceMenu):
        return menus.race(voice, asking, asked)
    say = voice.say
    others: list[list[Button]] = []
    press = asking.yes
    match asking:
        case answers.ConfirmMove():
            key, facts = (
                "allin_early" if asking.yes.aloud else asking.yes.move.value,
                dict[str, object](name=voice.name(caller), amount=asking.price),
            )
        case answers.ConfirmLie():
            key = "first_lie" if asking.first else "lie"
            facts = {
                "lie": showdown.offers(voice, [asking.offer]),
                "cost": voice.cost("caught", asking.if_caught),
            }
        case answers.ConfirmAccusation():
            key, facts = "accusation", _accusation(voice, asking)
            for other in asking.others:
                more = replace(asking.yes, seats=(*asking.yes.seats, other.seat), confirmed=False)
                others.append([voice.button("accuse_too", more, asked=asked, name=voice.name(other.player))])
        case answers.ScalingOffered():
            key, facts = (
                "scale",
                {"chips": asking.yes.start_chips, "changes": settings.listing(voice, asking.changes)},
            )
        case answers.Confirm(yes=AdjustChips() as adjust):
            # No button could hold the reason, so the press reads it from the question.
            key, press = "adjust", replace(adjust, reason="")
            facts = {
                "player": voice.name(adjust.player),
                "change": voice.signed(adjust.chips),
                "reason": quote(adjust.reason),
            }
        case answers.Confirm(yes=VoidHand(hand=hand)):
            key, facts = "void", {"hand": hand}
        case answers.Confirm(yes=NextDay(closed=True)):
            key, facts = "beginday", {}
        case answers.Confirm():
            key, facts = (
                "endfinal" if asking.final else asking.yes.kind,
                {"player": "" if asking.player is None else voice.name(asking.player)},
            )
    yes = voice.labelled(say(f"confirm.{key}_yes", **facts), press, "danger", asked=asked)
    secret = isinstance(asking, answers.ConfirmLie | answers.ConfirmAccusation)
    buttons = keyboard([yes, voice.button("no", None, asked=asked)], *others)
    below = _consequences(voice, asking) if isinstance(asking, answers.Confirm) else ()
    return Screen(lines(say(f"confirm.{key}", **facts), *below), buttons, secret=secret)


def which_game(voice: Voice, games: Mapping[GameId, str], typed: str, sent_at: Time, asked: int) -> Screen:
    """The question quotes the command, and that is where the answer finds it again."""
    again = Page("again", (str(int(sent_at)),))
    buttons = (
        [voice.about(game).labelled(voice.group(title), again, asked=asked)]
        for game, title in list(games.items())[-20:]
    )
    text = lines(voice.say("survey.which_game"), quote(typed))
    return Screen(text, keyboard(*buttons, [voice.button("no", None, asked=asked)]), secret=True)


def _consequences(voice: Voice, asking: answers.Confirm) -> list[Markup | None]:
    told = (
        voice.say(f"effect.{each.effect}", names=voice.some(each.players, _MOST_NAMED), chips=each.chips)
        for each in asking.consequences
    )
    return [*told, voice.signature]


def _inviting(voice: Voice, inviting: answers.InviteMenu, asked: int) -> Screen:
    names = [
        voice.labelled(voice.name(player), Invite(player), asked=asked) for player in inviting.others[:90]
    ]
    people = any(not is_robot(player) for player in inviting.others)
    everyone = voice.button("invite_everyone", Invite(everyone=True), asked=asked) if people else None
    text = lines(
        voice.say("survey.invited", names=voice.names(inviting.invited[:30])) if inviting.invited else None,
        voice.say("survey.invite" if names else "survey.all_invited", tag=voice.hashtag(inviting.tag)),
    )
    return Screen(text, keyboard(*in_rows(names, 3), [everyone, voice.button("close", None, asked=asked)]))


def _accusation(voice: Voice, asking: answers.ConfirmAccusation) -> dict[str, object]:
    return {
        "names": voice.names(suspect.player for suspect in asking.accused),
        "chips": max(suspect.if_right for suspect in asking.accused),
        "cost": voice.cost("wrong", asking.if_wrong),
    }


def _options(voice: Voice, options: BettingOptions) -> Markup:
    say = voice.say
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

"""What a caller is told: what was done, why it was not, or a question first."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from bot.render import seat
from bot.render.screen import Button, Screen, in_rows, keyboard
from bot.render.voice import Voice
from shared.model import answers
from shared.model.betting import Options
from shared.model.commands import Command
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId


def statement(
    voice: Voice, answer: answers.Done | answers.Played | answers.WillShow | answers.WillAccuse | Refusal
) -> Screen:
    match answer:
        case answers.Done():
            return Screen(voice.say(f"done.{answer.result}"))
        case answers.Played():
            return Screen(voice.say(f"played.{answer.deed.move}", paid=answer.paid, total=answer.deed.total))
        case answers.WillShow():
            cost = Markup("\n") + voice.cost("caught", answer.if_caught) if answer.lie else ""
            return Screen(seat.choice(voice, answer.claim, lie=answer.lie) + cost, secret=True)
        case answers.WillAccuse():
            return Screen(seat.answer(voice, answer.accused), secret=True)
        case Refusal():
            return Screen(refusal(voice, answer))


def refusal(voice: Voice, refused: Refusal) -> Markup:
    key = refused.code.value
    if refused.code is Code.RAISE_TOO_SMALL and refused.options and not refused.options.bet:
        key = "bet_too_small"
    elif refused.code is Code.NO_TABLE_OPEN and refused.at is not None:
        key = "no_table_open_until"
    return voice.say(
        f"refusal.{key}",
        number=refused.number,
        count=refused.number,
        name=refused.name,
        player="" if refused.player is None else voice.name(refused.player),
        time="" if refused.at is None else voice.time(refused.at, refused.name or "UTC"),
        choices=", ".join(refused.choices),
        options=_options(voice, refused.options) if refused.options else "",
    )


def question(voice: Voice, asking: answers.Question, caller: PlayerId, asked: int) -> Screen:
    """`asked` is the caller's Telegram id: nobody else can answer."""
    say = voice.say
    others: list[list[Button]] = []
    match asking:
        case answers.ConfirmMove():
            key, facts = (
                asking.yes.move.value,
                dict[str, object](name=voice.name(caller), amount=asking.price),
            )
        case answers.ConfirmLie():
            key, facts = (
                "lie",
                {"claim": voice.claim(asking.claim), "cost": voice.cost("caught", asking.if_caught)},
            )
        case answers.ConfirmAccusation():
            key, facts = "accusation", _accusation(voice, asking)
            for other in asking.others:
                more = replace(asking.yes, seats=(*asking.yes.seats, other.seat), confirmed=False)
                others.append([voice.button("accuse_too", more, asked=asked, name=voice.name(other.player))])
        case answers.Confirm():
            key, facts = (
                asking.yes.kind,
                {"player": "" if asking.player is None else voice.name(asking.player)},
            )
    yes = voice.labelled(say(f"confirm.{key}_yes", **facts), asking.yes, "danger", asked=asked)
    secret = isinstance(asking, answers.ConfirmLie | answers.ConfirmAccusation)
    buttons = keyboard([yes, voice.button("no", None, asked=asked)], *others)
    return Screen(say(f"confirm.{key}", **facts), buttons, secret=secret)


def which_player(voice: Voice, key: str, choices: Iterable[tuple[PlayerId, Command]], asked: int) -> Screen:
    buttons = [voice.labelled(voice.name(player), command, asked=asked) for player, command in choices]
    no = voice.button("no", None, asked=asked)
    return Screen(voice.say(f"survey.{key}"), keyboard(*in_rows(buttons[:99], 2), [no]))


def _accusation(voice: Voice, asking: answers.ConfirmAccusation) -> dict[str, object]:
    return {
        "names": voice.names(suspect.player for suspect in asking.accused),
        "reward": sum(suspect.reward for suspect in asking.accused),
        "cost": voice.cost("wrong", asking.if_wrong),
    }


def _options(voice: Voice, options: Options) -> Markup:
    say = voice.say
    moves = (
        [say("options.fold"), say("options.call", amount=options.to_call)]
        if options.to_call
        else [say("options.check")]
    )
    if options.raise_to:
        least, most = options.raise_to
        key = "all_in" if least == most else "raise" if options.bet else "bet"
        moves.append(say(f"options.{key}", least=least, most=most, amount=most))
    return say("options.sentence", moves=say.listed(moves, either=True))

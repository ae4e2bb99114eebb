"""Hands each of the engine's answers to the feature that words it."""

from typing import TypeAlias

from bot.features.duels import menus as duel_menus
from bot.features.duels import screens as duels
from bot.features.gm import answers as gm
from bot.features.onlookers import guesses
from bot.features.settings.screens import offer_scaling
from bot.features.showdown import answers as showdown
from bot.features.table import answers as table
from bot.features.tournament import menus
from bot.features.tournament.table import numbers_taken
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.refusals import refusal
from bot.render.screen import Screen
from shared.model import answers
from shared.model.refusals import Refusal
from shared.model.units import PlayerId

OwnMessage: TypeAlias = (
    answers.ConfirmMove
    | answers.Confirm
    | answers.InviteMenu
    | answers.ScalingOffered
    | answers.RotationMenu
    | answers.RaceMenu
    | answers.DuelMenu
    | answers.ConfirmDuelAccusation
)
"""The questions and menus that can be a message of their own. The others are asked in a player's panel."""


def statement(fmt: Formatter, answer: answers.PlainAnswer) -> Screen:
    match answer:
        case answers.Done():
            return Screen(fmt.say(f"done.{answer.result}"))
        case answers.Played() | answers.MoveQueued() | answers.CardsMarked():
            return table.move_taken(fmt, answer)
        case answers.NumbersPicked():
            return numbers_taken(fmt, answer)
        case answers.WillShow():
            return showdown.will_show(fmt, answer)
        case answers.WillAccuse():
            return showdown.will_accuse(fmt, answer)
        case answers.TimezoneSet():
            return Screen(fmt.say("duel.zone_set", zone=duel_menus.city(answer.timezone)))
        case answers.Guessed():
            return Screen(guesses.taken(fmt, answer))
        case answers.WeeklySet():
            return Screen(fmt.say("done.announced"))
        case Refusal():
            return Screen(refusal(fmt, answer))


def question(fmt: Formatter, asking: OwnMessage, caller: PlayerId, asked: int) -> Screen:
    """`asked` is the caller's Telegram id: nobody else can answer."""
    match asking:
        case answers.ConfirmMove():
            return table.confirm_move(fmt, asking, caller, asked)
        case answers.InviteMenu():
            return table.guests(fmt, asking, asked)
        case answers.Confirm():
            return gm.confirm(fmt, asking, asked)
        case answers.ScalingOffered():
            return offer_scaling(fmt, asking, asked)
        case answers.RotationMenu():
            return menus.rotation(fmt, asking, asked)
        case answers.RaceMenu():
            return menus.race(fmt, asking, asked)
        case answers.DuelMenu():
            return duel_menus.rivals(Menu(fmt, asked, direct=False), asking, caller)
        case answers.ConfirmDuelAccusation():
            return duels.question(Menu(fmt, asked, direct=True), asking)

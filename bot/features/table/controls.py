"""Buttons that the group's live message and a player's panel both have."""

from typing import TypeAlias

from bot.features.table import sizing
from bot.render.formatter import Formatter
from bot.render.screen import Button, in_rows
from shared.model.betting import Move
from shared.model.commands import Act, AskTime, ChooseVariant, Invite
from shared.model.views import TableView, Turn

Rows: TypeAlias = list[list[Button]]


def betting(fmt: Formatter, table: TableView, turn: Turn) -> Rows:
    """Only legal moves, each with its price."""
    return [passive(fmt, table, turn), *in_rows(sizing.usual(fmt, table, turn), 2)]


def passive(fmt: Formatter, table: TableView, turn: Turn) -> list[Button]:
    options, stand = turn.options, turn.stand
    if options.to_call:
        key = "call_all_in" if options.call_is_all_in else "call"
        call = fmt.button(key, Act(Move.CALL, options.to_call, stand), "success", amount=options.to_call)
        row = [fmt.button("fold", Act(Move.FOLD, stand=stand), "danger"), call]
    else:
        row = [fmt.button("check", Act(Move.CHECK, stand=stand), "success")]
    if table.tournament and table.tournament.more_time:
        row.append(fmt.button("time", AskTime(stand.hand), time=fmt.duration(table.tournament.more_time)))
    return row


def hosting(fmt: Formatter, table: TableView, *, at_leisure: bool) -> Rows:
    """A private table's. A proposal can be answered at any time, and the rest wait for a free moment."""
    if (private := table.private) is None:
        return []

    def choose(key: str, variant: str) -> Button:
        return fmt.button(key, ChooseVariant(variant), variant=fmt.variant(variant))

    if private.proposal:
        return [[choose("agree", private.proposal), choose("keep_variant", private.next_variant)]]
    if not at_leisure:
        return []
    others = [choose("propose", variant) for variant in private.variants if variant != private.next_variant]
    return [[fmt.button("invite", Invite())], *in_rows(others, 2)]

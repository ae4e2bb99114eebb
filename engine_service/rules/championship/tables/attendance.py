"""Players coming and going: sitting down, leaving, and being away (P7, P9, C20)."""

from dataclasses import replace

from engine_service.rules.championship import dues
from engine_service.rules.championship.days import leaders_choice
from engine_service.rules.championship.hand import settlement
from engine_service.rules.championship.retirement import crown, retire
from engine_service.rules.championship.standings import note_falls
from engine_service.rules.championship.state import Step, Table, TablePlan
from engine_service.rules.championship.tables import gm_tables, private_tables, seating
from engine_service.rules.exceptions import Refused
from engine_service.rules.room import ending, prompts, turns
from shared.model.answers import Confirm, Consequence, Done, DoneResult, Effect
from shared.model.commands import Leave, Sit
from shared.model.game import RetireReason
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId
from shared.model.views import Phase


def sit(step: Step, player: PlayerId, command: Sit) -> Done:
    """A bare `/sit` is for the GM table if that is open or signing up, and otherwise for a private one."""
    entrant = step.entrant(player)
    step.require_running()
    if entrant.leaving_game:
        raise Refused(Code.RETIRED)
    if command.table:
        return private_tables.sit(step, player, command.table, command.seat)
    if entrant.table is not None and (entrant.called or step.table(entrant.table).private is None):
        raise Refused(Code.ALREADY_SEATED)
    gm_table, plans = step.game.gm_table, step.game.day.plans
    if gm_table and gm_table.seats_players(step.now):
        step.require_unpaused()
        if gm_tables.call_if_playing(step, player):
            return Done(DoneResult.MOVING)
        seating.leave_seat(step, player)
        gm_tables.take_seat(step, player, command.seat)
        return Done(DoneResult.SEATED)
    if step.game.blitz:
        raise Refused(Code.SEATING_COMPULSORY)
    if plan := next((plan for plan in plans if plan.signing_up), None):
        if player in plan.signed_up:
            raise Refused(Code.ALREADY_SIGNED_UP)
        _revise(step, plan, (*plan.signed_up, player))
        return Done(DoneResult.SIGNED_UP)
    if gm_table:
        raise Refused(Code.SEATING_CLOSED)
    if command.table is None and (tags := private_tables.tags_for(step, player)):
        if len(tags) > 1 and entrant.table is None:
            raise Refused(Code.WHICH_TABLE)
        return private_tables.sit(step, player, min(tags), command.seat)
    raise Refused(
        Refusal(Code.NO_TABLE_OPEN, at=plans[0].at if plans else None, name=step.game.settings.timezone)
    )


def leave(step: Step, player: PlayerId, command: Leave) -> Done | Confirm:
    table_id = command.table
    plan = next((plan for plan in step.game.day.plans if player in plan.signed_up), None)
    if plan and table_id is None and step.entrant(player).table is None:
        if plan.final:
            raise Refused(Code.SEATING_COMPULSORY)
        _revise(step, plan, tuple(other for other in plan.signed_up if other != player))
        return Done(DoneResult.SIGN_UP_WITHDRAWN)
    if table_id not in (None, step.entrant(player).table):
        raise Refused(Code.NOT_SEATED)
    table = step.table_of(player)
    if step.is_compulsory(table):
        raise Refused(Code.SEATING_COMPULSORY)
    _require_bonus_earned(step, table, player)
    if not command.confirmed and (warning := _warning(step, table, player)):
        return warning
    if not table.deals_to(player):
        seating.stand_up(step, player, table.id)
        return Done(DoneResult.LEFT)
    settlement.leave_after_hand(step, table.id, player)
    return Done(DoneResult.LEAVING)


def go_away(step: Step, player: PlayerId) -> Done | Confirm:
    """Where being away ends in being stood up, it is leaving, on the same terms."""
    table = step.table_of(player)
    if not step.is_compulsory(table):
        _require_bonus_earned(step, table, player)
        if warning := _warning(step, table, player):
            return warning
        if not table.deals_to(player):
            seating.stand_up(step, player, table.id)
            return Done(DoneResult.LEFT)
    turns.go_away(step, table.id, player)
    play = step.table(table.id).play if step.is_open(table.id) else None  # That fold may have closed it.
    if play and play.phase is not Phase.BETTING:
        prompts.note_answer(step, table.id, player)  # with the default; the wait's deadline does the rest
    return Done(DoneResult.AWAY)


def admit(step: Step, player: PlayerId) -> None:
    """A newcomer on day 1 (C22)."""
    step.put(replace(step.player(player), closed_with=step.game.settings.start_chips))
    note_falls(step, [player])
    dues.excuse(step, player)
    if (gm_table := step.game.gm_table) and gm_table.compulsory and not gm_table.closing:
        gm_tables.take_seat(step, player)


def withdraw(step: Step, player: PlayerId, reason: RetireReason) -> Done:
    """Retires a player who quits or is removed, once the hand at their seat is over."""
    if step.hand_of(player):
        leaver = step.player(player)
        step.put(replace(leaver, leaving_game=leaver.leaving_game or reason))
        settlement.leave_the_game(step, player)
        return Done(DoneResult.QUITTING)
    ending.announce(step, retire(step, [(player, reason)]))
    step.redraw_game()
    crown(step)
    leaders_choice.lapse_if_moot(step)
    return Done()


def _warning(step: Step, table: Table, player: PlayerId) -> Confirm | None:
    """Before a leaving that costs chips and cannot be taken back."""
    if table.private or step.gm_table.seats_players(step.now):
        return None
    cost = dues.cost_of_leaving(step, table, player)
    told = (Consequence(Effect.COSTS, chips=cost),)
    return Confirm(Leave(table.id, confirmed=True), player, consequences=told) if cost else None


def _require_bonus_earned(step: Step, table: Table, player: PlayerId) -> None:
    """With daily hands anyone may leave, since the close takes back a bonus that was not earned."""
    if table.private or step.gm_table.daily_hands:
        return
    if (owed := step.player(player).hands_owed) != 0 and sum(step.gm_table.sizes.values()) > 1:
        raise Refused(Refusal(Code.HANDS_OWED, number=owed or max(len(table.seats), 2)))


def _revise(step: Step, plan: TablePlan, signed_up: tuple[PlayerId, ...]) -> None:
    plans = (replace(plan, signed_up=signed_up) if each is plan else each for each in step.game.day.plans)
    step.put(replace(step.game.day, plans=tuple(plans)))

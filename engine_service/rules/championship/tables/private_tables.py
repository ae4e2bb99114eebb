"""Private tables: opening one, invitations, and changing its variant by consent (C17, C21)."""

from dataclasses import replace

from engine_service.rules.championship.standings import ranked
from engine_service.rules.championship.state import (
    DayStatus,
    Game,
    Invitation,
    Player,
    PrivateTable,
    Step,
    Table,
)
from engine_service.rules.championship.tables import seating
from engine_service.rules.exceptions import Refused
from engine_service.rules.poker.variants import HOLDEM, VARIANTS
from shared.model.answers import Answer, Done, DoneResult, InviteMenu
from shared.model.commands import Invite
from shared.model.limits import MOST_PRIVATE_TABLES
from shared.model.notices import Invited
from shared.model.refusals import Code, Refusal
from shared.model.units import PlayerId, is_robot
from shared.model.views import HoldReason

OFFERED = tuple(name for name, variant in VARIANTS.items() if variant.high_low_from is None)
_MOST_INVITATIONS = 100


def open_table(step: Step, player: PlayerId, variant: str | None) -> Answer:
    host = step.entrant(player)
    step.require_running()
    if host.table is not None and step.table(host.table).private:
        return choose_variant(step, player, variant) if variant else invite(step, player, Invite())
    check_variant(variant := variant or HOLDEM.name)
    _require_free(step, host)
    tag = step.game.tables + 1
    seating.seat(step, player, set_up(step, tag, variant).id, owes_blind=False)
    _remember(step, host.id, Invitation(tag, variant, step.game.day.number))
    return invite(step, player, Invite())


def invite(step: Step, player: PlayerId, command: Invite) -> InviteMenu:
    table, private = _table_of(step, player)
    day = step.game.day.number

    def uninvited() -> list[PlayerId]:
        free = (each for each in ranked(step) if each.table != table.id)
        return [each.id for each in free if each.invitation(private.tag, day) is None]

    before = uninvited()
    if command.everyone:
        for guest in before:
            if not is_robot(guest):
                _invite(step, player, guest)
    elif command.player is not None:
        if (found := step.find(command.player)) is None or found.retired is not None:
            raise Refused(Code.NO_SUCH_PLAYER)
        if found.id in before:
            _invite(step, player, found.id)
    after = uninvited()
    return InviteMenu(private.tag, tuple(after), tuple(guest for guest in before if guest not in after))


def sit(step: Step, player: PlayerId, tag: int, number: int | None) -> Done:
    """An invitation outlives its table: taking it up opens the table again, and calls the others back."""
    guest, day = step.player(player), step.game.day.number
    _require_free(step, guest)
    if (table_id := step.game.private_tables.get(tag)) is not None:
        table = step.table(table_id)
    elif invitation := guest.invitation(tag, day):
        table = set_up(step, tag, invitation.variant)
        for other in ranked(step):
            if other.id != player and other.invitation(tag, day):
                step.tell(other.id, Invited(tag, player, table.variant))
    else:
        raise Refused(Code.NO_SUCH_TABLE)
    seating.seat(step, player, table.id, seating.checked(table, number), owes_blind=table.button is not None)
    return Done(DoneResult.SEATED)


def tags_for(step: Step, player: PlayerId) -> set[int]:
    """The private tables that a bare `/sit` could mean: open ones before closed, and invitations first."""
    invited = {each.tag for each in step.player(player).invitations if each.day == step.game.day.number}
    is_open = set(step.game.private_tables)
    return (invited & is_open) or is_open or set(sorted(invited)[-1:])


def choose_variant(step: Step, player: PlayerId, variant: str) -> Done:
    table, private = _table_of(step, player)
    check_variant(variant)
    if variant == table.variant:
        private = replace(private, proposal=None, agreed=())
    else:
        agreed = private.agreed if variant == private.proposal else ()
        private = replace(private, proposal=variant, agreed=tuple(sorted({*agreed, player})))
    step.put(replace(table, private=private))
    step.redraw(table.id)
    adopt_if_agreed(step, step.table(table.id))
    return Done(DoneResult.VARIANT_SET if step.table(table.id).variant == variant else DoneResult.PROPOSED)


def adopt_if_agreed(step: Step, table: Table) -> None:
    """Computer players will play anything. A running hand keeps its variant."""
    private = table.private
    if (
        private
        and private.proposal
        and all(is_robot(s.player) or s.player in private.agreed for s in table.seats)
    ):
        step.put(replace(table, variant=private.proposal, private=replace(private, proposal=None, agreed=())))


def hold(game: Game) -> HoldReason | None:
    """Why no private hand may start (C21, C24)."""
    day = game.day
    if game.gm_table:
        return HoldReason.GM_TABLE
    closing = day.status is not DayStatus.CLOSED and (
        day.hurried or (day.status is DayStatus.ANNOUNCED and not day.plans)
    )
    return HoldReason.CLOSE_OF_DAY if closing or day.leaders_choice else None


def check_variant(variant: str) -> None:
    if variant not in OFFERED:
        raise Refused(
            Refusal(Code.GM_TABLES_ONLY if variant in VARIANTS else Code.UNKNOWN_VARIANT, choices=OFFERED)
        )


def _require_free(step: Step, player: Player) -> None:
    if step.game.blitz:
        raise Refused(Code.NO_PRIVATE_TABLES)
    if player.table is not None:
        raise Refused(Code.ALREADY_SEATED)
    step.require_unpaused()
    if step.game.gm_table:
        raise Refused(Code.GM_TABLE_FIRST)
    if not step.free_chips(player.id):
        raise Refused(Code.NO_CHIPS)


def _table_of(step: Step, player: PlayerId) -> tuple[Table, PrivateTable]:
    table = step.entrant(player).table
    if table is None or (private := step.table(table).private) is None:
        raise Refused(Code.NOT_AT_PRIVATE_TABLE)
    return step.table(table), private


def set_up(step: Step, tag: int, variant: str) -> Table:
    game = step.game
    if len(game.private_tables) >= MOST_PRIVATE_TABLES:
        raise Refused(Refusal(Code.ALL_TABLES_TAKEN, number=MOST_PRIVATE_TABLES))
    table = Table(game.tables + 1, variant, private=PrivateTable(tag, idle_since=step.now))
    step.put(replace(game, tables=table.id, private_tables={**game.private_tables, tag: table.id}))
    step.put(table)
    return table


def _invite(step: Step, host: PlayerId, guest: PlayerId) -> None:
    """A computer player comes at once, if it can."""
    table, private = _table_of(step, host)
    if not is_robot(guest):
        _remember(step, guest, Invitation(private.tag, table.variant, step.game.day.number))
        step.tell(guest, Invited(private.tag, host, table.variant))
    elif step.player(guest).table is not None or not step.free_chips(guest):
        raise Refused(Refusal(Code.PLAYER_BUSY, player=guest))
    else:
        sit(step, guest, private.tag, None)


def _remember(step: Step, player: PlayerId, invitation: Invitation) -> None:
    found = step.player(player)
    standing = [each for each in found.invitations if each.day == invitation.day]
    step.put(replace(found, invitations=(*standing, invitation)[-_MOST_INVITATIONS:]))

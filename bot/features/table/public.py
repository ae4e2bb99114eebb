"""The text of a table as everyone sees it. The group's live message and each player's panel share it."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.tournament import table as tournament
from bot.render.formatter import Formatter
from bot.render.screen import dotted, lines, paragraphs
from shared.model.betting import Move
from shared.model.units import PlayerId, is_robot
from shared.model.views import Phase, SeatSummary, TableView


def overview(fmt: Formatter, table: TableView, reader: PlayerId | None = None) -> Markup:
    heading = lines(*_heading(fmt, table), None if table.street else _last_hand(fmt, table))
    own = table.tournament
    seats = lines(
        *(_seat(fmt, table, line, reader) for line in table.seats if not (own and line.player in own.out)),
        (tournament.notes(fmt, table, own) or None) if own else None,
    )
    if not has_cards(table):
        return paragraphs(heading, seats, _about(fmt, table) if table.phase is Phase.WAITING else None)
    return paragraphs(heading, seats, lines(_just_now(fmt, table, reader), *middle(fmt, table, reader)))


def name(fmt: Formatter, table: TableView) -> Markup:
    return fmt.hashtag(table.private.tag) if table.private else fmt.say("table.numbered", table=table.id)


def has_cards(table: TableView) -> bool:
    return table.hand is not None and table.phase not in (Phase.PICKING_BOARD, Phase.PICKING)


def short_title(fmt: Formatter, table: TableView, *, with_variant: bool = False) -> Markup | None:
    """A lesson, which is in no game, has a title of its own."""
    if fmt.game is None:
        return None
    return fmt.title(
        fmt.hashtag(table.private.tag) if table.private else None,
        fmt.say("result.title", hand=table.hand) if table.hand else None,
        fmt.variant(table.variant) if with_variant or not table.hand else None,
    )


def short_seat(fmt: Formatter, table: TableView, line: SeatSummary, reader: PlayerId | None) -> Markup:
    """On one line. In stud, the open cards take the place of the chips and of a check or a call."""
    is_own = line.player == reader
    name = fmt.say("table.you") if is_own else fmt.name.short(line.player)
    is_plain = line.last is not None and line.last.move in (Move.CHECK, Move.CALL) and line.chips
    note = None if line.open and is_plain else _note(fmt, table, line)
    return dotted(
        name + (fmt.say("table.dealer") if line.button else ""),
        Markup("<b>{}</b>").format(fmt.cards(line.open))
        if line.open and not is_own
        else fmt.say("table.chips", chips=line.chips),
        None if line.exchanged is None else fmt.say("evidence.drew", count=line.exchanged),
        note and Markup("<i>{}</i>").format(note),
    )


def middle(fmt: Formatter, table: TableView, reader: PlayerId | None) -> Iterator[Markup]:
    """The board and the pots."""
    if table.board:
        yield fmt.say("table.board", cards=fmt.cards(table.board))
    yield pot(fmt, table, reader)


def pot(fmt: Formatter, table: TableView, reader: PlayerId | None) -> Markup:
    """Someone who is all-in sees how much of it is theirs to win."""
    whole = fmt.say("table.pot", pot=table.pot)
    own = sum(each.chips for each in table.pots if reader in each.players)
    if own and any(reader not in each.players for each in table.pots):
        return dotted(whole, fmt.say("table.can_win", chips=own))
    return dotted(whole, fmt.say("table.main_pot", chips=table.pots[0].chips) if table.pots else None)


def shown_hand(fmt: Formatter, line: SeatSummary) -> Markup | None:
    if line.shown is None:
        return None
    return fmt.say("table.shown", name=fmt.name(line.player), claim=fmt.claim(line.shown, line.open))


def status(fmt: Formatter, table: TableView) -> Markup:
    if table.paused:
        return fmt.pause(table.quiet)
    if table.held:
        return fmt.say(f"table.held_{table.held}")
    time = fmt.countdown(table.prompt) if table.prompt else ""
    if table.turn:
        key = "table.robot_turn" if is_robot(table.turn.player) else "table.turn"
        return fmt.say(key, name=fmt.name(table.turn.player), time=time)
    awaited = fmt.names(table.tournament.awaited if table.tournament else ())
    return fmt.say(
        "table.jackpot_shown" if table.jackpot_shown else f"table.{table.phase}", time=time, names=awaited
    )


def _heading(fmt: Formatter, table: TableView) -> Iterator[Markup]:
    say, private = fmt.say, table.private
    if table.tournament:
        yield from tournament.heading(fmt, table, table.tournament)
        return
    where = say("table.final") if table.final else say("table.day", day=table.day)
    title = [
        fmt.hashtag(private.tag) if private else where,
        *([say("table.numbered", table=table.id)] if table.parallel else []),
        *([say("table.hand", hand=table.hand)] if table.hand else []),
    ]
    yield fmt.title(say("table.title", title=dotted(*title), variant=fmt.variant(table.variant)))
    stakes = say(
        "table.blinds" if table.has_blinds else "table.min_bet", small=table.min_bet // 2, big=table.min_bet
    )
    if table.ante:
        stakes = say("table.with_ante", stakes=stakes, ante=table.ante)
    yield say("table.limit" if private else "table.no_limit", stakes=stakes)
    if private and private.proposal:
        yield say("table.proposal", names=fmt.names(private.agreed), variant=fmt.variant(private.proposal))
    elif private and private.next_variant != table.variant:
        yield say("table.next_variant", variant=fmt.variant(private.next_variant))


def _about(fmt: Formatter, table: TableView) -> Markup | None:
    if (private := table.private) is None:
        return None
    return lines(
        fmt.say(f"about.{table.variant}"), fmt.jackpots(private.jackpot, private.bad_beat, private=True)
    )


def _seat(fmt: Formatter, table: TableView, line: SeatSummary, reader: PlayerId | None) -> Markup:
    if table.turn and table.turn.player == line.player:
        mark = "turn"
    elif line.away:
        mark = "away"
    elif table.hand and not line.dealt_in:
        mark = "waiting"
    else:
        mark = "folded" if line.folded else "playing"
    notes = [] if line.exchanged is None else [fmt.say("table.exchanged", count=line.exchanged)]
    own = table.tournament
    notes += (
        tournament.seat_notes(fmt, line, own, is_own=line.player == reader and has_cards(table))
        if own
        else ()
    )
    notes += [note] if (note := _note(fmt, table, line)) else []
    name = fmt.say("table.you") if line.player == reader else fmt.name(line.player)
    text = fmt.say(
        "table.seat",
        mark=fmt.say(f"table.marks.{mark}"),
        name=fmt.say("tournament.seated", seat=line.seat, name=name) if own else name,
        button=fmt.say("table.dealer") if line.button else "",
        chips=line.chips,
        note=Markup("").join(Markup(" · <i>{}</i>").format(note) for note in notes),
    )
    face_up = line.open and not line.folded and line.shown is None
    return lines(text, fmt.say("table.open", cards=fmt.cards(line.open)) if face_up else None)


def _note(fmt: Formatter, table: TableView, line: SeatSummary) -> Markup | None:
    betting = table.phase is Phase.BETTING
    if not line.dealt_in:
        return fmt.say("table.next_hand") if table.hand and line.chips else None
    if line.timed_out and (line.folded or (betting and line.last)):
        return fmt.say("table.timed_out")
    if line.folded:
        return fmt.say("table.folded")
    if not line.chips and table.pot:
        return (
            fmt.say("table.all_in_for", amount=line.bet) if line.bet and betting else fmt.say("table.all_in")
        )
    if not betting:
        return None
    if line.last:
        return fmt.say(f"deed.{line.last.move}", amount=line.last.total)
    return fmt.say("table.posted", amount=line.bet) if line.bet else None


def _just_now(fmt: Formatter, table: TableView, reader: PlayerId | None) -> Markup | None:
    if table.last_deed is None or table.phase is not Phase.BETTING:
        return None
    player, deed = table.last_deed
    if any(line.player == player and line.timed_out for line in table.seats):
        return None if player == reader else fmt.say("table.just_timed_out", name=fmt.name(player))
    key = "table.you_just" if player == reader else "table.just"
    return fmt.say(key, name=fmt.name(player), deed=fmt.say(f"deed.{deed.move}", amount=deed.total))


def _last_hand(fmt: Formatter, table: TableView) -> Markup | None:
    wins = [fmt.say("table.won", name=fmt.name(win.player), chips=win.chips) for win in table.last_wins]
    return (
        lines(fmt.say("table.last_hand", wins=fmt.say.listed(wins)), *_last_fines(fmt, table))
        if wins
        else None
    )


def _last_fines(fmt: Formatter, table: TableView) -> Iterator[Markup]:
    """On a phone the next hand pushes the verdict off the screen within seconds."""
    for key, for_lying in (("table.last_liars", True), ("table.last_false_accusers", False)):
        fined = [
            fmt.say("table.fined", name=fmt.name(fine.player), chips=fine.chips)
            for fine in table.last_fines
            if fine.chips and fine.for_lying == for_lying
        ]
        if fined:
            yield fmt.say(key, fined=fmt.say.listed(fined))

"""A table's live message in the group, and the parts of it that a player's own panel repeats."""

from markupsafe import Markup

from bot.render.screen import Button, Screen, keyboard, lines, paragraphs
from bot.render.voice import Voice
from shared.model.betting import Move
from shared.model.commands import Accuse, Act, Leave, Look, Show, Sit
from shared.model.units import PlayerId, is_robot
from shared.model.views import Phase, SeatLine, TableView, Turn


def group_panel(voice: Voice, table: TableView) -> Screen:
    text = paragraphs(overview(voice, table), shown_hands(voice, table), status(voice, table))
    seating = [] if table.compulsory else [voice.button("sit", Sit()), voice.button("leave", Leave())]
    return Screen(text, keyboard(*_choices(voice, table), [voice.button("cards", Look()), *seating]))


def overview(voice: Voice, table: TableView, reader: PlayerId | None = None) -> Markup:
    say = voice.say
    title = [
        say("table.final") if table.final else say("table.day", day=table.day),
        *([say("table.numbered", table=table.id)] if table.parallel else []),
        *([say("table.hand", hand=table.hand)] if table.hand else []),
    ]
    heading = say("table.title", title=Markup(" · ").join(title), small=table.min_bet // 2, big=table.min_bet)
    seats = lines(*(_seat(voice, table, line, reader) for line in table.seats))
    if table.hand is None:
        return paragraphs(heading, seats, _last_hand(voice, table))
    board = say("table.board", cards=voice.cards(table.board)) if table.board else say("table.no_board")
    recap = None if table.board else _last_hand(voice, table)
    return paragraphs(lines(heading, recap), seats, lines(board, say("table.pot", pot=table.pot)))


def shown_hands(voice: Voice, table: TableView) -> Markup:
    shown = ((line.player, line.shown) for line in table.seats if line.shown)
    return lines(
        *(voice.say("table.shown", name=voice.name(who), claim=voice.claim(claim)) for who, claim in shown)
    )


def status(voice: Voice, table: TableView) -> Markup:
    if table.paused:
        return voice.say("table.paused")
    time = voice.duration(table.prompt.seconds) if table.prompt else ""
    if table.turn:
        key = "table.robot_turn" if is_robot(table.turn.player) else "table.turn"
        return voice.say(key, name=voice.name(table.turn.player), time=time)
    return voice.say(f"table.{table.phase}", time=time)


def betting_buttons(voice: Voice, table: TableView, turn: Turn) -> list[list[Button]]:
    """Only legal moves, each with its price."""
    options, stand = turn.options, turn.stand
    if options.to_call:
        key = "call_all_in" if options.call_is_all_in else "call"
        call = voice.button(key, Act(Move.CALL, options.to_call, stand), "success", amount=options.to_call)
        passive = [voice.button("fold", Act(Move.FOLD, stand=stand), "danger"), call]
    else:
        passive = [voice.button("check", Act(Move.CHECK, stand=stand), "success")]
    if options.raise_to is None:
        return [passive]

    least, most = options.raise_to
    move, pot = Move.RAISE if options.bet else Move.BET, table.pot + options.to_call
    unit = max(table.min_bet // 2, 1)
    half, whole = ((options.bet + share) // unit * unit for share in (pot // 2, pot))
    sizes = sorted({size for size in (least, half, whole) if least <= size < most})
    raises = [voice.button(move.value, Act(move, size, stand), amount=size) for size in sizes]
    raises.append(voice.button("all_in", Act(Move.ALL_IN, stand=stand), amount=most))
    return [passive, raises[:2], raises[2:]]


def _choices(voice: Voice, table: TableView) -> list[list[Button]]:
    """Enough to play without the private chat. A press is seen by nobody else."""
    if table.paused or table.prompt is None or all(map(is_robot, table.prompt.asked)):
        return []
    if table.turn:
        return betting_buttons(voice, table, table.turn)
    if table.phase is Phase.SHOWING:
        return [[voice.button("show_real", Show(hand=table.hand))], [voice.link("choose_in_private")]]
    return [[voice.button("pass", Accuse(hand=table.hand))], [voice.link("accuse_in_private")]]


def _seat(voice: Voice, table: TableView, line: SeatLine, reader: PlayerId | None) -> Markup:
    if table.turn and table.turn.player == line.player:
        mark = "turn"
    elif line.away:
        mark = "away"
    elif table.hand and not line.dealt_in:
        mark = "waiting"
    else:
        mark = "folded" if line.folded else "playing"
    note = _note(voice, table, line)
    return voice.say(
        "table.seat",
        mark=voice.say(f"table.marks.{mark}"),
        name=voice.say("table.you") if line.player == reader else voice.name(line.player),
        button=voice.say("table.dealer") if line.button else "",
        chips=line.chips,
        note=Markup(" · <i>{}</i>").format(note) if note else "",
    )


def _note(voice: Voice, table: TableView, line: SeatLine) -> Markup | None:
    betting = table.phase is Phase.BETTING
    if not line.dealt_in:
        return voice.say("table.next_hand") if table.hand and line.chips else None
    if line.folded:
        return voice.say("table.folded")
    if not line.chips:
        return (
            voice.say("table.all_in_for", amount=line.bet)
            if line.bet and betting
            else voice.say("table.all_in")
        )
    if not betting:
        return None
    if line.last:
        return voice.say(f"deed.{line.last.move}", amount=line.last.total)
    return voice.say("table.posted", amount=line.bet) if line.bet else None


def _last_hand(voice: Voice, table: TableView) -> Markup | None:
    wins = [voice.say("table.won", name=voice.name(win.player), chips=win.chips) for win in table.last_wins]
    return voice.say("table.last_hand", wins=voice.say.listed(wins)) if wins else None

"""The accuser's panel: each shown hand with the evidence about it, and what is at stake (C12)."""

from collections.abc import Iterator, Sequence

from babel.numbers import format_percent
from markupsafe import Markup

from bot.features.table.controls import Rows
from bot.features.table.detail import Detail
from bot.features.table.public import middle, short_title
from bot.render.formatter import Formatter
from bot.render.screen import dotted, in_rows, lines, paragraphs
from shared.model.commands import Accuse
from shared.model.units import PlayerId
from shared.model.views import AccusationView, Conduct, SeatSummary, SeatView, Suspect

_NAMES_IN_A_POP_UP = 3
_MOST_WITH_RECORDS = 5


def overview(fmt: Formatter, view: SeatView, choice: AccusationView, detail: Detail) -> Markup:
    """In place of the whole table, so that every suspect is on the screen with the question."""
    table = view.table
    rivals = [line for line in table.seats if line.player != view.player and line.shown]
    heading = lines(short_title(fmt, table), *middle(fmt, table, view.player))
    if detail is not Detail.FULL:
        own, is_brief = view.line.shown if view.seated else None, detail is Detail.BRIEF
        return lines(
            heading,
            fmt.say("table.you_show", claim=fmt.worth(own) if is_brief else fmt.category(own))
            if own
            else None,
            *(
                short_hand(
                    fmt,
                    line,
                    with_cards=is_brief,
                    with_record=len(rivals) <= _MOST_WITH_RECORDS,
                )
                for line in rivals
            ),
            _duplicate(fmt, view) if is_brief and not any(line.open for line in rivals) else None,
        )
    drawn = any(line.exchanged is not None for line in table.seats)
    return paragraphs(
        lines(heading, *_own_hand(fmt, view, lying=choice.lying)),
        lines(
            *(told for line in rivals for told in evidence(fmt, line)),
            fmt.say("evidence.fresh") if drawn else None,
            _duplicate(fmt, view),
        ),
    )


def _duplicate(fmt: Formatter, view: SeatView) -> Markup | None:
    """Whoever has not read C1 takes a card that they see twice for proof of a lie."""
    seen = [*view.table.board, *(view.real.cards if view.real else ())]
    for line in view.table.seats:
        if line.shown:
            seen += line.open if line.player == view.player else (*line.open, *line.shown.cards)
    return fmt.say("evidence.duplicate") if len(set(seen)) < len(seen) else None


def short_hand(
    fmt: Formatter, line: SeatSummary, *, with_cards: bool = False, with_record: bool = False
) -> Markup:
    """In stud the hidden cards alone would not explain the hand, so its ranks are named instead."""
    shown, record = line.shown, line.record if with_record else None
    worth = fmt.worth if with_cards and line.open else fmt.category
    return dotted(
        fmt.name.short(line.player),
        Markup("<b>{}</b>").format(fmt.hidden(shown.cards))
        if shown and with_cards and not line.open
        else None,
        worth(shown) if shown else None,
        fmt.chance(line.odds, often="evidence.top") if line.odds else None,
        fmt.say("evidence.short_record", lies=record.lies, hands=record.hands)
        if record and record.lies
        else None,
    )


def question(
    fmt: Formatter, view: SeatView, choice: AccusationView, time: Markup, detail: Detail
) -> tuple[Markup, Rows]:
    if choice.accused is not None:
        return answer(fmt, choice.accused), []
    say, hand, cost, in_full = fmt.say, view.table.hand, choice.if_wrong, detail is Detail.FULL
    buttons = [
        fmt.button(
            "accuse" if in_full else "suspect", Accuse((each.seat,), hand), name=fmt.name.short(each.player)
        )
        for each in sorted(choice.suspects, key=lambda suspect: suspect.seat)
    ]
    text = lines(
        say("seat.jackpot_shown" if view.table.jackpot_shown else "seat.accusing", time=time),
        None if view.seated else say("seat.from_outside"),
        say("seat.stakes_ruin" if cost.ruin else "seat.stakes", passing=cost.bankroll, wrong=cost.left),
        how_sure(fmt, choice.suspects) if in_full else None,
        say("seat.if_lie_stands") if choice.lying else None,
    )
    return text, [[fmt.button("pass", Accuse(hand=hand), "success")], *in_rows(buttons, 2)]


def answer(fmt: Formatter, accused: Sequence[PlayerId]) -> Markup:
    return (
        fmt.say("seat.accused", names=fmt.some(accused, _NAMES_IN_A_POP_UP))
        if accused
        else fmt.say("seat.passed")
    )


def _own_hand(fmt: Formatter, view: SeatView, *, lying: bool) -> Iterator[Markup]:
    if view.real and (shown := view.line.shown):
        yield fmt.say("table.you_show", claim=fmt.claim(shown, view.line.open))
        if lying:
            yield fmt.say("card_chooser.real", cards=fmt.hidden(view.real.cards))


def evidence(fmt: Formatter, line: SeatSummary) -> Iterator[Markup]:
    if line.shown is None or line.odds is None:
        return
    say, record = fmt.say, line.record
    yield say("evidence.hand", name=fmt.name(line.player), claim=fmt.claim(line.shown, line.open))
    facts = (
        fmt.chance(line.odds, often="evidence.top"),
        say("evidence.record", lies=record.lies, hands=record.hands) if record and record.hands else None,
        None if line.exchanged is None else say("evidence.drew", count=line.exchanged),
        _betting(fmt, line.conduct) if line.conduct else None,
    )
    yield say("evidence.line", facts=dotted(*facts))


def _betting(fmt: Formatter, conduct: Conduct) -> Markup:
    if conduct.raises:
        return fmt.say(
            "evidence.raised_twice" if conduct.raises == 2 else "evidence.raised", count=conduct.raises
        )
    return fmt.say("evidence.called" if conduct.calls else "evidence.checked")


def how_sure(fmt: Formatter, suspects: Sequence[Suspect]) -> Markup | None:
    """A range where the suspects differ. With no chips to lose, the stake is only the player's place."""
    needed = [each.break_even for each in suspects if each.break_even is not None]
    if not needed:
        return fmt.say("seat.never_pays")
    if not max(needed):
        return None
    if len(needed) < len(suspects):
        needed.append(1)
    least, most = (round(100 * each) for each in (min(needed), max(needed)))
    sure = format_percent(most / 100, locale=fmt.say.locale)
    return fmt.say("seat.how_sure", sure=sure if least == most else f"{least}–{sure}")

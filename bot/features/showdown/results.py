"""The end of a hand, with its verdict."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.features.onlookers import guesses
from bot.features.tournament.deck_numbers import with_numbers
from bot.render.formatter import Formatter
from bot.render.screen import dotted, lines, paragraphs
from shared.model.notices import HandOver, HandVoided, Retirement, ShownHand
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId
from shared.model.views import Fine


def hand_over(fmt: Formatter, result: HandOver, reader: PlayerId | None) -> Markup:
    say = fmt.say
    title = fmt.title(fmt.hashtag(result.tag) if result.tag else None, say("result.title", hand=result.hand))
    numbers = " ".join(map(str, result.picks.board[: len(result.board)])) if result.picks else None
    board = dotted(
        say("table.board", cards=fmt.cards(result.board)) if result.board else None,
        say("tournament.numbers", numbers=numbers) if numbers else None,
    )
    return lines(title, board or None, ending(fmt, result, reader))


def ending(fmt: Formatter, result: HandOver, reader: PlayerId | None) -> Markup:
    mucked = (fmt.say("result.mucked", name=fmt.name(player)) for player in result.mucked)
    shown = shown_hands(fmt, result.shown, result.picks)
    return paragraphs(lines(*shown, *mucked), *verdicts(fmt, result), _payments(fmt, result, reader))


def _payments(fmt: Formatter, result: HandOver, reader: PlayerId | None) -> Markup:
    say = fmt.say
    return lines(
        say("seat.timed_out_fold") if reader in result.timed_out else None,
        *wins(fmt, result),
        *fines(fmt, result.fines),
        *(
            say(f"result.prize_{each.prize}", name=fmt.name(each.player), chips=each.chips)
            for each in result.jackpots
        ),
        say("result.rebuys", names=fmt.names(result.rebuys), count=len(result.rebuys))
        if result.rebuys
        else None,
        say("result.unpaid", names=fmt.names(result.unpaid)) if result.unpaid else None,
        *(retirement(fmt, each) for each in result.retirements),
        guesses.counted(fmt, result.guesses),
        None if reader is None else say("result.bankroll", chips=result.bankrolls[reader]),
    )


def shown_hands(
    fmt: Formatter, hands: Sequence[ShownHand], picks: PickedNumbers | None = None
) -> Iterator[Markup]:
    """Where hands have the same name and differ, the ranks that decide are spelt out."""
    for hand in hands:
        name = hand.shown.name
        close = any(
            other.shown.name != name and fmt.hand(other.shown.name) == fmt.hand(name) for other in hands
        )
        claim = fmt.claim(hand.shown, hand.open, kickers=close)
        line = fmt.say("table.shown", name=fmt.name(hand.player), claim=claim)
        yield with_numbers(fmt, line, hand.shown.cards, hand.player, picks)


def retirement(fmt: Formatter, retired: Retirement) -> Markup:
    reason = fmt.say(f"retired.{retired.reason}")
    return fmt.say("retired.line", name=fmt.name(retired.player), place=retired.place, reason=reason)


def voided(fmt: Formatter, void: HandVoided) -> Markup:
    chips = sum(each.chips for each in void.returned)
    told = (
        fmt.say("result.voided_by_restore", hand=void.hand, chips=chips)
        if void.gm is None
        else fmt.say("result.voided", gm=fmt.name(void.gm), hand=void.hand, chips=chips)
    )
    return lines(*shown_hands(fmt, void.shown), told)


def wins(fmt: Formatter, result: HandOver) -> Iterator[Markup]:
    """Each pot and each half is named, or a beaten hand would seem to be paid."""
    say, won = fmt.say, "win" if result.shown else "result.uncontested"
    if not result.pots:
        yield from (say(won, name=fmt.name(win.player), chips=win.chips) for win in result.wins)
    side_pots = max((each.pot for each in result.pots), default=0)
    for each in result.pots:
        key = "main_pot" if not each.pot else "side_pot" if side_pots == 1 else "numbered_pot"
        halved = sum(other.pot == each.pot for other in result.pots) > 1
        for win in each.wins:
            yield dotted(
                say(won, name=fmt.name(win.player), chips=win.chips),
                say(f"result.{key}", number=each.pot) if side_pots else None,
                say(f"result.{each.side}_{'half' if halved else 'whole'}") if each.side else None,
            )


def verdicts(fmt: Formatter, result: HandOver) -> Iterator[Markup]:
    for hand in result.shown:
        if hand.accusers:
            name, accusers = fmt.name(hand.player), fmt.names(hand.accusers)
            accusation = fmt.say("result.accusation", count=len(hand.accusers), accusers=accusers, name=name)
            yield lines(accusation, verdict(fmt, hand))


def verdict(fmt: Formatter, hand: ShownHand) -> Markup:
    if hand.real is None:
        return fmt.say("result.honest", name=fmt.name(hand.player))
    return fmt.say("result.caught", name=fmt.name(hand.player), claim=fmt.claim(hand.real, hand.open))


def fines(fmt: Formatter, levied: Sequence[Fine]) -> Iterator[Markup]:
    for fine in levied:
        key = "result.liar_fined" if fine.for_lying else "result.accuser_fined"
        yield fmt.say(key, name=fmt.name(fine.player), chips=fine.chips)
        for share in fine.shares:
            if share.chips:
                yield fmt.say("result.share", name=fmt.name(share.player), chips=share.chips)

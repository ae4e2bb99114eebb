"""The end of a hand, with its verdict."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.render.screen import lines, paragraphs
from bot.render.tournament.picks import with_numbers
from bot.render.voice import Voice
from shared.model.notices import HandOver, HandVoided, Retirement, ShownHand
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId


def hand_over(voice: Voice, result: HandOver, reader: PlayerId | None) -> Markup:
    say = voice.say
    title = say(
        "result.title_board" if result.board else "result.title",
        hand=result.hand,
        cards=voice.cards(result.board),
    )
    if picks := result.picks:
        numbers = " ".join(map(str, picks.board[: len(result.board)]))
        title = say(
            "result.title_deck" if numbers else "result.title_deck_alone",
            hand=result.hand,
            cards=voice.cards(result.board),
            numbers=numbers,
        )
    if result.tag:
        title = say("result.tagged", tag=voice.hashtag(result.tag), title=title)
    return lines(title, outcome(voice, result, reader))


def outcome(voice: Voice, result: HandOver, reader: PlayerId | None) -> Markup:
    say = voice.say
    won = "win" if result.shown else "result.uncontested"
    payments = lines(
        *(say(won, name=voice.name(win.player), chips=win.chips) for win in result.wins),
        *_fines(voice, result),
        *(
            say(f"result.prize_{each.prize}", name=voice.name(each.player), chips=each.chips)
            for each in result.jackpots
        ),
        say("result.rebuys", names=voice.names(result.rebuys), count=len(result.rebuys))
        if result.rebuys
        else None,
        say("result.unpaid", names=voice.names(result.unpaid)) if result.unpaid else None,
        *(retirement(voice, each) for each in result.retirements),
        None if reader is None else say("result.bankroll", chips=result.bankrolls[reader]),
    )
    mucked = (say("result.mucked", name=voice.name(player)) for player in result.mucked)
    shown = shown_hands(voice, result.shown, result.picks)
    return paragraphs(lines(*shown, *mucked), *_verdicts(voice, result), payments)


def shown_hands(
    voice: Voice, hands: Sequence[ShownHand], picks: PickedNumbers | None = None
) -> Iterator[Markup]:
    """Where hands have the same name and differ, the ranks that decide are spelt out."""
    for hand in hands:
        name = hand.shown.name
        close = any(
            other.shown.name != name and voice.hand(other.shown.name) == voice.hand(name) for other in hands
        )
        claim = voice.claim(hand.shown, hand.open, kickers=close)
        line = voice.say("table.shown", name=voice.name(hand.player), claim=claim)
        yield with_numbers(voice, line, hand.shown.cards, hand.player, picks)


def retirement(voice: Voice, retired: Retirement) -> Markup:
    reason = voice.say(f"retired.{retired.reason}")
    return voice.say("retired.line", name=voice.name(retired.player), place=retired.place, reason=reason)


def voided(voice: Voice, void: HandVoided) -> Markup:
    chips = sum(each.chips for each in void.returned)
    told = (
        voice.say("result.voided_by_restore", hand=void.hand, chips=chips)
        if void.gm is None
        else voice.say("result.voided", gm=voice.name(void.gm), hand=void.hand, chips=chips)
    )
    return lines(*shown_hands(voice, void.shown), told)


def _verdicts(voice: Voice, result: HandOver) -> Iterator[Markup]:
    for hand in result.shown:
        if hand.accusers:
            name, accusers = voice.name(hand.player), voice.names(hand.accusers)
            yield lines(
                voice.say("result.accusation", count=len(hand.accusers), accusers=accusers, name=name),
                voice.say("result.caught", name=name, claim=voice.claim(hand.real))
                if hand.real
                else voice.say("result.honest", name=name),
            )


def _fines(voice: Voice, result: HandOver) -> Iterator[Markup]:
    for fine in result.fines:
        key = "result.liar_fined" if fine.for_lying else "result.accuser_fined"
        yield voice.say(key, name=voice.name(fine.player), chips=fine.chips)
        for share in fine.shares:
            if share.chips:
                yield voice.say("result.share", name=voice.name(share.player), chips=share.chips)

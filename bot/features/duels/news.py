"""Announcements about duels. The group hears a result in a line, and its verdicts in full."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.duels import hands
from bot.features.showdown import results
from bot.render.formatter import Formatter
from bot.render.screen import Screen, dotted, folded, keyboard, lines, paragraphs
from shared.model import notices
from shared.model.commands import AnswerChallenge, OfferDuel
from shared.model.duels import DuelEnd
from shared.model.units import Chips, PlayerId

_PAIRS_IN_SIGHT = 8


def announcement(fmt: Formatter, news: notices.DuelNews, reader: PlayerId | None) -> Screen:
    say = fmt.say
    match news:
        case notices.Challenged(challenge):
            text = lines(
                say(
                    "duel.challenged" if challenge.to else "duel.challenged_all", name=fmt.name(challenge.by)
                ),
                say("duel.terms", count=news.hands, variant=fmt.variant(challenge.variant), stake=news.stake),
                say("duel.pace"),
            )
            no = (
                fmt.button("duel_decline", AnswerChallenge(challenge.number, accept=False))
                if challenge.to
                else None
            )
            return Screen(
                fmt.with_group(text),
                keyboard([fmt.button("duel_accept", AnswerChallenge(challenge.number), "success"), no]),
            )
        case notices.ChallengeDeclined():
            return Screen(fmt.with_group(say("duel.declined", name=fmt.name(news.by))))
        case notices.DuelsPaired():
            pairs = [say("duel.pair", one=fmt.name(one), other=fmt.name(other)) for one, other in news.pairs]
            heading = say(
                "duel.paired_final" if news.final else "duel.paired", variant=fmt.variant(news.variant)
            )
            return Screen(
                lines(heading, folded(pairs, _PAIRS_IN_SIGHT)), keyboard([fmt.link_to("duel_mine", "duels")])
            )
        case notices.DuelReminder():
            zone = (reader and fmt.name.people[reader].timezone) or "UTC"
            text = say("duel.reminder", name=fmt.name(news.rival), time=fmt.time(news.ends_at, zone))
            button = fmt.button(
                "duel_open", hands.page(news.duel), "primary", name=fmt.name.short(news.rival)
            )
            return Screen(fmt.with_group(text), keyboard([button]), loud=True)
        case notices.DuelTimedOut():
            done = say("duel.default_lie" if news.lying else f"duel.default_{news.phase}")
            text = lines(
                say("duel.time_up", name=fmt.name(news.rival)),
                done,
                say("duel.absent") if news.is_absent else None,
            )
            look = fmt.button("duel_open", hands.page(news.duel), name=fmt.name.short(news.rival))
            return Screen(fmt.with_group(text), keyboard([look]), secret=True)
        case notices.DuelOver():
            return _result(fmt, news, reader)


def _result(fmt: Formatter, over: notices.DuelOver, reader: PlayerId | None) -> Screen:
    say = fmt.say
    loser, winner = sorted(over.gains, key=lambda player: over.gains[player])
    key = "duel.won" if over.gains[winner] else "duel.even"
    heading = lines(
        fmt.title(say(key, winner=fmt.name(winner), loser=fmt.name(loser), chips=over.gains[winner])),
        None if over.end is DuelEnd.PLAYED else say(f"duel.end_{over.end}"),
    )
    told = (
        _hand(fmt, each, place, reader)
        for place, each in enumerate(over.hands)
        if reader or any(hand.accusers for hand in each.shown)
    )
    ending = lines(
        *results.fines(fmt, over.fines),
        *(results.retirement(fmt, each) for each in over.retirements),
        None if reader is None else say("duel.in_all", change=fmt.signed(_gain(over, reader))),
        None
        if reader is None or any(each.player == reader for each in over.retirements)
        else _bankroll(fmt, over, reader),
    )
    rival = loser if reader == winner else winner
    may_again = reader is not None and over.end is DuelEnd.PLAYED and not over.retirements
    again = fmt.button("duel_again", OfferDuel(rival), name=fmt.name.short(rival)) if may_again else None
    text = paragraphs(heading, *(lines(*each) for each in told), ending)
    return Screen(text, keyboard([again]), loud=reader is not None and bool(over.fines))


def _bankroll(fmt: Formatter, over: notices.DuelOver, player: PlayerId) -> Markup:
    unsettled = over.unsettled.get(player)
    return lines(
        fmt.say("result.bankroll", chips=over.bankrolls[player]),
        fmt.say("duel.unsettled", change=fmt.signed(unsettled)) if unsettled else None,
    )


def _gain(over: notices.DuelOver, player: PlayerId) -> Chips:
    paid = sum(fine.chips for fine in over.fines if fine.player == player)
    got = sum(share.chips for fine in over.fines for share in fine.shares if share.player == player)
    return over.gains[player] - paid + got


def _hand(fmt: Formatter, result: notices.HandOver, place: int, reader: PlayerId | None) -> Iterator[Markup]:
    """A reader is told what it won or lost them. Both began it with the same stack."""
    gain = None if reader is None else result.bankrolls[reader] - sum(result.bankrolls.values()) // 2
    number = Markup("{} {}").format(hands.MARKS[place], fmt.say("result.title", hand=result.hand))
    if not result.shown:
        (folder,) = result.bankrolls.keys() - {result.wins[0].player}
        key = (
            "timed_out"
            if reader in result.timed_out
            else "you_folded"
            if folder == reader
            else "rival_folded"
        )
        yield dotted(
            number, fmt.say(f"duel.{key}", mark="", name=fmt.name(folder)).strip(), fmt.signed(gain or 0)
        )
        return
    yield dotted(number, fmt.cards(result.board), None if gain is None else fmt.signed(gain))
    yield from results.shown_hands(fmt, result.shown)
    yield from results.verdicts(fmt, result)
    if reader is None:
        yield from results.wins(fmt, result)

"""Past hands, and a player's figures."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.features.showdown import results
from bot.features.tournament.deck_numbers import with_numbers
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.menus import Menu
from bot.render.screen import Screen, in_rows, lines, paragraphs
from shared.model.answers import HistoryShown
from shared.model.history import BettingRound, HandHistory, Stats
from shared.model.notices import HandVoided
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId

_LIARS_IN_A_LINE = 3


def hands(menu: Menu, recalled: HistoryShown, reader: PlayerId | None, *, latest: bool) -> Screen:
    """`reader` is None in the group, where no hidden card is shown."""
    fmt, say = menu.fmt, menu.fmt.say
    own = fmt.link_to("own_hands", "history") if reader is None else None
    if not recalled.stories:
        return Screen(say("history.none" if reader is None else "history.none_of_yours"))
    top = str(recalled.stories[0].hand)
    numbers = [
        menu.labelled(
            say("table.hand", hand=each.hand), MenuPage("hand", (str(each.hand), "" if latest else top))
        )
        for each in recalled.stories
    ]
    turning = [
        menu.button("earlier", MenuPage("history", (str(recalled.earlier),))) if recalled.earlier else None,
        None if latest else menu.button("latest", MenuPage("history")),
    ]
    text = lines(
        say("history.title" if reader is None else "history.yours"),
        *(_summary(fmt, each, reader) for each in recalled.stories),
    )
    return Screen(text, menu.rows(*in_rows(numbers, 3), turning, [own]), secret=reader is not None)


def story(menu: Menu, told: HandHistory, reader: PlayerId | None, back: MenuPage) -> Screen:
    fmt, say = menu.fmt, menu.fmt.say
    stacks = (say("history.stack", name=fmt.name(p), chips=chips) for p, chips in told.stacks.items())
    blinds = [say("history.stack", name=fmt.name(p), chips=chips) for p, chips in told.blinds.items()]
    opening = lines(
        say(
            "history.hand_at_level" if told.tournament else "history.hand",
            hand=told.hand,
            day=told.day,
            variant=fmt.variant(told.variant),
        ),
        say("history.stacks", stacks=fmt.say.series(stacks)),
        say("history.blinds", blinds=fmt.say.series(blinds)) if blinds else None,
        say("history.ante", chips=told.ante) if told.ante else None,
    )
    earlier: list[BettingRound | None] = [None, *told.rounds]
    if isinstance(end := told.end, HandVoided):
        picks, ending = None, results.voided(fmt, end)
    else:  # The title of a result has the board's numbers.
        picks, ending = end.picks, (results.hand_over if end.picks else results.ending)(fmt, end, None)
    rounds = (
        lines(*_round(fmt, each, before, reader, picks))
        for each, before in zip(told.rounds, earlier, strict=False)
    )
    lies = lines(
        *(
            say("history.lie", name=fmt.name(lie.player), claim=fmt.claim(lie.real))
            for lie in told.lies
            if lie != told.own_lie
        ),
        say("history.your_lie", claim=fmt.claim(told.own_lie.real)) if told.own_lie else None,
    )
    return Screen(paragraphs(opening, *rounds, ending, lies), menu.rows(back=back), secret=reader is not None)


def stats(fmt: Formatter, figures: Stats, *, direct: bool) -> Screen:
    say, standing, tally, record = fmt.say, figures.standing, figures.tally, figures.record
    facts = {"name": fmt.name(standing.player), "position": standing.position, "entrants": figures.entrants}
    always = (
        say("stats.out" if standing.retired else "stats.title", chips=standing.chips, **facts),
        say(
            "stats.play",
            hands=figures.hands,
            wins=tally.wins,
            biggest=tally.biggest_win,
            showdowns=tally.showdowns,
        ),
    )
    with_lies = (
        lines(
            None if figures.lies is None else say("stats.lies", lies=figures.lies),
            say("stats.record", lies=record.lies, hands=record.hands) if record and record.hands else None,
            say("stats.accusations", caught=tally.caught, right=tally.right, wrong=tally.wrong),
        ),
        say(
            "stats.chips",
            bonuses=tally.bonuses,
            jackpots=tally.jackpots,
            rewards=tally.rewards,
            fines=tally.fines,
            dues=tally.dues,
        ),
    )
    return Screen(paragraphs(*always, *(() if figures.honest else with_lies)), secret=direct)


def _summary(fmt: Formatter, told: HandHistory, reader: PlayerId | None) -> Markup:
    say, end = fmt.say, told.end
    if isinstance(end, HandVoided):
        result = say("history.void")
    elif reader is None:
        result = say.listed(say("table.won", name=fmt.name(win.player), chips=win.chips) for win in end.wins)
    else:
        result = fmt.signed(end.bankrolls[reader] - told.stacks[reader])
    own = next((each.own for each in reversed(told.rounds) if each.own), ())
    what = fmt.hidden(own) if own else fmt.variant(told.variant)
    line = say("history.line", hand=told.hand, what=what, result=result)
    liars = [lie.player for lie in told.lies]
    return say("history.with_liars", line=line, names=fmt.some(liars, _LIARS_IN_A_LINE)) if liars else line


def _round(
    fmt: Formatter,
    now: BettingRound,
    before: BettingRound | None,
    reader: PlayerId | None,
    picks: PickedNumbers | None,
) -> Iterator[Markup]:
    say = fmt.say
    if now.board:
        yield say("table.board", cards=fmt.cards(now.board))
    for player, cards in now.open.items():
        yield say("history.open", name=fmt.name(player), cards=fmt.cards(cards))
    for player, count in now.exchanged.items():
        yield say("history.deed", name=fmt.name(player), deed=say("table.exchanged", count=count))
    if reader is not None and now.own and (before is None or now.own != before.own):
        yield with_numbers(fmt, say("history.own", cards=fmt.hidden(now.own)), now.own, reader, picks)
    for place, (player, deed) in enumerate(now.deeds):
        key = f"history.timed_out_{deed.move}" if place in now.timed_out else f"deed.{deed.move}"
        yield say("history.deed", name=fmt.name(player), deed=say(key, amount=deed.total))

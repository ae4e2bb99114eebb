"""Past hands, and a player's figures."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.presses import Page
from bot.render import results
from bot.render.menus import Menu
from bot.render.screen import Screen, in_rows, lines, paragraphs
from bot.render.tournament.picks import with_numbers
from bot.render.voice import Voice
from shared.model.answers import HistoryShown
from shared.model.history import BettingRound, HandHistory, Stats
from shared.model.notices import HandVoided
from shared.model.tournament import PickedNumbers
from shared.model.units import PlayerId


def hands(menu: Menu, recalled: HistoryShown, reader: PlayerId | None, *, latest: bool) -> Screen:
    """`reader` is None in the group, where no hidden card is shown."""
    voice, say = menu.voice, menu.voice.say
    own = voice.link_to("own_hands", "history") if reader is None else None
    if not recalled.stories:
        return Screen(say("history.none" if reader is None else "history.none_of_yours"))
    top = str(recalled.stories[0].hand)
    numbers = [
        menu.labelled(
            say("table.hand", hand=each.hand), Page("hand", (str(each.hand), "" if latest else top))
        )
        for each in recalled.stories
    ]
    turning = [
        menu.button("earlier", Page("history", (str(recalled.earlier),))) if recalled.earlier else None,
        None if latest else menu.button("latest", Page("history")),
    ]
    text = lines(
        say("history.title" if reader is None else "history.yours"),
        *(_summary(voice, each, reader) for each in recalled.stories),
    )
    return Screen(text, menu.rows(*in_rows(numbers, 3), turning, [own]), secret=reader is not None)


def story(menu: Menu, told: HandHistory, reader: PlayerId | None, back: Page) -> Screen:
    voice, say = menu.voice, menu.voice.say
    stacks = (say("history.stack", name=voice.name(p), chips=chips) for p, chips in told.stacks.items())
    blinds = [say("history.stack", name=voice.name(p), chips=chips) for p, chips in told.blinds.items()]
    opening = lines(
        say(
            "history.hand_at_level" if told.tournament else "history.hand",
            hand=told.hand,
            day=told.day,
            variant=voice.variant(told.variant),
        ),
        say("history.stacks", stacks=voice.say.series(stacks)),
        say("history.blinds", blinds=voice.say.series(blinds)) if blinds else None,
        say("history.ante", chips=told.ante) if told.ante else None,
    )
    earlier: list[BettingRound | None] = [None, *told.rounds]
    if isinstance(end := told.end, HandVoided):
        picks, ending = None, results.voided(voice, end)
    else:  # The title of a result has the board's numbers.
        picks, ending = end.picks, (results.hand_over if end.picks else results.outcome)(voice, end, None)
    rounds = (
        lines(*_round(voice, each, before, reader, picks))
        for each, before in zip(told.rounds, earlier, strict=False)
    )
    lie = say("history.your_lie", claim=voice.claim(told.own_lie.real)) if told.own_lie else None
    return Screen(paragraphs(opening, *rounds, ending, lie), menu.rows(back=back), secret=reader is not None)


def stats(voice: Voice, figures: Stats, *, private: bool) -> Screen:
    say, standing, tally = voice.say, figures.standing, figures.tally
    facts = {"name": voice.name(standing.player), "position": standing.position, "entrants": figures.entrants}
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
            say("stats.accusations", caught=tally.caught, right=tally.right, wrong=tally.wrong),
        ),
        say(
            "stats.chips",
            bonuses=tally.bonuses,
            jackpots=tally.jackpots,
            rewards=tally.rewards,
            fines=tally.fines,
        ),
    )
    return Screen(paragraphs(*always, *(() if figures.honest else with_lies)), secret=private)


def _summary(voice: Voice, told: HandHistory, reader: PlayerId | None) -> Markup:
    say, end = voice.say, told.end
    if isinstance(end, HandVoided):
        outcome = say("history.void")
    elif reader is None:
        outcome = say.listed(
            say("table.won", name=voice.name(win.player), chips=win.chips) for win in end.wins
        )
    else:
        outcome = voice.signed(end.bankrolls[reader] - told.stacks[reader])
    own = next((each.own for each in reversed(told.rounds) if each.own), ())
    what = voice.hidden(own) if own else voice.variant(told.variant)
    return say("history.line", hand=told.hand, what=what, outcome=outcome)


def _round(
    voice: Voice,
    now: BettingRound,
    before: BettingRound | None,
    reader: PlayerId | None,
    picks: PickedNumbers | None,
) -> Iterator[Markup]:
    say = voice.say
    if now.board:
        yield say("table.board", cards=voice.cards(now.board))
    for player, cards in now.open.items():
        yield say("history.open", name=voice.name(player), cards=voice.cards(cards))
    for player, count in now.exchanged.items():
        yield say("history.deed", name=voice.name(player), deed=say("table.exchanged", count=count))
    if reader is not None and now.own and (before is None or now.own != before.own):
        yield with_numbers(voice, say("history.own", cards=voice.hidden(now.own)), now.own, reader, picks)
    for player, deed in now.deeds:
        yield say("history.deed", name=voice.name(player), deed=say(f"deed.{deed.move}", amount=deed.total))

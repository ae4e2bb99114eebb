"""The end of a game: the podium, the chart, the awards, the book of lies, and the record of the deal."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import islice
from json import JSONEncoder

from markupsafe import Markup

from bot.features.club.screens import CLUB
from bot.features.finale import chart
from bot.features.showdown.lies import cards, outcome
from bot.features.standings.screens import own_place
from bot.presses import MenuPage
from bot.render.formatter import Formatter
from bot.render.long_text import LongText
from bot.render.screen import Attachment, Screen, folded, keyboard, lines, paragraphs
from shared.locales import plain
from shared.model.commands import Rematch
from shared.model.finale import Award, Finale
from shared.model.game import Format
from shared.model.notices import GameOver, Lie
from shared.model.record import Record
from shared.model.units import PlayerId

_TOKENS_AT_ONCE = 100
_PASSWORDS_IN_A_CAPTION = 3
_LIES_IN_THE_CHAT = 20
"""More would take the group minutes to receive, so the whole book is then a file."""


def announcement(fmt: Formatter, end: GameOver, reader: PlayerId | None) -> Screen:
    """The group gets the decks' password with the record, which a player who has left it never sees."""
    direct = reader is not None
    password = fmt.say("finale.password", password=end.password) if direct and end.password else None
    text = paragraphs(podium(fmt, end), own_place(fmt, end.places, reader), password)
    again = [fmt.button("rematch", Rematch(), "primary"), fmt.button("club", MenuPage(CLUB))]
    return Screen(fmt.with_group(text), keyboard(again if end.places and not direct else []), loud=direct)


def podium(fmt: Formatter, end: GameOver) -> Markup:
    say, medals = fmt.say, fmt.say.entry("finale.medals")
    if not end.places:
        return say("finale.cancelled")

    def mark(position: int) -> str:
        return str(medals[position - 1]) if position <= len(medals) else f"{position}."

    places = [
        say("finale.place", medal=mark(each.position), name=fmt.name(each.player)) for each in end.places
    ]
    best = [each.player for each in end.places if each.position == 1]
    return paragraphs(
        say("finale.champion", name=fmt.names(best), count=len(best)),
        folded(places, 5, each=50),
        None if end.race_winner is None else say("race.winner", name=fmt.name(end.race_winner)),
    )


def keepsakes(fmt: Formatter, end: GameOver, finale: Finale) -> Iterator[Screen]:
    """What follows the podium in the group."""
    honest = Format(finale.record.format).is_tournament
    if end.places:
        yield _chart(fmt, end, finale, "finale.chart_by_level" if honest else "finale.chart")
    awards = [_award(fmt, award) for award in finale.awards]
    if honest and awards:
        yield Screen(lines(fmt.say("finale.awards"), *awards))
    elif not honest and (end.places or finale.lies):
        yield Screen(
            paragraphs(
                paragraphs(fmt.say("finale.awards"), *awards) if awards else None, _book(fmt, finale.lies)
            )
        )
    if len(finale.lies) > _LIES_IN_THE_CHAT:
        book = LongText(
            "book-of-lies.txt",
            BOM_UTF8,
            lines=lambda: (f"{plain(_lie(fmt, lie))}\n\n" for lie in finale.lies),
        )
        yield Screen(fmt.say("finale.whole_book"), attachment=book)
    if finale.record.hands or finale.record.password:
        yield record(fmt, finale.record)
    else:
        yield Screen(fmt.say("news.seed", seed=end.seed, commitment=end.commitment))


def record(fmt: Formatter, published: Record) -> Screen:
    name = f"record-{published.commitment[:8]}.json"
    caption = lines(
        fmt.say("finale.record", count=published.hands, file=name),
        fmt.say("finale.password", password=published.password) if published.password else None,
        *(
            fmt.say("finale.later_password", password=each)
            for each in published.later_passwords[-_PASSWORDS_IN_A_CAPTION:]
        ),
        fmt.say("news.seed", seed=published.seed, commitment=published.commitment),
    )
    return Screen(caption, attachment=LongText(name, b"", lines=lambda: _as_json(published)))


def _as_json(published: Record) -> Iterator[str]:
    encoder = JSONEncoder(
        ensure_ascii=False,
        indent=1,
        default=lambda entry: {each.name: getattr(entry, each.name) for each in fields(entry)},
    )
    tokens = encoder.iterencode(published)
    while text := "".join(islice(tokens, _TOKENS_AT_ONCE)):
        yield text


def _chart(fmt: Formatter, end: GameOver, finale: Finale, title: str) -> Screen:
    picture = chart.bankrolls([finale.bankrolls[place.player] for place in end.places])
    key = (
        fmt.say("finale.key", colour=colour, position=place.position, name=fmt.name(place.player))
        for colour, place in zip(chart.COLOURS, end.places, strict=False)
    )
    others = fmt.say("finale.others") if len(end.places) > len(chart.COLOURS) else None
    caption = lines(fmt.say(title), *key, others)
    return Screen(caption, attachment=Attachment("bankrolls.png", picture, is_picture=True))


def _award(fmt: Formatter, award: Award) -> Markup:
    lie = award.lie
    facts = {**cards(fmt, lie), "odds": fmt.chance(lie.odds)} if lie else {}
    return fmt.say(f"award.{award.honour}", name=fmt.name(award.player), count=award.figure, **facts)


def _book(fmt: Formatter, lies: Sequence[Lie]) -> Markup:
    if not lies:
        return fmt.say("finale.no_lies")
    title = fmt.say("finale.lies", count=len(lies), caught=sum(lie.caught for lie in lies))
    if len(lies) > _LIES_IN_THE_CHAT:
        title = lines(title, fmt.say("finale.richest"))
        lies = sorted(lies, key=lambda lie: -lie.won)[: _LIES_IN_THE_CHAT // 2]
    return lines(title, folded([_lie(fmt, lie) for lie in lies], 3, each=10))


def _lie(fmt: Formatter, lie: Lie) -> Markup:
    return fmt.say(
        "finale.lie",
        mark=fmt.say("finale.marks.caught" if lie.caught else "finale.marks.stood"),
        day=lie.day,
        name=fmt.name(lie.player),
        result=outcome(fmt, lie),
        **cards(fmt, lie),
    )

"""The end of a game: the podium, the chart, the awards, the book of lies, and the record of the deal."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bot.locales import plain
from bot.render.long_text import LongText
from bot.render.pictures import chart
from bot.render.screen import Attachment, Screen, folded, lines, paragraphs
from bot.render.voice import Voice
from shared.model.finale import Award, Finale
from shared.model.game import Format
from shared.model.history import Lie
from shared.model.notices import GameOver
from shared.model.record import Record
from shared.shapes import adapter

_PASSWORDS_IN_A_CAPTION = 3
_LIES_IN_THE_CHAT = 20
"""More would take the group minutes to receive, so the whole book is then a file."""


def podium(voice: Voice, end: GameOver) -> Markup:
    say, medals = voice.say, voice.say.entry("finale.medals")
    if not end.places:
        return say("finale.cancelled")

    def mark(position: int) -> str:
        return str(medals[position - 1]) if position <= len(medals) else f"{position}."

    places = [
        say("finale.place", medal=mark(each.position), name=voice.name(each.player)) for each in end.places
    ]
    best = [each.player for each in end.places if each.position == 1]
    return paragraphs(
        say("finale.champion", name=voice.names(best), count=len(best)),
        folded(places, 5, each=50),
        None if end.race_winner is None else say("race.winner", name=voice.name(end.race_winner)),
    )


def keepsakes(voice: Voice, end: GameOver, finale: Finale) -> Iterator[Screen]:
    """What follows the podium in the group."""
    honest = Format(finale.record.format).is_tournament
    if end.places:
        yield _chart(voice, end, finale, "finale.chart_by_level" if honest else "finale.chart")
    awards = [_award(voice, award) for award in finale.awards]
    if honest and awards:
        yield Screen(lines(voice.say("finale.awards"), *awards))
    elif not honest and (end.places or finale.lies):
        yield Screen(
            paragraphs(
                paragraphs(voice.say("finale.awards"), *awards) if awards else None, _book(voice, finale.lies)
            )
        )
    if len(finale.lies) > _LIES_IN_THE_CHAT:
        book = LongText(
            "book-of-lies.txt",
            BOM_UTF8,
            lines=lambda: (f"{plain(_lie(voice, lie))}\n\n" for lie in finale.lies),
        )
        yield Screen(voice.say("finale.whole_book"), attachment=book)
    if finale.record.hands or finale.record.password:
        yield record(voice, finale.record)
    else:
        yield Screen(voice.say("news.seed", seed=end.seed, commitment=end.commitment))


def record(voice: Voice, published: Record) -> Screen:
    name = f"record-{published.commitment[:8]}.json"
    caption = lines(
        voice.say("finale.record", count=published.hands, file=name),
        voice.say("finale.password", password=published.password) if published.password else None,
        *(
            voice.say("finale.later_password", password=each)
            for each in published.later_passwords[-_PASSWORDS_IN_A_CAPTION:]
        ),
        voice.say("news.seed", seed=published.seed, commitment=published.commitment),
    )
    return Screen(caption, attachment=Attachment(name, adapter(Record).dump_json(published, indent=1)))


def _chart(voice: Voice, end: GameOver, finale: Finale, title: str) -> Screen:
    picture = chart.bankrolls([finale.bankrolls[place.player] for place in end.places])
    key = (
        voice.say("finale.key", colour=colour, position=place.position, name=voice.name(place.player))
        for colour, place in zip(chart.COLOURS, end.places, strict=False)
    )
    others = voice.say("finale.others") if len(end.places) > len(chart.COLOURS) else None
    caption = lines(voice.say(title), *key, others)
    return Screen(caption, attachment=Attachment("bankrolls.png", picture, is_picture=True))


def _award(voice: Voice, award: Award) -> Markup:
    lie = award.lie
    facts = {**_cards(voice, lie), "odds": voice.chance(lie.odds)} if lie else {}
    return voice.say(f"award.{award.honour}", name=voice.name(award.player), count=award.figure, **facts)


def _book(voice: Voice, lies: Sequence[Lie]) -> Markup:
    if not lies:
        return voice.say("finale.no_lies")
    title = voice.say("finale.lies", count=len(lies), caught=sum(lie.caught for lie in lies))
    if len(lies) > _LIES_IN_THE_CHAT:
        title = lines(title, voice.say("finale.richest"))
        lies = sorted(lies, key=lambda lie: -lie.won)[: _LIES_IN_THE_CHAT // 2]
    return lines(title, folded([_lie(voice, lie) for lie in lies], 3, each=10))


def _lie(voice: Voice, lie: Lie) -> Markup:
    won = (
        voice.say("finale.lie_void")
        if lie.void
        else voice.say("finale.lie_won", chips=lie.won)
        if lie.won
        else ""
    )
    return voice.say(
        "finale.lie",
        mark=voice.say("finale.marks.caught" if lie.caught else "finale.marks.stood"),
        day=lie.day,
        name=voice.name(lie.player),
        outcome=voice.say("finale.lie_caught") if lie.caught else won,
        **_cards(voice, lie),
    )


def _cards(voice: Voice, lie: Lie) -> dict[str, object]:
    return {
        "hand": lie.hand,
        "shown": voice.hidden(lie.shown.cards),
        "shown_hand": voice.worth(lie.shown),
        "real": voice.hidden(lie.real.cards),
        "real_hand": voice.hand(lie.real.name),
    }

"""Lies that have come out: after a hand, at the close of a day, or in the book at the end."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import fits, folded, lines, paragraphs
from shared.model.notices import Lie, LiesPublished

_IN_SIGHT = 3
"""A phone shows these at once, and the others open at a tap."""
_MOST_NAMED = 8


def published(fmt: Formatter, news: LiesPublished) -> Markup:
    """One message. The least bold make way until it fits."""
    if not news.lies:
        return fmt.with_group(fmt.say("lies.none", day=news.day))
    texts = (_telling(fmt, news, news.lies[:count]) for count in range(len(news.lies), 0, -1))
    return next(filter(fits, texts))


def cards(fmt: Formatter, lie: Lie) -> dict[str, object]:
    return {
        "hand": lie.hand,
        "shown": Markup(" | ").join(filter(None, (fmt.hidden(lie.shown.cards), fmt.cards(lie.open)))),
        "shown_hand": fmt.worth(lie.shown),
        "real": fmt.hidden(lie.real.cards),
        "real_hand": fmt.hand(lie.real.name),
    }


def outcome(fmt: Formatter, lie: Lie) -> Markup:
    if lie.caught or lie.void:
        return fmt.say("finale.lie_caught" if lie.caught else "finale.lie_void")
    return fmt.say("finale.lie_won", chips=lie.won) if lie.won else Markup()


def _telling(fmt: Formatter, news: LiesPublished, lies: Sequence[Lie]) -> Markup:
    say, total = fmt.say, sum(news.liars.values())
    told = [
        say("lies.lie", name=fmt.name(lie.player), result=outcome(fmt, lie), **cards(fmt, lie))
        for lie in lies
    ]
    if news.hand is not None:
        return lines(say("lies.of_hand", hand=news.hand), *told)
    liars = [say("lies.liar", name=fmt.name(player), count=count) for player, count in news.liars.items()]
    if len(liars) > _MOST_NAMED:
        liars[_MOST_NAMED:] = [say("more", count=len(liars) - _MOST_NAMED)]
    text = paragraphs(
        lines(
            say("lies.of_day", day=news.day, lies=total, hands=news.hands),
            say.series(liars) if total > _IN_SIGHT else None,
        ),
        *told[:_IN_SIGHT],
        folded(told[_IN_SIGHT:]),
        say("lies.more", count=total - len(told)) if total > len(told) else None,
    )
    return fmt.with_group(text)

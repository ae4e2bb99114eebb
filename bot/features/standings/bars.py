"""The standings as bars, numbered by place."""

from collections.abc import Sequence

from bot.render.canvas import Canvas, font
from bot.render.formatter import Formatter
from bot.render.screen import Attachment, Screen, lines
from shared.model.views import Standing

_MOST_BARS = 12
_PAPER, _INK, _BAR, _GAINED, _LOST = "#fbfaf7", "#33363d", "#4b86d1", "#2da44e", "#f3c4c4"
_WIDTH, _MARGIN, _LEFT, _ROW, _FOR_THE_FIGURE = 1800, 50, 200, 130, 420


def picture(fmt: Formatter, standings: Sequence[Standing]) -> Screen:
    """What was won since the last close is green, and what was lost is a pale red stub."""
    shown = [each for each in standings if not each.retired][:_MOST_BARS]
    canvas = Canvas(_WIDTH, 2 * _MARGIN + len(shown) * _ROW, _PAPER)
    pen, most = canvas.pen, max(max(each.chips, each.chips - each.gain, 1) for each in shown)
    for index, each in enumerate(shown):
        top = _MARGIN + index * _ROW
        now, before = (
            _LEFT + (_WIDTH - _LEFT - _FOR_THE_FIGURE) * c / most
            for c in (each.chips, each.chips - each.gain)
        )
        for end, colour in ((max(now, before), _GAINED if now > before else _LOST), (min(now, before), _BAR)):
            pen.rectangle((_LEFT, top + 16, max(end, _LEFT + 4), top + _ROW - 16), colour)
        middle, figure = top + _ROW / 2, f"{each.chips:,}".replace(",", " ")
        pen.text((_LEFT - 40, middle), str(each.position), _INK, font(80), anchor="rm", stroke_width=2)
        pen.text((max(now, before) + 24, middle), figure, _INK, font(72), anchor="lm")
    key = (fmt.say("picture.row", number=each.position, name=fmt.name(each.player)) for each in shown)
    legend = fmt.say("picture.gains") if any(each.gain for each in shown) else None
    caption = lines(fmt.say("picture.standings"), *key, legend)
    return Screen(caption, attachment=Attachment("standings.png", canvas.png(), is_picture=True))

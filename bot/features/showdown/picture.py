"""A showdown and its verdict: the board, and under it a row for each hand, with a mark for its caption."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.render import card_picture
from bot.render.canvas import Canvas, font
from bot.render.formatter import Formatter, highest_first
from bot.render.screen import Attachment, Screen, lines
from shared.model.cards import RANKS, Cards
from shared.model.notices import HandOver, ShownHand
from shared.model.units import Chips

_FELT, _ROW, _WINNER, _GOLD, _RED, _GREEN = "#14513a", "#1b6148", "#2b7a52", "#ffd45e", "#ff4d4d", "#5ce08a"
_MARGIN, _GAP, _BADGE = 48, 16, 170
_CARD, _ROW_HEIGHT = card_picture.WIDTH + _GAP, card_picture.HEIGHT + 56
_NARROWEST, _FOR_A_MARK = 1500, 150
_MARKS = {
    "🔴": "#e5383b",
    "🟦": "#1e78dc",
    "🟡": "#fdcb2e",
    "🟪": "#9b4fd1",
    "⚪": "#f2f2f2",
    "🟧": "#f7861b",
    "🔵": "#1e78dc",
    "🟥": "#e5383b",
    "🟣": "#9b4fd1",
    "🟨": "#fdcb2e",
}
"""Discs and squares in turn. Numbers would read as a ranking."""


def picture(fmt: Formatter, result: HandOver) -> Screen:
    won = {win.player: win.chips for win in result.wins}
    rows = [(hand, _span(hand) + _room_for(won.get(hand.player, 0))) for hand in result.shown]
    width = max(_NARROWEST, 2 * _MARGIN + max(span for _, span in rows))
    top = _MARGIN + (_ROW_HEIGHT + _GAP if result.board else 0)
    canvas = Canvas(width, top + len(rows) * (_ROW_HEIGHT + _GAP) + _MARGIN - _GAP, _FELT)
    _lay(canvas, fmt, result.board, (width - len(result.board) * _CARD + _GAP) // 2, _MARGIN + _GAP)
    for index, (hand, _) in enumerate(rows):
        _row(canvas, fmt, hand, index, won.get(hand.player, 0), top + index * (_ROW_HEIGHT + _GAP))
    caption = lines(fmt.say("picture.showdown", hand=result.hand), *_key(fmt, result))
    return Screen(caption, attachment=Attachment(f"hand-{result.hand}.png", canvas.png(), is_picture=True))


def _key(fmt: Formatter, result: HandOver) -> Iterator[Markup]:
    """With what the fines did to each player: on a phone the picture pushes the verdict out of sight."""
    for mark, hand in zip(_MARKS, result.shown, strict=False):
        key = "caught" if hand.real else "honest" if hand.accusers else "hand"
        row = fmt.say(f"picture.{key}", mark=mark, name=fmt.name(hand.player))
        if won := sum(win.chips for win in result.wins if win.player == hand.player):
            row = fmt.say("picture.won", row=row, chips=won)
        paid = sum(fine.chips for fine in result.fines if fine.player == hand.player)
        got = sum(
            share.chips for fine in result.fines for share in fine.shares if share.player == hand.player
        )
        if paid != got:
            row = fmt.say("picture.fined" if paid > got else "picture.paid", row=row, chips=abs(paid - got))
        yield row


def _span(hand: ShownHand) -> int:
    shown = len(hand.shown.cards) * _CARD + (len(hand.open) * _CARD + 2 * _GAP if hand.open else 0)
    return (
        _BADGE
        + shown
        + (_FOR_A_MARK if hand.accusers else 0)
        + (len(hand.real.cards) * _CARD if hand.real else 0)
    )


def _room_for(chips: Chips) -> int:
    return round(font(104).getlength(f"+{chips:,}")) + 3 * _MARGIN if chips else _MARGIN


def _row(canvas: Canvas, fmt: Formatter, hand: ShownHand, index: int, won: Chips, top: int) -> None:
    pen, right, middle = canvas.pen, canvas.image.width - _MARGIN, top + _ROW_HEIGHT // 2
    pen.rounded_rectangle(
        (_MARGIN, top, right, top + _ROW_HEIGHT), 32, _WINNER if won else _ROW, _GOLD if won else None, 8
    )
    mark = (_MARGIN + _BADGE // 2 - 44, middle - 44, _MARGIN + _BADGE // 2 + 44, middle + 44)
    pen.rounded_rectangle(mark, 10 if index % 2 else 44, list(_MARKS.values())[index], "white", 4)
    left, y = _MARGIN + _BADGE, middle - card_picture.HEIGHT // 2
    x = _lay(canvas, fmt, highest_first(hand.shown.cards), left, y)
    if hand.real:
        for ends in ((y, y + card_picture.HEIGHT), (y + card_picture.HEIGHT, y)):
            pen.line([(left, ends[0]), (x - _GAP, ends[1])], _RED, 18)
        pen.polygon([(x + 30, middle - 44), (x + 104, middle), (x + 30, middle + 44)], "white")
        x = _lay(canvas, fmt, highest_first(hand.real.cards), x + _FOR_A_MARK, y)
    elif hand.accusers:
        pen.line([(x + 14, middle), (x + 52, middle + 42), (x + 120, middle - 46)], _GREEN, 20, joint="curve")
        x += _FOR_A_MARK
    _lay(canvas, fmt, hand.open, x + 2 * _GAP, y)
    if won:
        amount = fmt.say("change.up", chips=won).replace("\u00a0", " ").replace("\u202f", " ")
        pen.text((right - _MARGIN, middle), str(amount), _GOLD, font(104), anchor="rm", stroke_width=2)


def _lay(canvas: Canvas, fmt: Formatter, held: Cards, x: int, y: int) -> int:
    """Returns where the next card would go."""
    ranks = fmt.say.entry("card.ranks")
    for place, (rank, suit) in enumerate((card[0], card[1]) for card in held):
        face = card_picture.face(ranks[RANKS.index(rank)], suit)
        canvas.image.paste(face, (x + place * _CARD, y), face)
    return x + len(held) * _CARD

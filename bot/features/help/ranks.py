"""The ranks of hands, best first, each with an example (P1)."""

from markupsafe import Markup

from bot.render.formatter import Formatter
from bot.render.screen import lines
from shared.model.cards import Category

EXAMPLES = {
    Category.ROYAL_FLUSH: "As Ks Qs Js Ts",
    Category.FIVE_OF_A_KIND: "7s 7h 7d 7c 7s",
    Category.STRAIGHT_FLUSH: "9h 8h 7h 6h 5h",
    Category.FOUR_OF_A_KIND: "Qs Qh Qd Qc 3s",
    Category.FULL_HOUSE: "Js Jh Jd 4c 4s",
    Category.FLUSH: "Kd Jd 8d 5d 2d",
    Category.STRAIGHT: "8c 7d 6s 5h 4c",
    Category.THREE_OF_A_KIND: "9s 9h 9d Kc 2s",
    Category.TWO_PAIR: "Ks Kh 5d 5c 9s",
    Category.PAIR: "As Ah Jd 7c 3s",
    Category.HIGH_CARD: "As Qh 9d 6c 3s",
}


def ranks(fmt: Formatter, *, dice: bool = True) -> Markup:
    """A deck has no five of a kind."""
    return lines(
        *(
            fmt.say(f"rank.{category.name.lower()}", cards=fmt.cards(tuple(cards.split())))
            for category, cards in EXAMPLES.items()
            if dice or category is not Category.FIVE_OF_A_KIND
        )
    )

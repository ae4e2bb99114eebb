"""C29: however many lies a game had, all are published, in messages that Telegram takes."""

from dataclasses import replace

import pytest

from bot.features.finale.screens import keepsakes
from bot.render.formatter import Formatter
from bot.render.screen import fits, pages
from shared.model.commands import Kick
from shared.model.notices import GameOver
from shared.model.wire import Person
from tests.championship.scenes import JACKS, finish, reveal, showdown
from tests.simulation.archive import finale
from tests.simulation.driver import ANN, BOB, CAT, DAN, GM


@pytest.mark.parametrize(("count", "in_the_chat", "in_a_file"), [(20, 20, 0), (21, 10, 21), (900, 10, 900)])
def test_c29_a_long_book_of_lies_becomes_a_file(count, in_the_chat, in_a_file):
    match = showdown()
    reveal(match, {CAT: JACKS})
    finish(match)
    for player in (ANN, BOB, DAN):
        match.do(GM, Kick(player))
    ending = finale(match)
    fmt = Formatter("en", "bot", 1, {CAT: Person(CAT, "🦊" * 64, "en")})

    screens = list(keepsakes(fmt, *match.news(GameOver), replace(ending, lies=ending.lies * count)))
    messages = [page.text for screen in screens for page in pages(screen)]
    books = [each.attachment for each in screens if each.attachment and each.attachment.name.endswith(".txt")]
    assert all(map(fits, messages))
    assert "".join(messages).count("showed J♥ J♦") == in_the_chat
    assert sum(b"".join(book.pieces()).decode().count("showed J♥ J♦") for book in books) == in_a_file

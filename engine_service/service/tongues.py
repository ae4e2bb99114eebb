"""Which language each chat is spoken to in."""

from dataclasses import replace

from engine_service.rules import game as rules
from engine_service.service.games import Games
from engine_service.store import languages, people
from shared.model.wire import LanguageChoice


class Tongues:
    def __init__(self, games: Games) -> None:
        self._games = games

    async def of(self, chat: int) -> str | None:
        """The one chosen there; failing that, for a group, that of whoever opened its latest game."""
        async with self._games.transaction() as tx:
            chosen = await languages.chosen(tx.sql, self._games.codec, chat)
            return chosen or await self._games.finder.last_language(tx.sql, chat)

    async def choose(self, choice: LanguageChoice) -> None:
        """The live messages that it concerns are drawn again."""
        codec, finder = self._games.codec, self._games.finder
        async with self._games.transaction() as tx:
            await languages.choose(tx.sql, codec, choice.chat, choice.language)
            if own := choice.chat == choice.caller.telegram_id:
                player = await people.recognise(
                    tx.sql, codec, replace(choice.caller, language=choice.language)
                )
                ties = await finder.ties(tx.sql, player) if player else []
                concerned = {tie.game for tie in ties if tie.seated}
            else:
                concerned = set(await finder.open_in(tx.sql, choice.chat))
            for game_id in sorted(concerned):
                game = await tx.lock(game_id)
                if not own:
                    await languages.set_for_game(tx.sql, game_id, choice.language)
                await game.step(await game.whole(), rules.redraw)

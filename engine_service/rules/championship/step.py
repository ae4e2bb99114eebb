"""A step of a championship, which also has a day and perhaps a GM table."""

from dataclasses import replace

from engine_service.rules.championship.state import Day, Game, GmTable, Play, Player, Table
from engine_service.rules.room import state as room
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.signals import BrokenInvariant


class Step(RoomStep[Game, Table, Player, Play]):
    @property
    def gm_table(self) -> GmTable:
        if self.game.gm_table is None:
            raise BrokenInvariant("no GM table is open")
        return self.game.gm_table

    def is_compulsory(self, table: room.Table) -> bool:
        return table.tag is None and self.gm_table.compulsory

    def put(self, part: room.Game | room.Table | room.Player | Day | GmTable) -> None:
        if isinstance(part, Day):
            part = replace(self.game, day=part)
        elif isinstance(part, GmTable):
            part = replace(self.game, gm_table=part)
        super().put(part)

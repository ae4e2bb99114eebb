"""A step of a championship, which also has a day and perhaps a sitting."""

from dataclasses import replace

from engine_service.rules.championship.state import Day, Game, Play, Player, Sitting, Table
from engine_service.rules.room import state as room
from engine_service.rules.room.step import Step as RoomStep
from engine_service.rules.signals import BrokenInvariant


class Step(RoomStep[Game, Table, Player, Play]):
    @property
    def sitting(self) -> Sitting:
        if self.game.sitting is None:
            raise BrokenInvariant("no GM table is open")
        return self.game.sitting

    def is_compulsory(self, table: room.Table) -> bool:
        return table.tag is None and self.sitting.compulsory

    def put(self, part: room.Game | room.Table | room.Player | Day | Sitting) -> None:
        if isinstance(part, Day):
            part = replace(self.game, day=part)
        elif isinstance(part, Sitting):
            part = replace(self.game, sitting=part)
        super().put(part)

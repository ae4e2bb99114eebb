"""The tables as the group sees them: a live message for each of a few, and one overview of many."""

from bot.delivery.panels import OVERVIEW, Panel, panel_name
from bot.delivery.recipients import Recipients
from bot.features.table.group import group_panel
from bot.features.table.overview import overview
from bot.features.table.questions import is_about_the_turn
from shared.model.answers import ConfirmMove
from shared.model.units import PlayerId, TableId
from shared.model.views import Phase, Prompt, TableView

_A_CROWD = 3
"""Tables. Their edits and results are more than a group's 20 messages a minute can keep up with."""


class GroupPanels:
    def __init__(self, recipients: Recipients) -> None:
        self.is_crowded = False
        self._recipients = recipients
        self.tables: dict[TableId, TableView] = {}
        self._questions: dict[TableId, tuple[Prompt | None, ConfirmMove]] = {}
        """Each with the prompt that it goes with."""

    def name(self, table: TableId | None) -> str:
        """Of the panel that shows it."""
        return OVERVIEW if self.is_crowded and table is not None else panel_name(table)

    def panel(self, table: TableId | None) -> Panel:
        return self._recipients.group.panel(self.name(table))

    def draw(self, changed: dict[TableId, TableView | None], seq: int) -> None:
        """None is a table that has closed. A crowd stays one until a single table is left."""
        every = {**self.tables, **changed}
        self.tables = {number: table for number, table in sorted(every.items()) if table}
        was_crowded, group = self.is_crowded, self._recipients.group
        self.is_crowded = len(self.tables) >= (2 if was_crowded else _A_CROWD)
        if self.is_crowded and changed:
            screen = overview(self._recipients.fmt(None), list(self.tables.values()))
            self._recipients.draw(None, OVERVIEW, screen, seq)
        elif not self.is_crowded and OVERVIEW in group.panels:
            group.draw(OVERVIEW, None, seq)
        for number in changed if was_crowded == self.is_crowded else every:
            self._draw_table(number, seq)

    def pose(self, player: PlayerId, question: ConfirmMove | None, seq: int) -> None:
        """To the player to act, in place of their buttons. None takes it back."""
        for number, table in self.tables.items():
            if table.turn and table.turn.player == player and (question or number in self._questions):
                if question:
                    self._questions[number] = table.prompt, question
                else:
                    del self._questions[number]
                if panel := self._draw_table(number, seq):
                    panel.urgent = True

    def _draw_table(self, number: TableId, seq: int) -> Panel | None:
        recipients, name, table = self._recipients, panel_name(number), self.tables.get(number)
        prompt, question = self._questions.get(number, (None, None))
        is_same_turn = table and table.prompt and prompt and table.prompt.id == prompt.id
        if question and not (table and is_same_turn and is_about_the_turn(question, table)):
            question = None
            del self._questions[number]
        if table is None or self.is_crowded:
            if name in recipients.group.panels:
                recipients.group.draw(name, None, seq)
            return None
        screen = group_panel(recipients.fmt(None), table, question)
        panel = recipients.draw(None, name, screen, seq)
        panel.may_post = table.phase is not Phase.DEALING  # Between hands the result should stay last.
        return panel

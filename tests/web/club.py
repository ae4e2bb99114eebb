"""A game on a real server. Those who are not at a phone play through the engine, which is quicker."""

from uuid import uuid4

from tests.chat.people import gather
from tests.live.server import until
from tests.web.phones import USUAL, Phone, address

_USUAL_COMMANDS = {
    "exchanging": "draw",
    "turning_up": "open",
    "showing": "show",
    "accusing": "accuse",
    "picking": "numbers",
    "picking_board": "numbers",
    "returning": "ready",
}


class Club:
    """The first person is its GM."""

    def __init__(self, server, names, game_format="blitz", *, robots=0, **settings):
        self.server, self.game, self.phones = server, None, {}
        self.group, *self.people = gather(server, *names)
        self.gm = self.people[0]
        self.game = self.command(self.gm, "open_game", format=game_format)["game"]
        for name, value in settings.items():
            self.do(self.gm, "set", name=name, value=str(value))
        self.by_player = {self.command(each, "join")["caller"]: each for each in self.people}
        if robots:
            self.do(self.gm, "addbot", count=robots)

    def command(self, person, kind, **fields):
        caller = {"telegram_id": person.id, "name": person.name, "language": "en"}
        where = {"venue": {"chat": self.group.id}, "title": "Poker night", "game": self.game}
        return self.server.engine(
            "/commands", {"id": uuid4().hex, "caller": caller, **where, "command": {"kind": kind, **fields}}
        )

    def do(self, person, kind, **fields):
        """Says yes to any question."""
        answer = self.command(person, kind, **fields)["answer"]
        if "yes" in answer:
            answer = self.command(person, **answer["yes"])["answer"]
        assert answer["kind"] != "refusal", (kind, answer)
        return answer

    def begin(self, variant=None):
        """With a variant, it is a championship, and everyone sits at a GM table of that."""
        if self.view["status"] == "lobby":
            self.do(self.gm, "begin")
        self.server.drain()
        if self.view["format"] == "home":
            self.do(self.gm, "begin")
        if variant:
            self.do(self.gm, "gmtable", variant=variant)
            self.server.drain()
            for person in self.people:
                self.do(person, "sit")

    def open_phone(self, browser, person, **options):
        self.phones[person] = phone = Phone(browser, None, **options)
        phone.remember()
        phone.page.goto(address(self.server, person, query=f"game={self.game}"))
        return phone

    @property
    def view(self):
        return self.server.engine(f"/games/{self.game}")

    @property
    def table(self):
        tables = self.view["tables"]
        return self.server.engine(f"/games/{self.game}/tables/{tables[0]['id']}") if tables else None

    def awaited(self, table):
        """The people whose answer the table still lacks."""
        prompt = table and table["prompt"]
        asked = [self.by_player[each] for each in (prompt["asked"] if prompt else ()) if each > 0]
        if table and table["tournament"] and not table["turn"]:
            return [self.by_player[each] for each in table["tournament"]["awaited"] if each > 0]
        return [each for each in asked if table["turn"] or not self._has_answered(each)]

    def _has_answered(self, person):
        seat = self.command(person, "look")["answer"].get("seat")
        if seat is None or seat["accusing"]:
            return seat is None or seat["accusing"]["accused"] is not None
        return (seat["choosing"] or seat["showing"] or {"done": True})["done"]

    def play_until(self, condition, most=3000):
        """Everyone makes the usual choice, until the condition holds for the table and those awaited."""
        for _ in range(most):
            table = self.table
            if condition(table, awaited := self.awaited(table)):
                for line in table["seats"] if table and table["prompt"] else ():
                    if phone := self.phones.get(self.by_player.get(line["player"])):
                        phone.catch_up(table)
                return table
            if awaited:
                self.answer(awaited[0], table)
            else:
                self.skip()
        raise AssertionError(f"it never came to that: {self.table}")

    def play_to(self, phase, person=None):
        return self.play_until(
            lambda table, awaited: table and table["phase"] == phase and person in (None, *awaited)
        )

    def answer(self, person, table):
        if phone := self.phones.get(person):
            phone.catch_up(table)
            (phone.cards if table["phase"] == "turning_up" else phone.page.locator(USUAL)).first.tap()
            self.has_answered(person, table)
        elif table["turn"]:
            self.do(person, "act", move="call")
        else:
            self.do(person, _USUAL_COMMANDS[table["phase"]])

    def has_answered(self, person, table):
        def has():
            now = self.table
            return (
                not (now and now["prompt"])
                or now["prompt"]["id"] != table["prompt"]["id"]
                or person not in self.awaited(now)
            )

        until(has, f"{person.name}'s answer")

    def skip(self):
        """Without waiting for the chat, which may itself be waiting for a page."""
        self.server.api("/clock", {})
        if self.server.engine("/status")["jobs_due"]:
            self.server.thaw_beat()
            until(lambda: not self.server.engine("/status")["jobs_due"], "the daily jobs")

"""What the home game and the forum games are played with."""

import re
from dataclasses import dataclass, field

from tests.chat.people import Chat, User, gather, written

NAMES = "Ann Ben Cat Dan Eve Fay Gus Hal Ivy Jon Kim Lee Max Ned Oli Pam Rex"


@dataclass
class Game:
    """Ann is its GM."""

    group: Chat
    people: dict[str, User]
    moments: dict[str, str] = field(default_factory=dict)
    """Live messages and menus, which are gone from the chats by the end."""
    pages: dict[str, str] = field(default_factory=dict)
    """What the GM got for each command that only reads."""
    sat_out: tuple[str, int] | None = None
    """Who was away for which hand, and so was told nothing of it."""

    @classmethod
    def open(cls, server, button, people, **settings):
        group, *users = gather(server, *NAMES.split()[:people])
        users[0].press(button, group)
        for name, value in settings.items():
            users[0].type(f"/set {name} {value}")
        for user in users:
            user.press("Join", group)
        return cls(group, {user.name: user for user in users})

    @property
    def gm(self):
        return self.people["Ann"]

    @property
    def tables(self):
        """The group's live messages, by their headings."""
        return sorted(written(each) for each in self.group.messages if "\nNo limit, " in each["text"])

    def named(self, pattern, text):
        return [self.people[name] for name in re.findall(r"[A-Z][a-z]{2}", re.search(pattern, text)[1])]

    def wait_for(self, condition, what="a condition"):
        """What is due already happens first, so that the clock is never moved past it."""
        self.group.server.skip(0)
        return self.group.server.skip_until(condition, what, most=100)

    def hear(self, news):
        self.wait_for(lambda: news in self.group.text, news)

    def whose_turn(self, heading=""):
        turns = (re.search(r"^(\w+) to act", each, re.MULTILINE) for each in self.tables if heading in each)
        return next((self.people[turn[1]] for turn in turns if turn), None)

    def next_turn(self, heading=""):
        return self.whose_turn(heading) or self.wait_for(lambda: self.whose_turn(heading), "a turn")

    def play_hand(self, all_in=0, heading=""):
        """So many of the first to act go all-in, and the others fold."""
        self.next_turn(heading)
        while person := self.whose_turn(heading):
            shove(person) if all_in > 0 else person.type("/fold", person.private)
            all_in -= 1

    def check_down(self, heading=""):
        self.next_turn(heading)
        while person := self.whose_turn(heading):
            person.check_or_call()

    def read_pages(self):
        for command in ("/rules", "/settings", "/schedule", "/history", "/history 1", "/stats", "/gm"):
            self.gm.ask(command, self.gm.private)
            self.pages[command] = written(self.gm.private.messages[-1])

    def export(self):
        self.gm.type("/export", self.gm.private)
        self.gm.private.file("hands.phhs")

    def playthrough(self):
        assert "exported" in self.group.messages[-1]["text"]
        asked = "\n--\n".join(f"> {command}\n{page}" for command, page in self.pages.items())
        return {"The group": self.group.transcript(), **self.moments, "Ann asks in private": asked}


def shove(person):
    if person.sees("All-in"):
        person.press("All-in")
        person.press("Yes")
    else:
        person.check_or_call()


def panel(person):
    return written(person.panel_message)

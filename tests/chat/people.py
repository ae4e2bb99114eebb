"""People with phones. They read their chats, type and press, and can do nothing else."""

import re

_ICONS = "🤫🎭🚨👀🤖⚡🏆✏️✔⌫⚙🕒🎚🗓⏰🎛‹⏸▶🪙⏱💎☠⚔ "


def written(message):
    rows = (" ".join(f"[{button['text']}]" for button in row) for row in message["buttons"])
    return "\n".join([message["text"], *rows])


class Chat:
    def __init__(self, server, chat_id, thread=None):
        self.server = server
        self.id = chat_id
        self.thread = thread

    @property
    def messages(self):
        """The bot's."""
        messages = self.server.messages(self.id)
        return [message for message in messages if message["from_id"] == 7000000001 and message["text"]]

    @property
    def text(self):
        return "\n\n".join(message["text"] for message in self.messages)

    def button(self, label, *, exactly=False):
        """The lowest button whose label starts so, with its message."""
        for message in reversed(self.messages):
            for button in (button for row in message["buttons"] for button in row):
                text = button["text"].lstrip(_ICONS)
                if text == label or (text.startswith(label) and not exactly):
                    return message, button
        return None

    def file(self, name):
        """The latest picture or document whose name starts so, once it has come."""

        def found():
            sent = (message["media"] for message in reversed(self.messages) if message["media"])
            return next((media for media in sent if media["name"].startswith(name)), None)

        return self.server.file(self.server.until(found, name)["file_id"])

    def transcript(self):
        return "\n--\n".join(map(written, self.messages)) + "\n"


class Ephemerals(Chat):
    """What a group shows to one member alone."""

    def __init__(self, group, user):
        super().__init__(group.server, group.id, group.thread)
        self._user = user

    @property
    def messages(self):
        return self.server.api(f"/chats/{self.id}/ephemeral?user={self._user}")["messages"]


class User:
    def __init__(self, server, name, group, *, starts_bot=True, language="en"):
        self.server = server
        self.name = name
        self.id = server.api("/users", {"name": name, "language": language})["id"]
        self.group = group
        self.private = Chat(server, self.id)
        self.diary = []
        """What they had before them each time that they pressed something, and what they pressed."""
        if starts_bot:
            self.ask("/start", self.private)

    @property
    def in_secret(self):
        return Ephemerals(self.group, self.id)

    def type(self, text, chat=None, **more):
        chat = chat or self.group
        if chat is self.group:  # as Telegram's menu does, since privacy mode may hide a bare command
            text = re.sub(r"^/\w+", r"\g<0>@liarpoker_bot", text)
        sent = self.server.api(
            "/send", {"user": self.id, "chat": chat.id, "text": text, "thread": chat.thread, **more}
        )
        self.server.drain()
        return sent["message_id"]

    def ask(self, text, chat=None, **more):
        """Types something, and returns the bot's first message after it."""
        chat = chat or self.group
        sent = self.type(text, chat, **more)
        return self.server.until(
            lambda: [m for m in chat.messages if m["message_id"] > sent], f"an answer to {text}"
        )[0]["text"]

    def press(self, label, chat=None, *, exactly=False):
        """Returns the pop-up."""
        chat = chat or self.private
        message, button = self.server.until(
            lambda: chat.button(label, exactly=exactly), f"a button {label!r} for {self.name}"
        )
        pop_up = self.press_again((message, button), chat)
        self.diary.append(f"{written(message)}\n> [{button['text']}] {pop_up}".strip())
        if label in ("Yes", "No", "Close") and "someone else" not in pop_up:
            self.server.until(lambda: message not in chat.messages, "it to go")
        return pop_up

    def press_again(self, found, chat=None):
        message, button = found
        which = "message_id" if message["message_id"] else "ephemeral_message_id"
        press = {"chat": (chat or self.private).id, which: message[which], "data": button["callback_data"]}
        self.answer = answer = self.server.api("/press", {"user": self.id, **press})
        assert answer["answered"]
        self.server.drain()
        return answer["text"]

    def pick(self, label, chat=None, *, exactly=False):
        """Presses a button of a menu, and waits for the menu to be drawn again. Returns it, if it stays."""
        chat = chat or self.private
        menu, _ = self.server.until(lambda: chat.button(label, exactly=exactly), f"a button {label!r}")
        self.press(label, chat, exactly=exactly)
        self.server.until(lambda: menu not in chat.messages, "the menu to change")
        return next((each for each in chat.messages if each["message_id"] == menu["message_id"]), None)

    def confirm(self, text, chat=None):
        """Types a command that asks first, and says yes."""
        self.ask(text, chat)
        self.press("Yes", chat or self.group)

    def sees(self, label):
        return self.private.button(label) is not None

    @property
    def panel(self):
        return self.panel_message["text"]

    @property
    def panel_message(self):
        """Like a result, it names the group in its first line."""
        about_a_table = (m for m in reversed(self.private.messages) if "📍" in m["text"].partition("\n")[0])
        return next(m for m in about_a_table if "🏆" not in m["text"])

    @property
    def to_act(self):
        return self.sees("Check") or self.sees("Call")

    @property
    def to_show(self):
        return self.sees("Show my real cards") or self.sees("Real: ")

    def check_or_call(self):
        return self.press("Check" if self.sees("Check") else "Call")


def gather(server, *names, strangers=(), **kind):
    """A new group with these people in it. Strangers have never opened the private chat."""
    group = Chat(server, server.api("/groups", {"title": "Poker", **kind})["id"])
    server.until(lambda: group.messages, "the bot's greeting")
    return group, *(User(server, name, group, starts_bot=name not in strangers) for name in names)


def begin(people, game="blitz", robots=0, **settings):
    gm = people[0]
    gm.type(f"/newgame {game}")
    for name, value in settings.items():
        gm.type(f"/set {name} {value}")
    for person in people:
        person.press("Join", gm.group)
    if robots:
        gm.type(f"/addbot {robots}")
    gm.press("Start the game", gm.group)


def next_to_act(people):
    return people[0].server.skip_until(lambda: next((p for p in people if p.to_act), None), "a turn")


def play_to_showdown(people, stayers):
    """Plays a hand, in which the stayers check and call and the others fold."""
    while not stayers[0].to_show:
        person = next_to_act(people)
        if person in stayers:
            person.check_or_call()
        else:
            person.type("/fold", person.private)


def lie(person, cards):
    """For their first lie of the game."""
    assert "first lie" in person.ask(f"/show {cards}", person.private)
    person.press("Yes")


def accuse(person, suspect):
    person.press(f"Accuse {suspect.name}" if person.sees("Accuse") else suspect.name)
    person.press("Yes")


def bet_round(people):
    """Everyone checks or calls for as long as somebody has a turn."""
    while actor := next((person for person in people if person.to_act), None):
        actor.check_or_call()


def in_a_topic(server):
    """A hand between Ann and Ben in a forum's topic. Returns that and them."""
    forum, *people = gather(server, "Ann", "Ben", forum=True)
    topic = Chat(server, forum.id, server.api(f"/chats/{forum.id}/topics", {"name": "Poker"})["thread"])
    for person in people:
        person.group = topic
    begin(people, time_bank=0)
    next_to_act(people)
    server.skip(1)
    return topic, *people


def announce(gm, text):
    """Without draining: news that is kept stays undelivered."""
    gm.server.api("/send", {"user": gm.id, "chat": gm.id, "text": f"/announce {text}"})

"""Every chat command, typed in the group with the bot's name, and in private where it works there."""

import re
from contextlib import contextmanager

import pytest

from tests.chat.people import Chat, User, begin, bet_round, gather, next_to_act

BOTH_CHATS = pytest.mark.parametrize("where", ["group", "private"])


class Typist:
    """Has people type in one kind of chat."""

    def __init__(self, where):
        self.chat = lambda person: getattr(person, where)

    def type(self, person, text):
        person.type(text, self.chat(person))

    def ask(self, person, text):
        return person.ask(text, self.chat(person))

    def press(self, person, label):
        return person.press(label, self.chat(person), exactly=label != "Yes")

    def confirm(self, person, text):
        person.confirm(text, self.chat(person))


@contextmanager
def news(chat, words):
    """What is done inside must put these words in the chat, once more than they were."""
    before = chat.text.count(words)
    yield
    assert chat.text.count(words) > before


def start_championship(people, **settings):
    """Its GM table is hours away, whatever the shared clock says. Returns a free hour before that."""
    hour = int(people[0].server.engine("/status")["now"] // 3600)
    begin(
        people,
        "championship",
        day_start=f"{hour % 24}:00",
        gm_table_times=f"{(hour + 20) % 24}:00",
        **settings,
    )
    return (hour + 5) % 24


def hidden_cards(person):
    return re.findall(r"\w+[♠♥♦♣]", re.search("Your cards (.+?)( with|·)", person.panel)[1])


@BOTH_CHATS
def test_the_commands_of_the_lobby(server, where):
    group, ann, ben = gather(server, "Ann", "Ben")
    at = Typist(where)
    assert "liar's poker" in at.ask(ben, "/start")
    assert "/newgame blitz" in at.ask(ben, "/HELP")
    assert "keeps only 1/20" in at.ask(ben, "/rules")
    assert "Chips are play money" in at.ask(ben, "/privacy")
    at.ask(ben, "/practice")
    assert at.chat(ben).messages[-1]["buttons"]

    assert "Liar's poker championship" in ann.ask("/newgame 選手権")
    ann.type("/join")
    ben.type("/join")
    assert "Ann, Ben" in at.ask(ben, "/standings")
    assert "The calendar, if the game began now" in at.ask(ben, "/schedule")
    for person, command, words in (
        (ben, "/word Банан", "Ben stirred a word into the deal: Банан"),
        (ann, "/addbot　２", "added 2 computer players"),
        (ann, "/set  BONUS = 1,5к", "(bonus) to 1,500"),
        (ann, "/set cull_every 9", "(cull_every) to 9"),
        (ann, "/announce Pizza at 8", "From the GM, Ann:\nPizza at 8"),
        (ann, "/begin 明日の午後9時", "21:00 UTC"),
    ):
        with news(group, words):
            at.type(person, command)
    at.type(ann, "/settings")
    assert at.chat(ann).button("Clocks")

    for command, readings, words in (
        ("/begin tomorrow 8", ("08:00", "20:00"), "20:00 UTC"),
        ("/set announce_time 10", ("22:00", "10:00"), "(announce_time) to 10:00"),
        ("/set bonus 2.000", ("2", "2,000"), "(bonus) to 2,000"),
    ):
        assert at.ask(ann, command).startswith("Which")
        assert at.chat(ann).button(readings[0], exactly=True)
        with news(group, words):
            at.press(ann, readings[1])
    assert at.ask(ann, "/set gm_table_times 1 4 7").startswith("Morning or evening?")
    assert at.ask(ann, "/set start_chips 2.000").startswith("Which amount")
    assert at.ask(ann, "/set turn_time 1.000").startswith("turn_time is unchanged")
    assert at.ask(ben, "/begin 9").startswith("Only the GM")

    at.type(ben, "/quit")
    assert "Ben" not in at.ask(ann, "/standings")
    with news(group, "Ann started the game"):
        at.type(ann, "/begin")
    with news(group, "Ann cancelled the game"):
        at.confirm(ann, "/cancelgame")


@BOTH_CHATS
def test_the_commands_of_betting(server, where):
    _, *people = gather(server, "Ann", "Ben")
    at = Typist(where)
    begin(people)
    first = next_to_act(people)
    [second] = set(people) - {first}
    latest = first.private.messages[-1]["message_id"]
    at.type(first, "/cards")
    assert first.private.messages[-1]["message_id"] > latest

    assert at.ask(second, "/raise pot").startswith("It is not your turn")
    at.type(first, "/raise 3bb")
    assert f"{first.name} raised to 300" in second.panel
    assert second.sees("To 1,200 · pot")
    at.type(second, "/raise банк")
    assert f"{second.name} raised to 1,200" in first.panel
    server.skip(1)
    at.type(first, "/call")
    assert "no cards yet" not in first.panel

    at.type(first, "/check")
    assert f"{first.name} checked" in second.panel
    assert at.ask(second, "/bet 1.000") == "Which amount did you mean?"
    assert second.to_act
    at.press(second, "1,000")
    assert f"{second.name} bet 1,000" in first.panel
    first.type("/allin", at.chat(first))
    at.press(first, "Yes")
    assert "all-in" in second.panel
    with news(second.private, f"{first.name} wins"):
        at.type(second, "/fold")

    assert "Hand 1" in at.ask(second, "/history")
    assert first.name in at.ask(second, f"/stats {first.name.upper()}")
    with news(first.group, "hand 2 void"):
        next_to_act(people)
        at.confirm(people[0], "/void")
    people[0].confirm("/cancelgame")


def test_the_secret_commands_work_in_private_only(server):
    group, ann, ben = gather(server, "Ann", "Ben")
    start_championship([ann, ben], ruin_line=0)
    for command in ("/show As Kd", "/draw none", "/open As", "/accuse", "/pass"):
        assert "That is a secret" in ann.ask(command), command
    ann.type("/table ドロー", ann.private)
    ben.type("/sit", ben.private)
    next_to_act([ann, ben])
    bet_round([ann, ben])
    card = hidden_cards(ann)[0]
    assert ann.ask(f"／ｄｒａｗ　{card[-1]}{card[:-1]}", ann.private) == f"✅ You exchange {card}"
    ben.type("/draw все", ben.private)
    assert all(f"exchanged {count}" in ann.panel for count in (1, 5))
    bet_round([ann, ben])

    ann.confirm("/show Т♥ Тп Кб 10ч ♠2", ann.private)
    ben.type("/show real", ben.private)
    server.skip(10)
    assert "Ann: A♠ A♥ K♦ 10♥ 2♠" in ben.panel
    ann.type("/pass", ann.private)
    assert "You passed" in ann.panel
    with news(group, "Ben accuses Ann"):
        ben.confirm("/accuse", ben.private)
    ann.confirm("/cancelgame")


@BOTH_CHATS
def test_the_commands_of_tables_and_days(server, where):
    group, ann, ben, cat, dan = gather(server, "Ann", "Ben", "Cat", "Dan")
    at = Typist(where)
    hour = start_championship([ann, ben, cat, dan])
    at.type(ann, "/table 7カードスタッド")
    for person in (ben, cat, dan):
        at.type(person, "/sit #table1")
    at.type(cat, "/leave")
    at.type(dan, "/away")
    at.type(cat, "/tables")
    listed = re.compile("#table1 · seven-card stud · (Ann and Ben|Ben and Ann)")
    assert listed.search(at.chat(cat).text)
    server.skip(5)
    card = hidden_cards(ben)[0]
    assert ben.ask(f"/open {card}\ufe0f", ben.private) == f"✅ You turn up {card}"

    for command, words in (
        ("/pause", "Ann paused the game"),
        ("/resume", "Ann resumed the game"),
        (f"/gmtable {hour:02}時30分", "An extra table opens"),
        (f"/gmtable отмена {hour}.30", f"called off the table at {hour:02}:30"),
        ("/gmtable сейчас дро", "for 30 min of five-card draw"),
        ("/gm ben", "Ann made Ben a GM"),
        ("/export", "Ann exported"),
    ):
        with news(group, words):
            at.type(ann, command)
    with news(group, "Cat by −1,500, to 8,500.\nlate"):
        with news(at.chat(ann), "Which amount"):
            at.type(ann, "/adjust Cat -1 500 late")
        ann.pick("-1,500", at.chat(ann))
        at.press(ann, "Yes")
    for command, words in (
        ("/adjust Cat +2bb quiz", "Cat by +200"),
        ("/kick Dan", "Ann removed Dan"),
        ("/endtable", "Ann is closing the table"),
        ("/nextday", "Ann is moving on to the next day"),
    ):
        with news(group, words):
            at.confirm(ann, command)
    ann.confirm("/cancelgame")


@BOTH_CHATS
def test_the_commands_of_the_home_tournament(server, where):
    group, ann, ben, cat = gather(server, "Ann", "Ben", "Cat")
    at = Typist(where)
    begin([ann, ben, cat], "home")
    with news(group, "To the side game: Cat"):
        at.confirm(ann, "/rotate ｃａｔ")
    at.type(ann, "/begin")
    actor = next_to_act([ann, ben])
    at.type(actor, "/time")
    server.skip(30)
    assert actor.to_act
    with news(group, "gave Ben 2 min"):
        at.type(ann, "/time Ben 2分")
    ann.confirm("/endtable")
    actor.press("Fold")
    server.skip_until(lambda: "Half 1 is over" in group.text)
    ann.confirm("/endtable")
    server.skip_until(lambda: "Play is over" in group.text)
    with news(group, "skipped the chip race"):
        at.confirm(ann, "/chiprace пропустить")


@BOTH_CHATS
def test_numbers_are_picked_at_the_forum(server, where):
    group, *people = gather(server, "Ann", "Ben")
    at = Typist(where)
    begin(people, "forum")
    picker = server.skip_until(lambda: next((p for p in people if "for the board ·" in p.private.text), None))
    with news(group, "7 12 30 41 52"):
        at.type(picker, "/pick ７、12, 30 №41 52")
    at.type(people[0], "/pick おまかせ")
    at.type(people[1], "/pick наугад")
    assert [len(hidden_cards(person)) for person in people] == [2, 2]
    people[0].confirm("/cancelgame")


def test_a_group_and_each_person_have_a_language_of_their_own(server):
    group, ann, ben = gather(server, "Ann", "Ben", basic=True)
    assert ben.ask("/lang ＲＵ") == "В этой группе буду говорить по-русски."
    assert ann.ask("/lang 日本語", ann.private) == "日本語に設定しました。"
    assert "Что я храню" in ann.ask("/privacy")
    assert "保存する情報" in ann.ask("/privacy", ann.private)
    assert "What I keep" in ben.ask("/privacy", ben.private)

    ann.type("/newgame")
    assert ben.ask("/lang ja").startswith("個人チャットとポップアップを日本語にしました。")
    assert "保存する情報" in ben.ask("/privacy", ben.private)
    assert "Что я храню" in ben.ask("/privacy")

    ann.group = ben.group = Chat(server, server.api(f"/chats/{group.id}/upgrade", {})["id"])
    server.until(lambda: "Чемпионат" in ann.group.text, "the lobby in the supergroup")
    assert "Что я храню" in ben.ask("/privacy")
    assert ann.ask("/lang english") == "I will speak English in this group."
    assert "What I keep" in ben.ask("/privacy")
    ann.ask("/cancelgame")
    ann.press("Yes", ann.group)


@pytest.mark.parametrize(
    ("language", "help_is"), [("de", "All commands"), ("ja", "コマンド一覧"), ("ru", "Все команды")]
)
def test_each_language_and_kind_of_chat_has_its_menu(server, language, help_is):
    [group] = gather(server)
    user = User(server, "Ann", group, language=language)

    def menu(chat):
        return dict(server.api(f"/screen?user={user.id}&group={group.id}")[chat]["commands"])

    private, member = menu("private"), menu("group")
    server.api(f"/chats/{group.id}/members/{user.id}", {"status": "administrator"})
    menus = (private, member, menu("group"))
    assert [each["help"] for each in menus] == [help_is] * 3
    assert [each.keys() & {"show", "join", "pause"} for each in menus] == [
        {"show"},
        {"join"},
        {"join", "pause"},
    ]

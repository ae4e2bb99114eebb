from tests.chat.people import begin, gather, next_to_act


def test_a_size_is_stepped_in_the_panel_and_comes_along_with_the_warning(server):
    _, *people = gather(server, "Ann", "Ben", "Cat")
    begin(people)
    person = next_to_act(people)
    assert person.press("Other") == "Raise to 800?"
    assert person.press("+100") == "Raise to 900?"
    assert person.sees("Raise to 900")

    server.skip(30)
    assert "time bank is running" in person.private.messages[-1]["text"]
    assert "Raise to 900?" in person.private.messages[-1]["text"]
    assert person.press("Raise to 900") == "You raised to 900."
    assert not person.sees("+100")
    people[0].confirm("/cancelgame")

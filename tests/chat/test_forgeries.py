from tests.fuzz.chat import forge


def test_no_forged_button_or_link_acts_for_another_player_or_shows_their_cards(server):
    forge(server, seed=1, cases=100)

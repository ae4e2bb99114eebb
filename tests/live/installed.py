"""Installs the last commit elsewhere, from a wheel and from a git URL, and plays with each.

One hand is played in the chat, and one on the live table in Chromium.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from tests.chat.people import User, gather
from tests.live.server import Server
from tests.web.club import Club
from tests.web.phones import chromium

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def play_a_hand(server):
    with urlopen(server.url) as page, urlopen(f"{server.url}/page/main.js") as script:
        assert b"main.js" in page.read()
        assert script.read()
    group, ann = gather(server, "Ann")
    hana = User(server, "花子", group, language="ja")
    for user, command in ((ann, "/newgame blitz"), (ann, "/join"), (hana, "/join"), (ann, "/begin")):
        user.type(command)
    server.skip_until(lambda: ann.to_act or hana.sees("コール"))
    if ann.to_act:
        ann.press("Raise")
    hana.press("フォールド")
    assert "ハンド1" in hana.private.text
    assert "Ann wins" in ann.private.text
    assert server.audit()["games"][0]["hands"] == 1


def play_on_the_live_table(server, browser):
    club = Club(server, ("Ben", "Cat"), jackpots_per_day=0)
    phones = [club.open_phone(browser, person) for person in club.people]
    club.begin()
    club.play_to("accusing")
    club.play_until(lambda table, _: table["phase"] != "accusing")
    assert server.audit()["games"][1]["hands"] == 1
    assert [phone.errors for phone in phones] == [[], []]


def main():
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
        uv("build", "--wheel", "--out-dir", folder, folder / "clone")
        (wheel,) = folder.glob("*.whl")
        for name, source in {"wheel": wheel, "git": f"git+{(folder / 'clone').as_uri()}"}.items():
            uv("venv", "--python", sys.executable, folder / name)
            uv("pip", "install", "--compile-bytecode", "--python", folder / name / "bin/python", source)
            with Server(folder / f"{name}-server", program=[folder / name / "bin/liarpoker"]) as server:
                play_a_hand(server)
                play_on_the_live_table(server, browser)
            print(
                f"installed from {name}: a hand was played in the chat, and one on the live table", flush=True
            )


if __name__ == "__main__":
    main()

"""People with the live table open in Chromium, at a phone's size. They can look and tap, and nothing else."""

import json
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode

from playwright.sync_api import expect, sync_playwright

from shared import launches
from shared.settings import PLAYGROUND_TOKEN
from tests.live.server import until

ROOT = Path(__file__).parents[2]
PHONE = {"width": 360, "height": 640}
USUAL = ".dock:not([inert]) .row:last-child button.go:not(.chosen)"
"""Check, call, the real cards, a pass, keeping one's cards, or having one's numbers picked."""
NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_REMEMBER = """
window.seen = [];
const everything = { subtree: true, childList: true, characterData: true };
new MutationObserver(() => seen.push(document.body?.textContent ?? "")).observe(document, everything);
"""

expect.set_options(timeout=30_000)
_COME_TO_REST = """for (const each of document.getAnimations()) {
    if (each.effect.getTiming().iterations === Infinity) each.cancel();
    else each.finish();
}
"""


@contextmanager
def chromium():
    program = shutil.which("chromium")
    assert program, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[NO_OTHER_HOST])
        yield browser
        browser.close()


def address(server, user, *, language="en", query="", **fragment):
    """As Telegram would make it for someone whose app is in that language."""
    who = json.dumps({"id": user.id, "first_name": user.name, "language_code": language})
    data = launches.signed(
        launches.launch_key(PLAYGROUND_TOKEN), {"user": who, "auth_date": str(int(time.time()))}
    )
    page = server.api("/launch", {"user": user.id})["url"].partition("#")[0]
    return f"{page}?{query}#{urlencode({'tgWebAppData': data, **fragment}, quote_via=quote)}"


class Phone:
    def __init__(self, browser, url, **options):
        self.context = browser.new_context(**{"viewport": PHONE, "has_touch": True, **options})
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._note_violation)
        self.dock, self.dialog = self.page.locator(".dock"), self.page.locator("dialog[open]")
        self.cards = self.page.locator(".mine .held")
        if url:
            self.page.goto(url)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def button(self, name, *, exact=False):
        within = self.dialog if self.dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=exact)

    def tap(self, name, *, exact=False):
        self.button(name, exact=exact).first.tap()

    def sees(self, text):
        expect(self.page.locator("#app")).to_contain_text(text)

    def remember(self):
        """From now on, for `saw`."""
        self.page.add_init_script(_REMEMBER)

    def saw(self, text):
        """For what stays only a few seconds."""
        until(lambda: self.page.evaluate("text => seen.some(each => each.includes(text))", text), repr(text))

    def look(self, expression):
        """At the page's own state, for a test to know when it has caught up."""
        return self.page.evaluate(f"import('./state.js').then(({{ state, currentTable }}) => {expression})")

    def catch_up(self, table):
        """With that view of a table from the engine, passing over any result that is still being told."""

        def is_there():
            self.page.evaluate("document.querySelector('.story + button')?.click()")
            seen = self.look(
                "state.link === 'live' && !state.result && !state.guesses.length && currentTable()?.public"
            )
            return seen and _moment(seen) == _moment(table)

        until(is_there, "the page to catch up")

    def hide(self, *, hidden=True):
        """A headless page is always visible, so this tells it what a phone would."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def come_to_rest(self):
        self.page.evaluate(_COME_TO_REST)

    def layout_faults(self):
        """In one call, so that no card can take flight between the rest and the measuring."""
        return self.page.evaluate(_COME_TO_REST + (Path(__file__).parent / "layout_faults.js").read_text())

    def serious_violations(self):
        self.come_to_rest()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [
            (each["id"], node["html"][:120], node["failureSummary"])
            for each in serious
            for node in each["nodes"]
        ]


def _moment(table):
    return table["id"], table["hand"], table["phase"], table["prompt"] and table["prompt"]["id"]

import re
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.live.server import WarmServer

pytestmark = pytest.mark.external


async def test_a_newcomer_plays_a_hand_against_five_computers_by_clicking(tmp_path):
    with WarmServer(tmp_path, frugal=False) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": 1280, "height": 900})
            await page.goto(server.url)
            group, private = page.locator("#group"), page.locator("#private")

            await page.get_by_role("button", name="Play a blitz against five computers").first.click()
            await expect(private).to_contain_text("Bonus 100", timeout=60_000)

            async def click(button, route):
                async with page.expect_response(f"**/api/{route}"):
                    await button.click()
                server.drain()

            clicked = []
            for _ in range(100):
                chat = server.api("/chats/1001")["messages"][-1]
                if "You have" in chat["text"] and "Hand 1" in chat["text"]:
                    break
                labels = [button["text"] for row in chat["buttons"] for button in row]
                label = next(
                    (each for each in labels if re.match("Check|Call|Show my real|Pass", each)), None
                )
                if label and "You will show" not in chat["text"]:
                    await expect(private.locator(".message").last).to_contain_text(
                        re.search(r"[Pp]ot .*", chat["text"])[0]
                    )
                    await expect(private.get_by_role("button", name=label, exact=True)).to_have_count(1)
                    await click(private.get_by_role("button", name=label, exact=True), "press")
                    clicked.append(label)
                else:
                    await click(page.get_by_role("button", name="Skip ahead"), "clock")

            assert clicked[-2:] == ["Show my real cards", "Pass"]
            await expect(group).to_contain_text(re.compile(r"Alice shows.*wins", re.DOTALL))
            await browser.close()
        assert server.audit()["games"][0]["hands"] == 1

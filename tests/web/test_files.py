"""The page as it is served: small, strict, and with all its words."""

import re

import pytest

from shared import locales
from tests.web.phones import ROOT
from web import page_files

PAGE = ROOT / "web/page"
SCRIPTS = [file for file in PAGE.rglob("*.js") if "vendor" not in file.parts]


def test_the_first_load_is_under_150_kb_compressed():
    sizes = {path: len(file.compressed) for path, file in page_files.by_path().items()}
    longest_wording = max(size for path, size in sizes.items() if path.startswith("/wording/"))
    assert (
        longest_wording + sum(size for path, size in sizes.items() if not path.startswith("/wording/"))
        < 150_000
    )


def test_nothing_comes_from_elsewhere_but_telegrams_script():
    text = "".join(
        file.content.decode() for path, file in page_files.by_path().items() if "wording" not in path
    )
    addresses = set(re.findall(r"https?://[\w./-]+", text))
    assert {each for each in addresses if "www.w3.org" not in each} == {
        "https://telegram.org/js/telegram-web-app.js"
    }


def test_no_script_of_ours_turns_text_into_markup():
    assert [
        file.name
        for file in SCRIPTS
        if re.search("innerHTML|outerHTML|insertAdjacentHTML|eval\\(", file.read_text(), re.I)
    ] == []


def test_the_page_has_every_message_that_it_names_and_names_every_one_of_its_own():
    source, wording = "".join(file.read_text() for file in SCRIPTS), locales.wording("en")
    served = page_files.by_path()["/wording/en.json"].content.decode()
    named = {
        key
        for key in re.findall(r'"([a-z_]+\.[a-z_]+)"', source)
        if key.partition(".")[0] in wording.messages
    }
    assert len(named) > 200
    for key in named:
        assert wording.entry(key)
        assert f'"{key.partition(".")[0]}": {{' in served, key
    built = re.findall(
        r"`page\.([a-z_]+)\$", source
    )  # Others are named by a word that the scripts or the server have.
    words = source + (ROOT / "web/frames.py").read_text().lower()
    unused = [
        name
        for name in wording.entry("page")
        if not name.startswith(tuple(built)) and not re.search(rf"\b{name}\b", words)
    ]
    assert unused == []


@pytest.mark.virtual_time
async def test_the_policy_allows_no_inline_script_and_a_file_is_sent_only_when_it_has_changed(door):
    async with door.http.get(door.url) as response:
        policy, etag = response.headers["Content-Security-Policy"], response.headers["ETag"]
        assert response.headers["Content-Encoding"] == "gzip"
    assert policy.startswith("default-src 'none'; ")
    assert not re.search(r"unsafe|data:|\s\*", policy)
    async with door.http.get(door.url, headers={"If-None-Match": etag}) as response:
        assert response.status == 304


@pytest.mark.virtual_time
async def test_a_language_with_no_translation_gets_english_and_no_other_file_is_served(door):
    for asked, given in (("ja", "ja"), ("fr", "en")):
        async with door.http.get(f"{door.url}wording/{asked}.json") as response:
            assert (await response.json())["tag"] == given
    for path in ("model.d.ts", "%2e%2e/app.py", "v1/metrics"):
        async with door.http.get(door.url + path) as response:
            assert response.status == 404


@pytest.mark.external
def test_the_view_library_is_the_pinned_release_unchanged():
    released = (ROOT / "node_modules/preact/dist/preact.mjs").read_text()
    assert (PAGE / "vendor/preact.js").read_text().strip() == released.partition("//# sourceMappingURL")[
        0
    ].strip()

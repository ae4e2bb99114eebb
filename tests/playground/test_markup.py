import pytest
from aiogram.exceptions import TelegramBadRequest

from tests.playground.stage import BOB, GROUP


@pytest.fixture
def send_html(bot):
    return lambda html: bot.send_message(GROUP, html, parse_mode="HTML")


@pytest.mark.parametrize(
    ("html", "text", "entities"),
    [
        ("<b>a</b><i>b</i>", "ab", [("bold", "a"), ("italic", "b")]),
        ("<U>a</U><s>b</>", "ab", [("underline", "a"), ("strikethrough", "b")]),
        ("🃏 <b>A♠ <i>🂡</i></b>", "🃏 A♠ 🂡", [("bold", "A♠ 🂡"), ("italic", "🂡")]),
        ("<tg-spoiler>a</tg-spoiler>", "a", [("spoiler", "a")]),
        ('<span class="tg-spoiler">a</span>', "a", [("spoiler", "a")]),
        ("<blockquote>a</blockquote>", "a", [("blockquote", "a")]),
        ("<blockquote expandable>a</blockquote>", "a", [("expandable_blockquote", "a")]),
        ("<code><b>/fold</b></code>", "/fold", [("code", "/fold")]),
        ("&lt;b&gt; &amp;lt; &quot;&#9824;&#x2665;", '<b> &lt; "♠♥', []),
        ("Q & A > &nbsp; &#xD800;", "Q & A > &nbsp; &#xD800;", []),
        ("\n <b>a </b>\n", "a", [("bold", "a")]),
        ("<pre> 1\n10</pre>", " 1\n10", [("pre", " 1\n10")]),
        ("<b></b>a", "a", []),
        ('<a href="javascript:alert(1)">a</a>', "a", []),
        ('<a href="tg://user?id=77">a</a>', "a", []),
        ("🃏 /call 10/20", "🃏 /call 10/20", [("bot_command", "/call")]),
        ("(https://example.org/a)", "(https://example.org/a)", [("url", "https://example.org/a")]),
    ],
)
async def test_html_becomes_text_and_entities(send_html, html, text, entities):
    message = await send_html(html)
    assert message.text == text
    assert [(entity.type, entity.extract_from(text)) for entity in message.entities or []] == entities


async def test_entities_carry_their_details(send_html):
    message = await send_html(
        f"<a href=\"tg://user?id={BOB}\">Bob</a> <a href='https://example.org/?a=1&amp;b'>rules</a> "
        '<tg-time unix="1800000000" format="wt">then</tg-time> <pre><code class="language-phh">x</code></pre>'
    )
    mention, link, time, pre = message.entities
    assert (mention.type, mention.user.first_name) == ("text_mention", "Bob")
    assert (link.type, link.url) == ("text_link", "https://example.org/?a=1&b")
    assert (time.type, time.unix_time, time.date_time_format) == ("date_time", 1_800_000_000, "wt")
    assert (pre.type, pre.language) == ("pre", "phh")


@pytest.mark.parametrize(
    ("html", "problem"),
    [
        ("♠ < 2", 'Unsupported start tag "" at byte offset 4'),
        ("a<br>b", 'Unsupported start tag "br"'),
        ("<b>a", 'find end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag"),
        ("<b><i>a</b></i>", 'expected "</i>", found "</b>"'),
        ("<b>a</b", "Unclosed end tag"),
        ('<a href="x>a</a>', "Unclosed start tag"),
        ("<span>a</span>", "must have class"),
        ("<tg-time>a</tg-time>", "Invalid Unix time"),
        ('<tg-time unix="1" format="rt">a</tg-time>', "Invalid date format"),
    ],
)
async def test_bad_html_is_refused(send_html, html, problem):
    with pytest.raises(TelegramBadRequest, match=f"can't parse entities: .*{problem}"):
        await send_html(html)


async def test_without_a_parse_mode_tags_are_text(bot):
    assert (await bot.send_message(GROUP, "<b>a")).text == "<b>a"


async def test_markdown_is_not_imitated(bot):
    with pytest.raises(TelegramBadRequest, match="unsupported parse_mode"):
        await bot.send_message(GROUP, "*a*", parse_mode="MarkdownV2")

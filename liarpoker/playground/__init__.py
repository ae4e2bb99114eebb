"""A local stand-in for Telegram: the Bot API for the bot, and a chat page and a control API for people.

The Bot API is at `/bot<token>/<method>`, and takes a query string, a form, multipart or JSON. Its methods are
those in `bot_api`. Its limits and refusals have not been compared with the live service. It enforces:

- 20 sends, edits, pins and deletions in any 60 s in a group, 1 a second with a burst of 3 in a direct chat,
  and 30 a second overall;
- texts of 4,096 and captions of 1,024 UTF-16 units, with 100 entities;
- 8 buttons in a row and 100 in all, each with 1 to 64 bytes of data;
- Mini Apps only at https addresses, or on loopback, and their buttons only in direct chats;
- one answer to a press, within 15 s and of up to 200 characters;
- ephemeral messages only in groups, from an admin or within 15 s of their receiver's press, and edits of
  them up to 1,024 units. They count towards the group's 20, and a deleted one's id can come again;
- 100 updates for each `getUpdates`, which slows a caller who repeats an offset. An unconfirmed press is kept
  for 150 s, and any other update for 24 h;
- privacy mode, `chat_member` updates only for an admin, and deleting only within 48 h of game time.

It is stricter than Telegram where that would hide a mistake, as with an unknown parameter. Messages are dated
by the game's clock, while rate limits and expiry run on real time. Nothing in the traffic is random, so
identical runs give identical traffic.

It has no Markdown, explicit `entities`, custom emoji, reply keyboards, usernames, channels, inline mode,
files from users or separate admin rights. Only a text can be ephemeral, and it never replaces the message
that was pressed. It never calls out, so it delivers no webhook and fetches no URL.
"""

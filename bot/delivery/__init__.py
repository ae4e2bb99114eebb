"""Getting messages to Telegram: in order, within its limits, and at least once.

Telegram takes 20 sends and edits a minute in one group, for all its tables together. So play never waits for
the group: each player has the table in their direct chat, and the group gets what it can afford. Only a
prompt, a warning or news that someone should act on makes a sound.

When Telegram refuses something:

- A player who cannot be reached is asked in the group, and their clock starts once that is shown. If the
  group is shut too, their clock runs anyway, so that nobody can stop a table by blocking the bot.
- If the bot is muted or removed, or the topic is closed, play goes on in the direct chats and the GMs are
  told once. The group's latest announcements are kept, and tried again each minute or on any sign of life.
- If the topic is deleted, the game moves to General, once that has no game of its own.
- If photos are forbidden they are left out. A forbidden file goes to each player instead.
- A live message that was deleted is posted again at its next change. One that is too old to delete loses its
  buttons.
- After a 429 the chat waits as long as it is told, and then gets the latest state. A server error is retried,
  and a malformed message is logged and holds up nothing else.
"""

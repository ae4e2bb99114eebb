"""The control API, by which programs and the page act as people. It takes JSON under `/api`.

`?` marks an optional field, and `->` leads to the answer.

    POST /users              name, language? -> the user, with id
    POST /groups             title, forum?, basic?, creator?, startgroup? -> the group, with id
    POST /chats/{id}/topics  name -> thread
    POST /send               user, chat, text, thread?, reply_to?, anonymous? ("admin" or "channel")
                             -> message_id, and heard if it passed privacy mode
    POST /press              user, chat, message_id or ephemeral_message_id, data, wait?
                             -> answered, text, alert, url
    POST /launch             user, url? (a button's), startapp? -> the live table's url, and its launch data
    POST /clock              seconds?, by default to the next deadline -> now
    GET  /chats/{id}         -> the chat, with pinned and messages, oldest first
    GET  /chats/{id}/ephemeral?user=
                             -> the same, with the messages that only this user sees in place of the others
    GET  /traffic?after=N&wait=S
                             -> the bot's calls, each with n, method, chat, params, status and error
    GET  /status             -> pending_updates, polling, calls, faults, bot_id
    GET  /files/{file_id}    -> a photo or document
    GET  /screen?user=&group=&thread=&after=
                             -> all that the page shows

A message has `message_id`, `from_id`, `from_name`, `date`, `edit_date`, `text`, `entities`, `buttons`,
`media`, `service`, `thread`, `reply_to`, `silent` and `heard`. An ephemeral one has `message_id` 0,
and an `ephemeral_message_id` too.

An error is `{"error": "..."}`, with status 400 if the request is malformed, 404 if something does not exist,
and 409 if Telegram's apps would not allow it. The requests in `mishaps.py` make things go wrong, as when a
user blocks the bot.
"""

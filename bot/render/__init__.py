"""Views, notices and answers as text and buttons. Pure: no Telegram, no engine, no clock."""

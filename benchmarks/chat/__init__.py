"""How the chat feels: a real `liarpoker up`, Telegram's limits on, and the real clock."""

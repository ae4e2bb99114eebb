"""The Telegram bot: it turns updates into commands, and views into messages. It keeps nothing."""

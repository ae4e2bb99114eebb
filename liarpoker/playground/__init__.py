"""A local stand-in for Telegram: the Bot API for the bot, and a chat page and a control API for people."""

"""The bot's place and rights in a group."""

"""The rows of the Telegram adapter. The rest of the store knows no chat, topic or message."""

"""Telegram itself: chats, messages, limits and the update queue. Nothing here knows HTTP."""

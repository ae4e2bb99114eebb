"""Watching a game, and guessing who lies."""

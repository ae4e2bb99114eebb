"""The ways from a chat to the live table."""

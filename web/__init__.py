"""The live table: a page that opens inside Telegram, and the server between it and the engine.

It knows no rule and keeps nothing. Whatever it sends a viewer, the engine has made for that viewer.
"""

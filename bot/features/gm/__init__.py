"""The game master's desk and commands."""

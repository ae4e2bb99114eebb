"""The engine: the only part that knows the state of a game."""

"""The GM's copy of a game's books."""

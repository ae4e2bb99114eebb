"""A game's settings."""

"""Honest no-limit hold'em with a real deck: positions, levels, showdowns and places. Home and forum build on it."""

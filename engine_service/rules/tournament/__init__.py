"""The home and forum tournaments: honest no-limit hold'em with a real deck, on the poker core."""

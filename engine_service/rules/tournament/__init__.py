"""What home and forum share: honest no-limit hold'em with a real deck, levels and places."""

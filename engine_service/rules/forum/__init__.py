"""The forum tournament (F1 to F4): sealed decks, cards picked by number, and tables kept level."""

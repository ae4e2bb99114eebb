"""Opening a game, joining it and waiting for it to begin."""

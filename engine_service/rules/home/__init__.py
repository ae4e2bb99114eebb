"""The home tournament (H1 to H10): two halves at one table, a side game, and a chip race."""

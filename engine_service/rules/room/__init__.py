"""What every format has: a game with its players at tables, betting turns, clocks, and its GMs.

It knows no format. Where formats differ, it asks the game's `Ruleset`.
"""

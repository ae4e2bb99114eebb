"""One hand of poker, from the deal to the award. It knows no format, no player and no clock.

Players are positions, counted from the left of the button.
"""

"""The end of a hand: showing, lying, accusing and the verdict."""

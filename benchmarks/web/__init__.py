"""The live table, in real browsers."""

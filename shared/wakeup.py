"""The Redis channel on which the engine names a game that has new notices. A lost message only delays."""

CHANNEL = "liarpoker:notices"

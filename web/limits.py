"""How much the live table takes from anyone. docs/reference.md lists these."""

MOST_SOCKETS = 4000
MOST_STRANGERS = 200
"""Sockets that have not said who they are. The oldest makes way, so they cannot lock anyone out."""
SOCKETS_A_PERSON = 4
LARGEST_FRAME = 8 * 1024
FRAMES_A_SECOND = 50
"""Of any kind, on one socket. Commands and hellos also count against a person's own limit."""
TO_SAY_HELLO = 5.0
LONGEST_SILENCE = 4.0
"""A suspended phone's socket dies without a close. A visible page speaks every second."""
TO_TAKE_A_FRAME = 5.0
"""The last three are seconds."""

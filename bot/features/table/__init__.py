"""A table and its hand: seats, bets and the live messages."""

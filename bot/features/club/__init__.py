"""A group that plays again: its record, a rematch, and a lobby every week."""

"""A championship's days: the calendar, the GM's tables and the leader's choice."""

"""A championship's tables, GM and private, and who sits where."""

"""A person's language and privacy."""

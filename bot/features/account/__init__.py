"""A person's language, sounds and privacy."""

"""Getting messages to Telegram: in order, within its limits, and at least once."""

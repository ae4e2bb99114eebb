"""Finding the handler for an update. The features declare what they handle, and `catalogue` gathers it."""

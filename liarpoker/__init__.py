"""The command line: launcher, playground, replay and audit. It imports the other parts lazily."""

"""What the handlers of every feature are built from."""

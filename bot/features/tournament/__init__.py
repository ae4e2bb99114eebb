"""What only the home and the forum tournament show."""

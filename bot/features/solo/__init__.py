"""A blitz alone, against computer players."""

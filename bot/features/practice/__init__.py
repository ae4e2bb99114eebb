"""Guided hands against computer players."""

"""Measurements of the running product. None is a test."""

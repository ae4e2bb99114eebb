"""Frozen standard-library dataclasses: commands, answers, views and notices."""

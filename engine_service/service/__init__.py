"""Runs the rules against the stores: commands, deadlines, daily jobs, feeds and backups."""

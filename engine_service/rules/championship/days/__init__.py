"""A championship's days: their timetable, their daily jobs and their close."""

"""`liarpoker up`: every part on one machine, from one command."""

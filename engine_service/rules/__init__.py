"""The rules. Pure: no I/O, no clock and no unseeded chance."""

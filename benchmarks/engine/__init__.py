"""The engine under load, through its HTTP API, as a process of its own."""

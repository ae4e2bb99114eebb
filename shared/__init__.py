"""What crosses a process boundary: the model, the settings and the engine client."""

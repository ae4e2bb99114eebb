"""SQL makes a game durable, and Redis holds a copy of it that can be lost at any moment."""

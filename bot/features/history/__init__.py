"""Past hands and a player's figures."""

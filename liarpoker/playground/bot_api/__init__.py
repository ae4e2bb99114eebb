"""The bot's side of the playground: one class per Bot API method, and the route that calls them."""

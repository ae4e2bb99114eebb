"""The people's side of the playground: the JSON API behind the page and the end-to-end tests."""

"""One hand of a championship, from the deal to its lies, accusations and fines."""

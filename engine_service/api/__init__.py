"""The engine over HTTP. Every route needs the service secret."""

"""Alembic's entry point. `revisions.upgrade` supplies the connection and its transaction."""

from alembic import context

from engine_service.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()

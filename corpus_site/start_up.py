"""What a server checks before it starts, beyond the form of its settings."""

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from corpus_site.environment import refuse


def require_database() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        refuse("DATABASE_URL", f"must name a database that is running and lets us in: {cause}")


def require_migrated_database() -> None:
    require_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        refuse("The database", "is new, or from an older version. Run `corpus set_up` first.")
    connection.close()  # Processes that fork from this one must not share it.

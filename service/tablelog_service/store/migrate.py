"""Brings a database up to this release's schema. Nodes that start together take turns."""

import sqlite3
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from tablelog_service.settings import SetupError
from tablelog_service.store.database import Database
from tablelog_service.store.errors import StoreError

_LOCK = int.from_bytes(b"tablelog") >> 1
_OLDEST_SQLITE = (3, 38)


def migrate(database: Database) -> str:
    """Gives the schema's revision."""
    if database.is_sqlite and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(f"Tablelog needs SQLite 3.38 or later, and this Python has {sqlite3.sqlite_version}.")
    try:
        with database.engine.connect() as connection:
            return _upgrade(connection, database.is_sqlite)
    except SQLAlchemyError as error:
        raise SetupError(f"Cannot use the database {database.name}: {StoreError(error).cause}") from None


def _upgrade(connection: Connection, is_sqlite: bool) -> str:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("tablelog_migrations")).replace("%", "%%"))
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else "BEGIN")
    try:
        if not is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise SetupError("The PostgreSQL database must have the encoding UTF8.")
        current = MigrationContext.configure(connection).get_current_revision()
        if current not in (None, *revisions):
            raise SetupError(f"The database has schema {current}, from a newer release of Tablelog or another program.")
        command.upgrade(config, "head")
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        connection.invalidate()  # Closing it rolls back.
        raise
    return revisions[0]

"""What a failure of either database means."""

import errno
import sqlite3

import psycopg
from sqlalchemy.exc import DBAPIError


class StoreError(Exception):
    """The database failed, or could not be reached."""

    def __init__(self, error: Exception) -> None:
        original = error.orig if isinstance(error, DBAPIError) else error
        # The first line names the fault; later ones can quote a row.
        self.cause = str(original).partition("\n")[0]
        self.disk_full = is_disk_full(original)
        self.disconnected = isinstance(original, psycopg.errors.ReadOnlySqlTransaction) or (
            isinstance(error, DBAPIError) and error.connection_invalidated
        )
        """The connection is cut, or leads to a server that takes no writes. A new one may do better."""
        self.unreachable = self.disconnected or (isinstance(error, DBAPIError) and error.statement is None)


def is_disk_full(error: BaseException | None) -> bool:
    match error:
        case StoreError():
            return error.disk_full
        case FileNotFoundError():  # How `tempfile` says that it could write in none of its folders.
            return "No usable temporary directory" in str(error)
        case OSError():
            return error.errno in (errno.ENOSPC, errno.EDQUOT)
        case sqlite3.OperationalError():
            return error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return isinstance(error, psycopg.errors.DiskFull)

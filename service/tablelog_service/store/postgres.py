"""What is particular to PostgreSQL. Nothing here stays on a session, so PgBouncer may pool by transaction."""

import re
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import ColumnElement, Executable, literal_column, make_url, text
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import ArgumentError

from tablelog_service.settings import SetupError

# With these a dead server is noticed within seconds.
_DEFAULTS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}

DURABLY: ColumnElement[bool] = literal_column(
    "set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)"
).is_not(None)
"""Always true. A statement with this condition is flushed to disk, even where `synchronous_commit` is off."""

SPILL_TO_DISK: Executable = text(
    "SELECT count(*) FROM set_config('work_mem', '64kB', true) AS small,"
    " unnest(array_fill(rpad(small, 1024), ARRAY[:size / 1024]))"
)
"""Writes a temporary file of `size` bytes. SQL has no way to ask for the disk's free space."""


def parse_url(url: str) -> dict[str, Any]:
    """libpq's connection parameters. The URL, the `PG*` variables and a service file all outrank our defaults."""
    inherited = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults() if option.val}
    defaults = {name: value for name, value in _DEFAULTS.items() if name not in inherited}
    return {"client_encoding": "utf8", "fallback_application_name": "tablelog", **defaults, **_parameters(url)}


def _parameters(url: str) -> dict[str, Any]:
    # SQLAlchemy takes passwords that are not escaped. Only libpq takes a list of hosts, or a socket's folder.
    with suppress(ArgumentError, ValueError):
        parsed = make_url(url)
        if not re.search("[,%]", parsed.host or ""):
            return dict(postgresql.psycopg.dialect().create_connect_args(parsed)[1])  # type: ignore[no-untyped-call]
    try:
        return conninfo_to_dict(re.sub(r"^[\w+]+", "postgresql", url))
    except psycopg.Error:  # Its message can quote the password.
        raise SetupError("The database must be a URL like postgresql://user@host:5432/name.") from None


def describe(parameters: dict[str, Any]) -> str:
    user, host, port, name = (parameters.get(key, "") for key in ("user", "host", "port", "dbname"))
    return f"postgresql://{user}{':***' * ('password' in parameters)}@{host}{f':{port}' if port else ''}/{name}"


def connect(parameters: dict[str, Any]) -> psycopg.Connection[Any]:
    """Only ever to a primary: a standby takes no writes, and its reads may be stale."""
    parameters = parameters | {"autocommit": True, "prepare_threshold": None}
    connection = psycopg.connect(**parameters)
    if connection.execute("SELECT pg_is_in_recovery()").fetchone() == (False,):
        return connection
    connection.close()
    # Not asked for at first: libpq believes what a pooler announces, which can date from before a failover.
    parameters["target_session_attrs"] = "primary"
    return psycopg.connect(**parameters)


def is_direct(connection: psycopg.Connection[Any]) -> bool:
    """Whether the session is ours alone. A pooler makes up the process id that it announces."""
    return connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,)

import re
import socket

import pytest

from tablelog_service.server import listen
from tablelog_service.settings import Settings
from tests.support.postgres import free_port
from tests.support.server import ROOT, tablelog


def one_line(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "http"], "'--port'"),
        (["--wrokers", "2"], "--workers"),
        (["--host", "0.0.0.0"], "Set --api-key, or pass --open"),
        (["--api-key", " "], "API key"),
        (["--database", "tablelog.db"], "a URL like sqlite:///"),
        (["--database", "mysql://localhost/tablelog"], "a URL like"),
        (["--database", "sqlite://tablelog.db"], "three slashes"),
        (["--database", "sqlite:///no/such/folder.db"], "does not exist: no/such"),
        (["--database", "sqlite:///notes.txt"], "file is not a database"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistaken_setting_is_one_plain_line(arguments, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary. " * 100)
    assert cause in one_line(tablelog("serve", "--port", 0, *arguments, cwd=tmp_path))


def test_a_mistaken_variable_is_named():
    assert "TABLELOG_RATE_LIMIT" in one_line(tablelog("serve", env={"TABLELOG_RATE_LIMIT": "-1"}))


def test_a_port_in_use_is_one_plain_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in one_line(tablelog("serve", "--port", taken.getsockname()[1]))


def test_a_database_that_is_down_is_named_without_its_password():
    line = one_line(tablelog("migrate", "--database", f"postgres://ada:hunter2@127.0.0.1:{free_port()}/games"))
    assert ("ada:***@127.0.0.1" in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize("permission", [{"open": True}, {"api_key": "key"}])
def test_a_key_or_an_explicit_flag_allows_any_address(permission):
    with listen(Settings(host="0.0.0.0", port=0, **permission)) as listener:
        assert listener.getsockname()[0] == "0.0.0.0"


def test_migrate_prepares_either_database(database_url):
    newest = max(file.name[:4] for file in (ROOT / "migrations/tablelog_migrations/versions").glob("0*.py"))
    printed = tablelog("migrate", env={"TABLELOG_DATABASE": database_url}).stdout
    assert printed == f"The database is at schema {newest}.\n"


def test_every_setting_is_a_flag_and_is_in_the_manual():
    flags = {f"--{name.replace('_', '-')}" for name in Settings.__struct_fields__}
    assert flags <= set(re.findall(r"--[a-z-]+", tablelog("serve", "--help").stdout))
    assert flags <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/operations.md").read_text()))

"""A throw-away PostgreSQL on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest


def program(name, *folders):
    """Skips the test if the program is not installed, except in CI."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def unprivileged():
    """Arguments for `subprocess`: the database's programs refuse to run as root."""
    return {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}


def private_folder():
    folder = Path(tempfile.mkdtemp(prefix="tablelog-test-"))
    if unprivileged():
        shutil.chown(folder, "nobody")
    return folder


class Postgres:
    def __init__(self, standby_of=None):
        # Debian keeps the server's programs off the PATH.
        self.bin = (
            Path(program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).resolve().parent
        )
        self.folder = private_folder()
        self.port = free_port()
        self._names = itertools.count(1)
        if standby_of:
            self._run("pg_basebackup", "-d", standby_of.url(), "-R", "--checkpoint=fast", "--no-sync")
        else:
            self._run("initdb", "-U", "tablelog", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def _run(self, name, *arguments):
        command = [self.bin / name, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **unprivileged())

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self.folder} -c max_connections=200"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """At once, as in a power cut: it must recover from its write-ahead log."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def promote(self):
        self._run("pg_ctl", "promote", "-w")

    def sql(self, statement, name="postgres"):
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def configure(self, setting, value):
        self.sql(f"ALTER SYSTEM SET {setting} = '{value}'")
        self.sql("SELECT pg_reload_conf()")

    def url(self, name="postgres", port=None):
        return f"postgresql://tablelog@127.0.0.1:{port or self.port}/{name}"

    def new_database(self):
        name = f"test{next(self._names)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def close(self):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

"""A server for one run, in a process of its own, with a database that goes when it does."""

import multiprocessing
import os
import secrets
import shutil
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from litestar import Litestar

from tablelog_service import server
from tablelog_service.fuzz.client import Api
from tablelog_service.fuzz.webhooks import LOOPBACK
from tablelog_service.node import prepare_database
from tablelog_service.settings import Settings, SetupError

CreateApp = Callable[[Settings], Litestar]
LOG = "server.log"


def _serve(settings: Settings, listener: socket.socket, create_app: CreateApp, log: Path) -> None:
    """It stops by itself if its parent is killed."""
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    prepare_database(settings.database)
    server.serve(settings, listener, create_app)


@contextmanager
def throwaway_server(create_app: CreateApp, webhook_hosts: str, faults: Path) -> Iterator[Api]:
    """If it logs an error, the log is kept in `faults`, since it says where each 500 came from."""
    with TemporaryDirectory(prefix="tablelog-fuzz-") as folder:
        database, key, log = f"sqlite:///{folder}/fuzz.db", secrets.token_urlsafe(), Path(folder, LOG)
        settings = Settings(
            LOOPBACK, 0, database, api_key=key, rate_limit=0, access_log=False, webhook_hosts=webhook_hosts
        )
        log.touch()
        with server.listen(settings) as listener:
            api = Api(server.url_of(listener), key)
            process = multiprocessing.get_context("spawn").Process(
                target=_serve, args=(settings, listener, create_app, log)
            )
            process.start()
        try:
            _wait_for(api, log)
            yield api
        finally:
            process.kill()
            process.join()
            if faults.is_dir() and b'"level":"error"' in log.read_bytes():
                shutil.copy(log, faults / LOG)


def _wait_for(api: Api, log: Path) -> None:
    """The socket listens already, so the request waits for the server to start, and fails if it exits."""
    try:
        api.http.get(f"{api.url}/healthz", timeout=300)
    except requests.RequestException:
        raise SetupError(f"The fuzzer's own server did not start. {log.read_text('utf-8')[-500:]}") from None

"""Runs the application under Uvicorn, in one process or several."""

import gc
import ipaddress
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread

import uvicorn
from litestar import Litestar
from litestar.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from tablelog_service import logs, metrics
from tablelog_service.logs import log
from tablelog_service.settings import Settings, SetupError
from tablelog_service.timeouts import TimedConnection, count_requests

DRAIN_SECONDS = 3
_ABOUT_UPGRADES = ("Unsupported upgrade request", "No supported WebSocket library")


def listen(settings: Settings) -> socket.socket:
    try:
        found = socket.getaddrinfo(settings.host.strip("[]") or "0.0.0.0", settings.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SetupError(f"The host {settings.host!r} is not an address or a name of this machine.") from None
    family, _, _, _, address = min(found, key=lambda option: option[0] != socket.AF_INET)
    if not (ipaddress.ip_address(address[0]).is_loopback or settings.api_key or settings.open):
        raise SetupError(
            f"Anyone could create campaigns on {settings.host}. Set --api-key, or pass --open to allow it."
        )
    with_ipv4 = address[0] == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=with_ipv4)
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise SetupError(f"Cannot listen on {settings.host}:{settings.port}: {cause}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(settings: Settings, listener: socket.socket, create_app: Callable[[Settings], Litestar]) -> None:
    """`create_app` is called in each worker, so it must be a function that another process can import."""
    _allow_many_connections()
    logs.capture_libraries()
    config = uvicorn.Config(
        partial(_start_worker, create_app, settings),
        factory=True,
        workers=settings.workers,
        lifespan="on",
        http=TimedConnection,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=_trusted_proxies(),
        timeout_keep_alive=settings.idle_seconds,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        # On a busy machine a worker's imports outlast Uvicorn's 5 s, and it would be killed at every start.
        timeout_worker_healthcheck=60,
    )
    log.info("listening", url=url_of(listener), workers=settings.workers)
    # Uvicorn raises the signal again once it has drained, which would make a clean stop look like a crash.
    signal.signal(signal.SIGTERM, lambda *_: None)
    if settings.workers == 1:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="tablelog-metrics-") as shared:
        os.environ[metrics.WORKERS_DIRECTORY] = shared
        Multiprocess(config, sockets=[listener]).run()


def _start_worker(create_app: Callable[[Settings], Litestar], settings: Settings) -> ASGIApp:
    logs.capture_libraries()
    # Java's HttpClient offers HTTP/2 with every request, and Uvicorn would warn of each.
    logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith(_ABOUT_UPGRADES))
    Thread(target=_stop_with_supervisor, daemon=True).start()
    app = create_app(settings)
    # The commit thread needs the GIL for moments, and should not wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    # The requests in flight alone hold more objects than the default, and would be walked again and again.
    gc.set_threshold(10_000)
    return count_requests(app)


def _trusted_proxies() -> list[str]:
    proxies = [each.strip() for each in os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").split(",")]
    for proxy in list(proxies):
        with suppress(ValueError):  # On `--host ::` an IPv4 proxy connects from an IPv4-mapped address.
            network = ipaddress.IPv4Network(proxy)
            proxies.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return proxies


def _stop_with_supervisor() -> None:
    """A worker whose supervisor was killed would otherwise hold the port for good."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _allow_many_connections() -> None:
    """Every stream is an open file, and the usual soft limit is 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))

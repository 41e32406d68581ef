"""What an operator can set, by a flag or by a `TABLELOG_*` variable."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from tablelog_domain.kernel.values import Value
from tablelog_service.hosting.hosts import AllowedHosts

F = TypeVar("F", bound=Callable[..., Any])
MIB = 2**20
MAX_ARCHIVE_BYTES = 1024 * MIB


class SetupError(Exception):
    """A mistake that the operator can fix. It is shown as one plain line."""


class Settings(Value):
    host: str = "127.0.0.1"
    port: int = 8000
    database: str = "sqlite:///tablelog.db"
    workers: int = 1
    api_key: str | None = None
    open: bool = False
    rate_limit: int = 50
    streams_per_token: int = 16
    campaign_mib: int = MAX_ARCHIVE_BYTES // MIB
    cache_mib: int = 24
    history_mib: int = 48
    cors_origins: str = "*"
    heartbeat_seconds: float = 15
    poll_seconds: float = 1
    idle_seconds: int = 75
    access_log: bool = True
    webhook_hosts: str = ""

    def __post_init__(self) -> None:
        if self.api_key is not None and not (self.api_key and self.api_key.isascii() and self.api_key.isprintable()):
            raise SetupError("The API key must be printable ASCII, and not empty.")
        try:
            AllowedHosts(self.webhook_hosts)
        except ValueError as error:
            raise SetupError(str(error)) from None


_DEFAULTS = Settings()
_SECONDS = click.FloatRange(0.01, 3600)


class _Port(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # Kubernetes sets TABLELOG_PORT=tcp://… in every pod beside a Service called tablelog. It is not meant for us.
        from_kubernetes = "://" in str(value) and param and ctx and value == param.resolve_envvar_value(ctx)
        return _DEFAULTS.port if from_kubernetes else super().convert(value, param, ctx)


def _option(name: str, about: str, kind: Any = None) -> Callable[[F], F]:
    default, flag = getattr(_DEFAULTS, name), name.replace("_", "-")
    spelled = f"--{flag}/--no-{flag}" if default is True else f"--{flag}"
    extra: dict[str, Any] = {"is_flag": True} if isinstance(default, bool) else {"type": kind}
    return click.option(
        spelled, default=default, envvar=f"TABLELOG_{name.upper()}", show_envvar=True, help=about, **extra
    )


def key(written: str) -> str:
    """A secret that is read from a file often ends with a newline."""
    return written.strip()


database_option = _option("database", "sqlite:///path, postgres://… or postgresql://…")
_OPTIONS = (
    _option("host", "The address to listen on. Any but loopback needs --api-key or --open."),
    _option("port", "The port to listen on. 0 takes a free one.", _Port(0, 65_535)),
    database_option,
    _option("workers", "Processes to serve with.", click.IntRange(1, 256)),
    _option("api_key", "A secret that creating, importing and listing campaigns then need.", key),
    _option("open", "Listen beyond loopback with no API key: anyone may create campaigns."),
    _option("rate_limit", "Requests a second for each token. 0 turns every rate limit off.", click.IntRange(0)),
    _option("streams_per_token", "Streams and long polls that a token may have open.", click.IntRange(1)),
    _option("campaign_mib", "The largest log of one campaign, in MiB.", click.IntRange(1, _DEFAULTS.campaign_mib)),
    _option("cache_mib", "The cache's size, in MiB of encoded state.", click.IntRange(0)),
    _option("history_mib", "The size of the indexes that history is read by, in MiB.", click.IntRange(0)),
    _option("cors_origins", "The origins that browsers may call from, with commas; * for all."),
    _option("heartbeat_seconds", "The silence after which a stream gets a comment.", _SECONDS),
    _option("poll_seconds", "How often to look for new deadlines, and for other nodes' entries.", _SECONDS),
    _option("idle_seconds", "How long to wait for a request's headers, or for its body.", click.IntRange(1, 3600)),
    _option("access_log", "Log each request."),
    _option("webhook_hosts", "The hosts that webhooks may call, with commas, each with or without a port."),
)


def server_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def settings_from_environment() -> Settings:
    """The variables alone, checked as `tablelog serve` checks them."""
    try:
        return Settings(**server_options(click.Command("tablelog")).make_context("tablelog", []).params)
    except click.UsageError as error:
        raise SetupError(error.format_message()) from None

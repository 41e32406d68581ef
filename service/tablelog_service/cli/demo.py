"""The command that serves sample campaigns."""

import asyncio
import socket
import tempfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from tablelog_service.cli.serving import worker_app
from tablelog_service.cli.terminal import say
from tablelog_service.registry import servable_systems
from tablelog_service.settings import Settings, server_options

if TYPE_CHECKING:
    from tablelog_service.demo.staging import Sample


def _links(url: str, sample: "Sample") -> Iterator[str]:
    cached = sample.campaign.cached
    base = f"{url}/#/{cached.ruleset.id}/{cached.id}"
    table = cached.head.state.table
    holders = {seat.id: f"{seat.name} ({seat.role})" for seat in table.seats.values()}
    yield f"{cached.ruleset.title}: {table.name}"
    for seat, token in sorted(sample.campaign.tokens.items(), key=lambda held: held[0] is None):
        yield f"  {holders[seat] if seat else 'Owner':<22} {base}/{token}"
    yield f"  {'History (share)':<22} {base}/{sample.share}/replay/1"
    yield ""


def _reachable(url: str) -> str:
    """A browser cannot open "every address"."""
    return url.replace("//0.0.0.0:", f"//{socket.gethostname()}:").replace("//[::]:", f"//{socket.gethostname()}:")


@click.command()
@server_options
def demo(**given: Any) -> None:
    """Serve a sample campaign of each game, and print their links."""
    from tablelog_service import server  # Slow to import, and the other commands do without it.
    from tablelog_service.demo.staging import stage
    from tablelog_service.node import prepare_database

    systems = servable_systems()
    with tempfile.TemporaryDirectory(prefix="tablelog-demo-") as folder:
        settings = replace(Settings(**given), database=given["database"] or f"sqlite:///{folder}/demo.db")
        with server.listen(settings) as listener:
            prepare_database(settings.database)
            url = _reachable(server.url_of(listener))
            for created in asyncio.run(stage(settings, systems)):
                for line in _links(url, created):
                    say(line)
            say(f"Open a seat's link to play on, or History to replay and search. Start your own campaign at {url}/")
            say("Ctrl+C stops the server" + ("." if given["database"] else ", and its campaigns go with it."))
            server.serve(settings, listener, worker_app)


# Where the demo differs from `serve`: it leaves nothing behind, and a log of requests would scroll its links away.
_OPTIONS: dict[str | None, Any] = {option.name: option for option in demo.params}
_OPTIONS["database"].default = None
_OPTIONS["database"].show_default = "a temporary one"
_OPTIONS["access_log"].default = False

"""The commands that run the server, prepare its database and print its contract.

Each imports the server's modules only when it runs: they are slow to import, and the other commands do without them.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tablelog_service.cli.systems import SystemChoice
from tablelog_service.registry import installed_systems, servable_systems
from tablelog_service.settings import Settings, database_option, server_options

if TYPE_CHECKING:
    from litestar import Litestar


def worker_app(settings: Settings) -> "Litestar":
    """The supervisor has checked the games and migrated the database, so a worker can start while that is down."""
    from tablelog_service.api.app import create_app

    return create_app(settings, installed_systems(), migrate=False)


@click.command()
@server_options
def serve(**given: Any) -> None:
    """Migrate the database and serve the API."""
    from tablelog_service import server
    from tablelog_service.node import prepare_database

    settings = Settings(**given)
    servable_systems()
    with server.listen(settings) as listener:
        prepare_database(settings.database)
        server.serve(settings, listener, worker_app)


@click.command()
@database_option
def migrate(database: str) -> None:
    """Bring the database up to this release's schema. `serve` does this too."""
    from tablelog_service.node import prepare_database

    click.echo(f"The database is at schema {prepare_database(database)}.")


@click.command()
@click.option("--system", type=SystemChoice(), help="Only this game's routes.")
@click.option(
    "--write", type=click.Path(file_okay=False, path_type=Path), help="Write every document into this folder."
)
def openapi(system: str | None, write: Path | None) -> None:
    """Print the OpenAPI document."""
    from tablelog_service.contract.document import published

    systems = servable_systems()
    if write is None:
        click.echo(published(systems, system), nl=False)
        return
    write.mkdir(parents=True, exist_ok=True)
    for each in (None, *systems):
        (write / f"{each or 'openapi'}.json").write_bytes(published(systems, each))

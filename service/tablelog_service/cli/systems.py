"""The argument that names a game."""

import click

from tablelog_service.registry import installed_systems


class SystemChoice(click.Choice[str]):
    """The id of an installed game. They are loaded only when it is used, so a broken one stops no other command."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]  # Click never sets it again.
        return tuple(installed_systems())

"""The `tablelog` command."""

import sys
from typing import Any

import click

from tablelog_service.cli import archives, checking, demo, fuzzing, serving, simulating
from tablelog_service.settings import SetupError


class _Tablelog(click.Group):
    """A mistake is one plain line, not a traceback or a page of usage."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, click.UsageError) as error:
            message = error.format_message() if isinstance(error, click.UsageError) else str(error)
            click.echo(f"tablelog: {' '.join(message.split())}", err=True)
            sys.exit(2)


@click.group(
    cls=_Tablelog,
    commands=[
        serving.serve,
        demo.demo,
        serving.migrate,
        serving.openapi,
        archives.verify,
        archives.replay,
        simulating.simulate,
        checking.check,
        fuzzing.fuzz,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(package_name="tablelog")
def main() -> None:
    """An event-sourced rules server for tabletop role-playing games."""

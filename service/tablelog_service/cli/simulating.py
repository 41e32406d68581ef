"""Bots play a system in memory, looking for a game that breaks."""

import sys
import time
from pathlib import Path
from random import Random
from typing import Any, get_args

import click

from tablelog_domain.kernel.pace import PaceName
from tablelog_domain.kernel.prose import counted
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import seated
from tablelog_domain.simulation.bots import Bots, fill, new_table, random_options
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_service.archive.format import archive_lines
from tablelog_service.cli.systems import SystemChoice
from tablelog_service.cli.terminal import progress, say
from tablelog_service.registry import installed_systems
from tablelog_service.settings import SetupError

USUAL_PLAYERS = range(2, 9)


def _play(table: MemoryCampaign, random: Random, moves: int) -> str | None:
    """What broke, if anything did."""
    bots, ruleset = Bots(table, random), table.ruleset
    for _ in range(moves):
        if ruleset.ended(table.state.branch.game):
            break
        doing = "listing the actions"
        try:
            if (chosen := bots.choose()) is None:
                return "no seat has a move"
            seat, command = chosen[0], fill(chosen[1], random)
            doing = f"when {seat} sent {command}"
            bots.send(seat, command)
            table.view(random.choice(seated(table.state.table.seats, "gm", "player")))
            if fault := next(iter(ruleset.faults(table.state.branch.game)), None):
                return f"{fault}, {doing}"
        except Exception as error:
            return f"{type(error).__name__}: {error}, {doing}"
    return None


def _save(table: MemoryCampaign, path: Path) -> None:
    state = table.state
    try:
        with path.open("wb") as file:
            file.writelines(archive_lines(table.ruleset.id, state.table.name, state.version, state.hash, table.texts))
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None


def _table_sizes(ruleset: Ruleset[Any], players: int | None) -> list[int]:
    if players is None:
        return [size for size in USUAL_PLAYERS if size in ruleset.players] or [ruleset.players[0]]
    if players not in ruleset.players:
        raise SetupError(f"{ruleset.title} takes {ruleset.players[0]} to {ruleset.players[-1]} players.")
    return [players]


@click.command()
@click.argument("system", type=SystemChoice())
@click.option("--games", default=10, type=click.IntRange(1), help="How many games to play.")
@click.option("--moves", default=2_000, type=click.IntRange(1), help="Where to stop a game that has not ended.")
@click.option("--players", type=int, help="Players at each table. Left out, it varies.")
@click.option("--pace", default="careful", type=click.Choice(get_args(PaceName)), help="How much the tables are asked.")
@click.option("--seed", default="1", help="Any text. The same seed plays the same games.")
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Write the last game's archive here.")
def simulate(
    system: str, games: int, moves: int, players: int | None, pace: PaceName, seed: str, save: Path | None
) -> None:
    """Let bots play a system in memory. If a game breaks, save its archive and exit with 1."""
    ruleset, began, entries, ended = installed_systems()[system], time.monotonic(), 0, 0
    sizes = _table_sizes(ruleset, players)
    with progress("Playing", games) as reached:
        for game in range(games):
            random = Random(f"{seed}:{game}")
            options = random_options(ruleset, random) if game else None
            table = new_table(ruleset, sizes[game % len(sizes)], f"{seed}:{game}", options, pace)
            if fault := _play(table, random, moves):
                break
            entries, ended = entries + table.state.version, ended + ruleset.ended(table.state.branch.game)
            reached(game + 1)
    if fault:
        save = save or Path(f"{system}-broken-{table.state.hash[:8]}.jsonl")
        _save(table, save)
        say(f"Game {game + 1} broke at version {table.state.version}: {fault}. Its archive is {save}.", err=True)
        sys.exit(1)
    if save:
        _save(table, save)
    played = f"{counted(games, 'game')} of {ruleset.title}, {ended} of them to an ending"
    say(f"Played {played}: {entries:,} entries in {time.monotonic() - began:.1f} s. None broke.")

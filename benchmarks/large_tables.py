"""A table of any size at a few points of play. It gets there by offered actions, so the first release can too."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelog_domain.kernel.commands import Command
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.systems import SYSTEMS

# The GM sends each of these that the game offers, as it stands.
TO_A_SCENE = ("deal-characters", "add-room", "start-session", "prepare-npc", "create-npc", "start-scene", "bring-in")
TO_A_FIGHT = ("start-fight", "start-conflict", "start-round")


def _offered(table: MemoryCampaign, seat: str, command_type: str) -> Command | None:
    commands = (action.command for action in table.actions(seat))
    return next((command for command in commands if command.__struct_config__.tag == command_type), None)


def _send_offered(table: MemoryCampaign, seats: list[str], command_types: tuple[str, ...]) -> None:
    for command_type in command_types:
        for seat in seats:
            if command := _offered(table, seat, command_type):
                table.send(seat, command)


def points_of_play(system: str, players: int) -> Iterator[tuple[str, MemoryCampaign]]:
    """Every player has a character, and all of them are in the one scene or room. The first seat is the GM's."""
    table = new_table(SYSTEMS[system], players, "large")
    gm, *others = table.state.table.seats
    for seat in others:
        creation, name = _offered(table, seat, "create-character"), f"{table.state.table.seats[seat].name}'s hero"
        table.send(seat, replace(creation, sheet=replace(creation.sheet, name=name)))
    yield "between sessions", table

    _send_offered(table, others, ("pass",))
    _send_offered(table, [gm], TO_A_SCENE)
    _send_offered(table, others, ("enter-room", "keep-character", "place-grave"))
    yield "in play", table

    before = table.state.version
    _send_offered(table, [gm], TO_A_FIGHT)
    if table.state.version > before:
        yield "in a fight", table

"""How the GM's actions grow with the table."""

from collections.abc import AsyncIterator
from time import process_time

import msgspec

from benchmarks.figures import Figure, without_collections
from benchmarks.large_tables import points_of_play
from benchmarks.rig import Rig
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.systems import SYSTEMS

FEW, MANY = 12, 126
TARGET = 10


def gms_actions(table: MemoryCampaign) -> bytes:
    return msgspec.json.encode(table.actions(next(iter(table.state.table.seats))))


def _milliseconds(table: MemoryCampaign) -> float:
    with without_collections():
        began = process_time()
        gms_actions(table)
        return (process_time() - began) * 1e3


async def offers(rig: Rig, database: None) -> AsyncIterator[Figure]:
    """The size and CPU time of the GM's actions at 126 players, against 12. No database."""
    for system in rig.systems:
        if MANY not in SYSTEMS[system].players:
            continue
        for (point, few), (_, many) in zip(points_of_play(system, FEW), points_of_play(system, MANY), strict=True):
            where = f"{SYSTEMS[system].title}, {point}, at {MANY} players against {FEW}"
            sizes = ([len(gms_actions(table)) / 1e3] for table in (many, few))
            yield Figure(f"Size of the GM's actions, {where}", database, " KB", *sizes, "≤", TARGET)
            rounds = [(_milliseconds(many), _milliseconds(few)) for _ in range(rig.scale.cpu_rounds)]
            yield Figure(f"CPU for the GM's actions, {where}", database, " ms", *zip(*rounds, strict=True), "≤", TARGET)

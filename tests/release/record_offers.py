"""Records what release dc68d7d offers at a large table: python -m tests.release.record_offers CHECKOUT

CHECKOUT is a folder that holds that release's source.
"""

# The release is imported only once its path is known.

import lzma
import sys
from pathlib import Path

import msgspec

if len(sys.argv) != 2 or not Path(sys.argv[1], "domain/tablelog_domain/kernel/play.py").exists():
    sys.exit(__doc__)
sys.path.insert(0, str(Path(sys.argv[1], "domain")))

from benchmarks.large_tables import points_of_play
from tablelog_domain.systems import SYSTEMS

PLAYERS = 30
"""Enough for today's offers to be grouped."""

recorded = {
    system: [
        {
            "point": point,
            "entries": [text.decode() for text in table.texts],
            "offers": {seat: table.actions(seat) for seat in list(table.state.table.seats)[:2]},
        }
        for point, table in points_of_play(system, min(PLAYERS, ruleset.players[-1]))
    ]
    for system, ruleset in SYSTEMS.items()
}
Path(__file__).with_name("offers.json.xz").write_bytes(lzma.compress(msgspec.json.encode(recorded), preset=9))

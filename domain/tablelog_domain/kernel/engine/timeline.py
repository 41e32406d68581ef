"""Works out what a rewind would undo and restore, and whether it needs anyone's consent."""

from typing import Any

from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Branch, Campaign
from tablelog_domain.kernel.engine.entry import PLAY, AnyEntry
from tablelog_domain.kernel.engine.folding import Log, state_at
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.table.base import Rewound
from tablelog_domain.kernel.values import Value


class RewindPlan(Value):
    event: Rewound
    branch: Branch[Any]
    harmless: bool
    """Whether it touches only the seat's own moves, and those drew and disclosed nothing, and no clock is running."""


def plan_rewind(ruleset: Ruleset[Any], log: Log, now: Campaign[Any], seat: str, to: int) -> RewindPlan:
    then = state_at(ruleset, log, to)
    left_behind = spans.merged((*then.table.undone, ((then.head or 1) + 1, now.version)))
    restored = spans.excluding(now.table.undone, left_behind)

    undone: list[spans.Span] = []
    harmless = not spans.excluding(restored, now.table.undone_by.get(seat, ()))
    if ruleset.clock and ruleset.clock.running(now.branch.game):
        harmless = False  # It would stop the clock for everyone.
    touches_play = False
    for first, last in sorted(spans.excluding(left_behind, now.table.undone) + restored):
        for entry in log.entries(first - 1, last):
            if entry.kind in PLAY:
                harmless = harmless and _may_retract(entry, seat)
                touches_play = touches_play or entry.kind == "game"
                if not spans.holds(restored, entry.version):
                    undone.append((entry.version, entry.version))
    return RewindPlan(
        Rewound(seat, to, spans.merged(undone), restored, then.head), then.branch, harmless and touches_play
    )


def _may_retract(entry: AnyEntry, seat: str) -> bool:
    own = entry.seat == seat or entry.kind == "clock"
    return own and not entry.draws and all(event.data.retractable for event in entry.events)

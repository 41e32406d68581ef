"""A sample campaign as data: `scripts/<system>.jsonl`.

Line 1 is the request that creates it, with its `seed`. Each further line is a step: a seat's name and a command. In a
command, `"@Name"` stands for the id of the seat or character of that name, and `"prompt": "@"` for the oldest prompt
that waits for the seat. The dice follow from the seed and the version, so a step put in changes every roll after it.
"""

from pathlib import Path
from typing import Any

import msgspec

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.filtering import show_view
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.kernel.table.lifecycle import NewCampaign
from tablelog_domain.kernel.values import Value

SCRIPTS = Path(__file__).parent / "scripts"


class Step(Value):
    seat: str
    command: dict[str, Any]

    def read(self, ruleset: Ruleset[Any], now: Campaign[Any]) -> tuple[str, Command]:
        """The seat's id and its command, as they are at this point of the campaign."""
        seat = next(seat.id for seat in now.table.seats.values() if seat.name == self.seat)
        waiting = show_view(ruleset, "", now, OWNER).table.waiting_on
        ids = {f"@{name}": named for named, name in now.names.every().items()}
        ids["@"] = next((each.prompt for each in waiting if seat in each.seats), "@")
        return seat, msgspec.convert(_with_ids(self.command, ids), vocabulary_of(ruleset).command_type)


class Script(Value):
    request: NewCampaign[Any]
    steps: list[Step]


def _with_ids(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {field: _with_ids(inner, ids) for field, inner in value.items()}
    if isinstance(value, list):
        return [_with_ids(inner, ids) for inner in value]
    return ids.get(value, value)


def script_of(ruleset: Ruleset[Any]) -> Script | None:
    file = SCRIPTS / f"{ruleset.id}.jsonl"
    if not file.exists():
        return None
    first, *rest = file.read_bytes().splitlines()
    request = msgspec.json.decode(first, type=vocabulary_of(ruleset).creation_type)
    return Script(request, [msgspec.json.decode(line, type=Step) for line in rest])

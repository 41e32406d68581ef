"""Every command, event and refusal of one system, the table's own included, and the decoders for them."""

import re
from collections import Counter
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from tablelog_domain.kernel import refusals
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine import deciding, skipping
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.entry import AnyEntry, Entry
from tablelog_domain.kernel.events import Event
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset, defined_in
from tablelog_domain.kernel.table import (
    absence,
    base,
    chat,
    consent,
    invitations,
    lifecycle,
    notation,
    pacing,
    renaming,
    retracting,
    rewinds,
    rolls,
    seating,
    seeds,
    words,
)
from tablelog_domain.kernel.values import type_of

TABLE_COMMANDS: tuple[type[Command], ...] = (
    *defined_in((chat, rolls, rewinds, consent, pacing), Command),
    absence.SetAway,
    absence.SetDeadline,
    retracting.Retract,
)
_TABLE_CHAPTERS = (
    base,
    lifecycle,
    renaming,
    seating,
    invitations,
    seeds,
    chat,
    words,
    retracting,
    notation,
    rolls,
    rewinds,
    consent,
    pacing,
    absence,
    deciding,
    skipping,
)
TABLE_EVENTS = defined_in(_TABLE_CHAPTERS, Event)
TABLE_REFUSALS = defined_in((refusals, *_TABLE_CHAPTERS), Refusal)

_UNKNOWN_TYPE = re.compile(r"Invalid value (.+) - at `\$\.events\[\d+\]\.data\.type`")


class UnreadableEntry(Exception):
    """An entry that this version of Tablelog cannot read. It is never skipped."""

    def __init__(self, cause: str) -> None:
        unknown = _UNKNOWN_TYPE.fullmatch(cause)
        self.unknown_type = unknown[1] if unknown else None
        super().__init__(f"the event type {self.unknown_type} is unknown to this release" if unknown else cause)


def _of(generic: Any, argument: Any) -> Any:
    return generic[argument]


class Vocabulary:
    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.game_commands: tuple[type[Command], ...] = (*ruleset.commands, skipping.SkipSeat)
        self.commands = self.game_commands + TABLE_COMMANDS
        self.events = ruleset.events + TABLE_EVENTS
        self.refusals = ruleset.refusals + TABLE_REFUSALS

        for kinds in (self.commands, self.events):
            if twice := [name for name, count in Counter(map(type_of, kinds)).items() if count > 1]:
                raise TypeError(f"{ruleset.id} defines {twice[0]}, a name that it or the table has used already")

        created = _of(base.CampaignCreated, ruleset.options_type)
        events = [created if event is base.CampaignCreated else event for event in self.events]
        self.command_type: Any = reduce(or_, self.commands)
        self.creation_type: Any = _of(lifecycle.NewCampaign, ruleset.options_type)
        self._entries = msgspec.json.Decoder(_of(Entry, reduce(or_, events)))
        self._campaigns = msgspec.msgpack.Decoder(_of(Campaign, ruleset.state_type))

    def read_entry(self, text: bytes | str) -> AnyEntry:
        try:
            entry: AnyEntry = self._entries.decode(text)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise UnreadableEntry(str(error)) from error
        return entry

    def read_snapshot(self, packed: bytes) -> Campaign[Any]:
        campaign: Campaign[Any] = self._campaigns.decode(packed)
        return campaign


@cache
def vocabulary_of(ruleset: Ruleset[Any]) -> Vocabulary:
    return Vocabulary(ruleset)

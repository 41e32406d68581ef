"""What the directory and the webhooks learn of an entry. It is stored with the entry, so neither can fall behind."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign, Table
from tablelog_domain.kernel.engine.deadlines import since_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import EVERYONE, Seats, seats_of, viewer_of
from tablelog_domain.kernel.table import consent
from tablelog_domain.kernel.values import Value
from tablelog_service.logs import log
from tablelog_service.store.appends import Summary
from tablelog_service.store.columns import as_json, microseconds

Waits = dict[tuple[str, str | None], datetime]
"""Since when a seat has been awaited: by a prompt, or with None as one of the next seats."""


class Standing(Value):
    """How play stands in one state. It is kept with a cached head, since the next entry's news is the difference."""

    state: Campaign[Any]
    ended: bool
    waits: Waits


def standing_of(ruleset: Ruleset[Any], state: Campaign[Any]) -> Standing:
    try:
        ended = ruleset.ended(state.branch.game)
        return Standing(state, ended, {} if state.table.closed else _waits(ruleset, state, ended))
    except Exception as error:  # A fault of the rules must not refuse the rewind that would mend it.
        log.error("summary-failed", exc_info=error)
        return Standing(state, False, {})


def _waits(ruleset: Ruleset[Any], state: Campaign[Any], ended: bool) -> Waits:
    """As each seat's own view has it. Otherwise a notification could tell a seat that a secret prompt had closed."""
    table, game, seats = state.table, state.branch.game, state.table.seats
    # Not `ruleset.prompts_of`, which would also word each prompt's label.
    asked = [(step.prompt, step.awaited_seats(game, seats), step.audience) for step in state.branch.open_steps(ruleset)]
    for each in ruleset.prompts(game, seats):
        asked.append((each.id, each.seats, each.audience))
    waits: Waits = {}
    for prompt, awaited, audience in asked:
        for seat in awaited:
            if audience == EVERYONE or viewer_of(seats[seat]).sees(audience):
                waits[seat, prompt] = since_of(state, prompt)
    audiences = [audience for _, awaited, audience in asked if awaited]
    if not ended and EVERYONE not in audiences:
        for seat in seats_of(ruleset.next_to_move(game), seats):
            if not (audiences and any(map(viewer_of(seats[seat]).sees, audiences))):
                waits[seat, None] = state.branch.time
    for proposal in table.proposals:
        for seat in consent.awaited(table, proposal):
            waits[seat, proposal.prompt] = proposal.since or state.time
    return waits


def _labels(before: Seats, after: Seats, external_ids: Sequence[str | None]) -> dict[str, str | None]:
    added = zip([seat for seat in after if seat not in before], external_ids, strict=False)
    removed = [seat for seat in before if after[seat].removed and not before[seat].removed and "\0" not in seat]
    return dict.fromkeys(removed) | {seat: as_json(external_id) for seat, external_id in added if external_id}


def summarise(before: Standing | None, after: Standing, external_ids: Sequence[str | None] = ()) -> Summary:
    """With no `before`, the campaign is new here. `external_ids` are for the seats that the entry adds, in order."""
    table, waited = after.state.table, before.waits if before else {}
    waiting: dict[str, datetime] = {}
    awaited: list[str] = []
    for (seat, prompt), since in after.waits.items():
        if seat not in table.seats or "\0" in seat:  # From a forged archive. PostgreSQL cannot store a NUL.
            continue
        if seat not in waiting or since < waiting[seat]:
            waiting[seat] = since
        # A next seat that moves and is still next needs no telling.
        is_new = (seat, prompt) not in waited or (prompt is not None and waited[seat, prompt] != since)
        if is_new and seat not in awaited and not table.seats[seat].removed:
            awaited.append(seat)
    was = before.state.table if before else Table(name=table.name)
    return Summary(
        time=microseconds(after.state.time),
        waiting=waiting,
        closed=table.closed,
        ended=after.ended,
        awaited=awaited,
        just_ended=(after.ended or table.closed) and before is not None and not (before.ended or was.closed),
        name=None if was.name == table.name else as_json(table.name),
        labels={} if was.seats is table.seats else _labels(was.seats, table.seats, external_ids),
    )

"""What the directory and the webhooks learn of an entry. It is stored with the entry, so neither can fall behind."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.deadlines import since_of
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import EVERYONE, Seat, Seats, seats_of, viewer_of
from tablelog_domain.kernel.table import consent
from tablelog_service.logs import log
from tablelog_service.store.appends import Summary
from tablelog_service.store.columns import as_json, microseconds

Waits = dict[tuple[str, str | None], datetime]
"""Since when a seat has been awaited: by a prompt, or with None as one of the next seats."""


def _knows_of(seat: Seat, prompt: Prompt) -> bool:
    return prompt.audience == EVERYONE or viewer_of(seat).sees(prompt.audience)


def _waits(ruleset: Ruleset[Any], state: Campaign[Any], ended: bool) -> Waits:
    """As each seat's own view has it. Otherwise a notification could tell a seat that a secret prompt had closed."""
    table, game, waits = state.table, state.branch.game, Waits()
    if table.closed:
        return waits
    prompts = ruleset.prompts_of(state.branch.open_steps(ruleset), game, table.seats)
    for prompt in prompts:
        for seat in prompt.seats:
            if _knows_of(table.seats[seat], prompt):
                waits[seat, prompt.id] = since_of(state, prompt.id)
    if not ended and not (prompts and prompts[0].audience == EVERYONE):
        for seat in seats_of(ruleset.next_to_move(game), table.seats):
            if not (prompts and any(_knows_of(table.seats[seat], prompt) for prompt in prompts)):
                waits[seat, None] = state.branch.time
    for proposal in table.proposals:
        for seat in consent.awaited(table, proposal):
            waits[seat, proposal.prompt] = proposal.since or state.time
    return waits


def _standing(ruleset: Ruleset[Any], state: Campaign[Any]) -> tuple[bool, Waits]:
    """Whether the game has ended, and whom it waits for."""
    try:
        ended = ruleset.ended(state.branch.game)
        return ended, _waits(ruleset, state, ended)
    except Exception as error:  # A fault of the rules must not refuse the rewind that would mend it.
        log.error("summary-failed", exc_info=error)
        return False, {}


def _labels(before: Seats, after: Seats, external_ids: Sequence[str | None]) -> dict[str, str | None]:
    added = zip([seat for seat in after if seat not in before], external_ids, strict=False)
    removed = [seat for seat in before if after[seat].removed and not before[seat].removed and "\0" not in seat]
    return dict.fromkeys(removed) | {seat: as_json(external_id) for seat, external_id in added if external_id}


def summarise(
    ruleset: Ruleset[Any],
    before: Campaign[Any] | None,
    after: Campaign[Any],
    external_ids: Sequence[str | None] = (),
) -> Summary:
    """With no `before`, the campaign is new here. `external_ids` are for the seats that the entry adds, in order."""
    table, (ended, waits) = after.table, _standing(ruleset, after)
    had_ended, waited = _standing(ruleset, before) if before else (ended, {})
    waiting, awaited = dict[str, datetime](), list[str]()
    for (seat, prompt), since in waits.items():
        if "\0" in seat:  # Only a forged archive has such an id, and PostgreSQL could not store it.
            continue
        waiting[seat] = min(since, waiting.get(seat, since))
        # A next seat that moves and is still next needs no telling.
        is_new = (seat, prompt) not in waited or (prompt is not None and waited[seat, prompt] != since)
        if is_new and seat not in awaited and not table.seats[seat].removed:
            awaited.append(seat)
    seats_before = before.table.seats if before else {}
    return Summary(
        time=microseconds(after.time),
        waiting=waiting,
        closed=table.closed,
        ended=ended,
        awaited=awaited,
        just_ended=(ended or table.closed) and before is not None and not (had_ended or before.table.closed),
        name=as_json(table.name) if before and before.table.name != table.name else None,
        labels={} if seats_before is table.seats else _labels(seats_before, table.seats, external_ids),
    )

"""Keeps one viewer's view and actions up to date, and works out again only what new entries can have changed.

It rests on what the conformance suite holds every game to: both follow from the events that the viewer was shown.
"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablelog_domain.kernel.commands import Action, Command
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.engine.campaign import Campaign
from tablelog_domain.kernel.engine.deadlines import deadline_of, since_of
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.filtering import View, is_shown, show_table, show_view
from tablelog_domain.kernel.engine.vocabulary import TABLE_COMMANDS
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.table.context import TableContext
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.kernel.values import Value

_REWINDS = (Undo, Redo, Rewind)
"""Their offers name versions, so they change even with a move that the seat does not see."""


class Display(Value):
    """One viewer's view and actions at one version."""

    campaign: Campaign[Any]
    viewer: Viewer
    seat: str | None
    """Whose actions it has, if it has any."""
    view: View
    game_actions: list[Action]
    table_actions: dict[type[Command], list[Action]]

    @property
    def actions(self) -> list[Action]:
        return self.game_actions + [action for actions in self.table_actions.values() for action in actions]


def display_of(
    ruleset: Ruleset[Any], campaign_id: str, campaign: Campaign[Any], viewer: Viewer, seat: str | None
) -> Display:
    view = show_view(ruleset, campaign_id, campaign, viewer)
    in_the_game, at_the_table = _game_actions(ruleset, campaign, seat), _table_actions(ruleset, campaign, seat)
    return Display(campaign, viewer, seat, view, in_the_game, at_the_table)


def updated(ruleset: Ruleset[Any], old: Display, entries: Iterable[AnyEntry], campaign: Campaign[Any]) -> Display:
    """The display after all the `entries` that lead to `campaign`. What was not worked out again is the same object."""
    viewer, seat = old.viewer, old.seat
    seen = {entry.kind for entry in entries for event in entry.events if is_shown(event, viewer)}
    if seen - {"table"}:
        return display_of(ruleset, old.view.id, campaign, viewer, seat)

    in_the_game = old.game_actions
    if seen or old.campaign.table.proposals:  # Any move ends a proposed rewind, with no event to say so.
        table, at_the_table = show_table(ruleset, campaign, viewer), _table_actions(ruleset, campaign, seat)
        if not _is_same_situation(old.campaign, campaign):
            in_the_game = _game_actions(ruleset, campaign, seat)
    else:
        waiting = [
            replace(each, since=since_of(campaign, each.prompt), deadline=deadline_of(campaign, each.prompt))
            for each in old.view.table.waiting_on
        ]
        table = replace(old.view.table, in_force=campaign.head, waiting_on=waiting)
        at_the_table = old.table_actions | _table_actions(ruleset, campaign, seat, _REWINDS)
    view = replace(old.view, name=campaign.table.name, version=campaign.version, hash=campaign.hash, table=table)
    return Display(campaign, viewer, seat, view, in_the_game, at_the_table)


def _is_same_situation(before: Campaign[Any], now: Campaign[Any]) -> bool:
    """In all that a game's offers can consult besides the game."""
    old, new = before.table, now.table
    same_people = old.seats is new.seats and before.names is now.names
    return same_people and (old.pacing.pace, old.closed) == (new.pacing.pace, new.closed)


def _game_actions(ruleset: Ruleset[Any], campaign: Campaign[Any], seat: str | None) -> list[Action]:
    return submitting.game_actions(ruleset, campaign, seat) if seat and not campaign.table.closed else []


def _table_actions(
    ruleset: Ruleset[Any], campaign: Campaign[Any], seat: str | None, commands: Iterable[type[Command]] = TABLE_COMMANDS
) -> dict[type[Command], list[Action]]:
    if not seat or campaign.table.closed:
        return {}
    at = TableContext(ruleset, campaign, campaign.table.seats[seat])
    return {command: at.actions((command,)) for command in commands}

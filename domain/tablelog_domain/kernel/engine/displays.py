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
from tablelog_domain.kernel.engine.filtering import TableView, View, is_shown, show_table, show_view
from tablelog_domain.kernel.engine.vocabulary import TABLE_COMMANDS
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.table.context import TableContext
from tablelog_domain.kernel.table.pacing import SetStandingOrder
from tablelog_domain.kernel.table.rewinds import Redo, Rewind, Undo
from tablelog_domain.kernel.values import Value

_REWINDS = (Undo, Redo, Rewind)
"""Their offers name versions, so they change even with a move that the seat does not see."""
_FOLLOWING_PLAY = (*_REWINDS, SetStandingOrder)
"""The table's commands whose offers can change while the table itself does not."""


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
    viewer, seat, before = old.viewer, old.seat, old.campaign
    seen = {entry.kind for entry in entries for event in entry.events if is_shown(event, viewer)}
    is_untouched = not seen and not before.table.proposals  # Any move ends a proposed rewind, and no event says so.
    saw_play = bool(seen - {"table"}) and campaign.branch.game is not before.branch.game

    table = _retimed(old.view.table, campaign) if is_untouched else show_table(ruleset, campaign, viewer)
    game = ruleset.view(campaign.branch.game, viewer) if saw_play else old.view.game
    view = replace(
        old.view, name=campaign.table.name, version=campaign.version, hash=campaign.hash, table=table, game=game
    )
    if is_untouched:
        at_the_table = old.table_actions | _table_actions(ruleset, campaign, seat, _REWINDS)
        return Display(campaign, viewer, seat, view, old.game_actions, at_the_table)

    in_the_game = old.game_actions
    if saw_play or not _is_same_situation(before, campaign):
        in_the_game = _game_actions(ruleset, campaign, seat)
    if campaign.table is before.table:
        at_the_table = old.table_actions | _table_actions(ruleset, campaign, seat, _FOLLOWING_PLAY)
    else:
        at_the_table = _table_actions(ruleset, campaign, seat)
    return Display(campaign, viewer, seat, view, in_the_game, at_the_table)


def _retimed(table: TableView, campaign: Campaign[Any]) -> TableView:
    """All that a move which the viewer did not see can change in it."""
    waiting = [
        replace(each, since=since_of(campaign, each.prompt), deadline=deadline_of(campaign, each.prompt))
        for each in table.waiting_on
    ]
    return replace(table, in_force=campaign.head, waiting_on=waiting)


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

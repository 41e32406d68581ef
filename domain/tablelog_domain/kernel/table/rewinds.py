"""Rewind, and the two commands that only choose its target."""

from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.engine.timeline import RewindPlan
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import IntegerInput, choice, deliberate
from tablelog_domain.kernel.refusals import NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.table.consent import require_no_proposal, seek_consent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.values import Version

OFFERED_BRANCHES = 20
_TELLS_EVERYONE = "Everyone is told that you asked for this, even if the move was secret. Others may have to agree."


class NothingToUndo(Refusal):
    """No game entry is in force."""


class NothingToRedo(Refusal):
    """Nothing was rewound, or someone has played since."""


class NotNewest(Refusal):
    """Another game entry is the newest."""


class NotYourEntry(Refusal):
    """A player may undo only their own move. Use rewind to propose more."""


def _rewind(turn: TableTurn, to: int) -> Events:
    plan = RewindPlan(turn.ruleset, turn.log, turn.campaign, turn.seat.id, to)
    if plan.in_force == turn.campaign.head:
        raise NothingChanges(f"The game is already as it was at version {to}.")
    yield from seek_consent(turn, plan)


class Undo(TableCommand, tag="undo"):
    """Rewind to just before the newest game entry. Repeat it to go further back."""

    looks_back = True

    version: Version | None = None
    """The entry that you mean. If another is the newest by now, nothing is undone."""

    def check(self, at: TableContext) -> None:
        branch = at.campaign.branch
        if branch.played is None:
            raise NothingToUndo
        if self.version not in (None, branch.played):
            raise NotNewest(f"The newest game entry is version {branch.played}, not {self.version}.")
        if not at.is_gm and branch.played_by != at.seat.id:
            raise NotYourEntry
        require_no_proposal(at, "rewind")

    def decide(self, turn: TableTurn) -> Events:
        assert turn.branch.played is not None
        yield from _rewind(turn, turn.branch.played - 1)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls(at.campaign.branch.played).offer("Undo").with_warning(_TELLS_EVERYONE)


class Redo(TableCommand, tag="redo"):
    """Go back to what the last rewind left, if nobody has played since."""

    looks_back = True

    def check(self, at: TableContext) -> None:
        if not at.table.redo:
            raise NothingToRedo
        require_no_proposal(at, "rewind")

    def decide(self, turn: TableTurn) -> Events:
        yield from _rewind(turn, turn.table.redo[-1])

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls().offer("Redo").with_warning(_TELLS_EVERYONE)


class Rewind(TableCommand, tag="rewind"):
    """Make the game what it was at a version, on any branch.

    It happens at once if it touches only your own moves and those drew and disclosed nothing; else it is proposed.
    """

    looks_back = True

    to: Version

    def check(self, at: TableContext) -> None:
        if self.to > at.campaign.version:
            raise OutOfRange(f"The log ends at version {at.campaign.version}.")
        require_no_proposal(at, "rewind")

    def decide(self, turn: TableTurn) -> Events:
        yield from _rewind(turn, self.to)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        if head := at.campaign.head:
            action = cls(head - 1).offer("Rewind", to=deliberate(IntegerInput("To version", 1, head - 1)))
            yield action.with_warning(_TELLS_EVERYONE)
        if ends := [last for _, last in reversed(at.table.undone[-OFFERED_BRANCHES:])]:
            action = cls(ends[0]).offer("Restore undone play", to=deliberate(choice("Up to version", ends)))
            yield action.with_warning(_TELLS_EVERYONE)

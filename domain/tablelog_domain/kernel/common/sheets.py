"""Portable sheets: a character leaves one campaign as a document, and a GM brings it into another."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, Literal

from tablelog_domain.kernel.commands import GM_ONLY, ActionKind, Actions, Command
from tablelog_domain.kernel.inputs import choice, deliberate, new_sheet
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prompts import G
from tablelog_domain.kernel.refusals import Fault, Refusal, refuse_sheet
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import Runner, Viewer, runner_of, seated
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import MAX_NAME, SeatId, Value


class PortableSheet(Value):
    """A character with all its advancement, and with nothing that ties it to one campaign."""

    system: str
    """The game that it is for."""
    version: Literal[1]
    """The version of this shape. Later releases read every earlier one."""


class ImportCharacter(Command, Generic[G]):
    """Bring in a character from any campaign of this game. It is as secret as one that is made here."""

    senders = GM_ONLY
    action_kind: ClassVar[ActionKind] = "correction"

    sheet: PortableSheet
    """As `GET characters/{character}/sheet` gave it."""
    seat: SeatId | None = None
    """The player who gets it. Left out, the GMs do."""

    @classmethod
    def sheet_of(cls, game: G, character: str, viewer: Viewer) -> PortableSheet | None:
        """None unless there is such a character, and the viewer knows all of it."""
        raise NotImplementedError

    @classmethod
    def example(cls) -> PortableSheet:
        raise NotImplementedError

    def require_room(self, at: Situation[G], runner: Runner) -> None:
        """The guards of making such a character, apart from its sheet's."""

    def faults(self, at: Situation[G], runner: Runner) -> Iterable[Fault]:
        """What no character could have become, in play or by a GM's fiat. Anyone can edit a sheet."""
        return ()

    def runner(self, at: Situation[G]) -> Runner:
        return None if self.seat is None else runner_of(at.present(self.seat, "gm", "player"))

    def check(self, at: Situation[G]) -> None:
        runner = self.runner(at)
        self.require_room(at, runner)
        refuse_sheet(self.faults(at, runner))

    @classmethod
    def offers(cls, at: Situation[G]) -> Actions:
        sheet = cls.example()
        if seats := [seat for seat in (None, *seated(at.seats, "player")) if _has_room(at, cls(sheet, seat))]:
            whose = choice("For", seats, lambda seat: at.name(seat) if seat else "The GMs")
            yield cls(sheet, seats[0]).offer("Import a character", sheet=new_sheet("Sheet"), seat=deliberate(whose))


def _has_room(at: Situation[G], command: ImportCharacter[G]) -> bool:
    """Cheaper than `at.allows`, which would judge the same sheet again for each of forty seats."""
    try:
        command.require_room(at, command.seat)
    except Refusal:
        return False
    return True


@cache
def importer_of(ruleset: Ruleset[Any]) -> type[ImportCharacter[Any]] | None:
    """None for a game whose characters do not travel."""
    return next((command for command in ruleset.commands if issubclass(command, ImportCharacter)), None)


def sheet_type_of(ruleset: Ruleset[Any]) -> type[PortableSheet] | None:
    importer = importer_of(ruleset)
    return type(importer.example()) if importer else None


def portable_sheet(ruleset: Ruleset[G], game: G, character: str, viewer: Viewer) -> PortableSheet | None:
    importer = importer_of(ruleset)
    return importer.sheet_of(game, character, viewer) if importer else None


def moved(faults: Iterable[Fault], pointer: str) -> Iterator[Fault]:
    """Faults that point into `/sheet`, for the same sheet at another place in the command."""
    return (Fault(pointer + fault.pointer.removeprefix("/sheet"), fault.detail) for fault in faults)


def names_at_the_table(names: Iterable[str], clashes: Callable[[str, Mapping[str, str]], bool]) -> dict[str, str]:
    """What to call the entries of a table's own making that a sheet brings along, such as lore or Edges.

    An entry keeps its name unless `clashes`, given all the names so far, finds that the table means something else by
    it. It then takes the first number that is free, so that neither it nor the table's entry changes its meaning.
    """
    called = {name: name for name in names}
    numbers = dict.fromkeys(called, 1)

    def must_move(name: str) -> bool:
        others = (new for old, new in called.items() if old != name)
        is_taken = numbers[name] > 1 and any(same_name(called[name], other) for other in others)
        return is_taken or clashes(name, called)

    while moving := next(filter(must_move, called), None):
        while must_move(moving):
            numbers[moving] += 1
            suffix = f" {numbers[moving]}"
            called[moving] = moving.strip()[: MAX_NAME - len(suffix)] + suffix
    return called

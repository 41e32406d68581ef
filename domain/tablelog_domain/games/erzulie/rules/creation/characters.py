"""Writing characters for the pile. Whoever writes is in the game."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import samples
from tablelog_domain.games.erzulie.model.characters import Sheet, Slip
from tablelog_domain.games.erzulie.model.state import WRITING_PROMPT, Game
from tablelog_domain.games.erzulie.model.terms import GM, PLAYERS, SIDES, SLIPS_EACH
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.creation.legality import budgets_of, faults_of
from tablelog_domain.games.erzulie.rules.figures import portrait
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices, free, one_of
from tablelog_domain.kernel.commands import ActionKind, Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import new_sheet
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import Refusal, TooMany, refuse_sheet
from tablelog_domain.kernel.seats import GMS, Runner, Seats, only, runner_of, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import SeatId, minus, put


class AlreadyDealt(Refusal):
    """The pile has been dealt, and nobody writes or joins after that."""


def names_on(slips: Iterable[Slip]) -> list[tuple[str, str]]:
    return [(slip.id, slip.sheet.name) for slip in slips]


def entrants(game: Game, seats: Seats) -> list[str]:
    """The players at the table who have begun to write, in seat order."""
    return [seat for seat in seated(seats, "player") if seat in game.written]


def writers(game: Game, seats: Seats) -> tuple[str, ...]:
    """The seats that the deal waits for. Once the game is full, those who have not begun only watch."""
    playing = entrants(game, seats)
    if len(playing) < PLAYERS[-1]:
        playing = list(minus(seated(seats, "player"), *game.sitting_out))
    gms = seated(seats, "gm") if game.written.get(GM, 0) < SLIPS_EACH else ()
    return (*gms, *[seat for seat in playing if game.written.get(seat, 0) < SLIPS_EACH])


def _written_by(at: Situation[Game]) -> int:
    return at.game.written.get(runner_of(at.seat) or GM, 0)


def _slot(at: Situation[Game]) -> int:
    """The index of this seat's next sample. No two slips share one, so no sample name is used twice."""
    players = [seat.id for seat in at.seats.values() if seat.role == "player"]
    row = 0 if at.is_gm else 1 + players.index(at.seat.id) % PLAYERS[-1]
    return row * SLIPS_EACH + _written_by(at)


class SlipAdded(PublicEvent, tag="slip-added"):
    """Someone adds a character to the pile, unseen."""

    retractable = True
    bookkeeping = True

    author: SeatId | None
    """The player who wrote it, or null if a GM did."""

    def apply(self, game: Game) -> Game:
        author = self.author or GM
        written = put(game.written, author, game.written.get(author, 0) + 1)
        return replace(game, written=written, sitting_out=minus(game.sitting_out, author))

    def describe(self, names: Names) -> str:
        return f"{names[self.author] if self.author else 'The Gravedigger'} throws a character onto the pile."


class CharacterCreated(AddressedEvent, tag="character-created"):
    """What was written. Only its author sees this, and the GMs are one author."""

    retractable = True
    bookkeeping = True

    character: Slip

    def apply(self, game: Game) -> Game:
        return game.with_slips((self.character,))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_on((self.character,))

    def describe(self, names: Names) -> str:
        return sentence(f"It is {portrait(self.character.sheet)}")


def require_room(at: Situation[Game], author: Runner) -> None:
    guards.require_unended(at.game)
    if at.game.dealt_to:
        raise AlreadyDealt
    written = at.game.written.get(author or GM, 0)
    if written >= SLIPS_EACH and author == runner_of(at.seat):
        raise TooMany(f"You have written your {SLIPS_EACH} characters.")
    if written >= SLIPS_EACH:
        raise TooMany(f"That seat has written its {SLIPS_EACH} characters.")
    if author and not written and len(entrants(at.game, at.seats)) >= PLAYERS[-1]:
        raise TooMany(f"The game takes {PLAYERS[-1]} players, and that many have begun to write.")


def write(turn: Turn[Game], sheet: Sheet, author: Runner) -> Events:
    yield SlipAdded(author)
    yield CharacterCreated(Slip(turn.fresh_id("c"), author, sheet)).shown_to(only(author) if author else GMS)


class Writing(Step):
    """Everyone writes three characters. Who is awaited depends on who is seated, so `awaits` is empty."""

    name, label, pass_label = "writing", "Write three characters", "Let chance write your characters"
    pass_warning = "Ready-made characters fill the places that you have left."

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if not game.dealt_to and not game.ending:
            yield cls(WRITING_PROMPT, ())

    def awaited_seats(self, game: Game, seats: Seats) -> tuple[str, ...]:
        return writers(game, seats)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        while _written_by(turn) < SLIPS_EACH:
            yield from write(turn, samples.by_lot(_slot(turn), turn.chance), runner_of(turn.seat))


class CreateCharacter(Command, tag="create-character"):
    """Write a character for the pile, where someone else may draw it. Each player writes three, as do the GMs."""

    answers = ("writing",)

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        require_room(at, runner_of(at.seat))
        refuse_sheet(faults_of(self.sheet))

    def budgets(self, at: Situation[Game]) -> Budgets:
        return budgets_of(self.sheet)

    def choices(self, at: Situation[Game]) -> Choices:
        if mine := [slip.sheet.name for slip in at.game.slips.values() if slip.author == runner_of(at.seat)]:
            yield free("/sheet", sentence(f"Safe on the pile: {listed(mine)}"))
        yield one_of("/sheet/regret/number", minus(range(1, SIDES + 1), self.sheet.joy.number))

    def decide(self, turn: Turn[Game]) -> Events:
        yield from write(turn, self.sheet, runner_of(turn.seat))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not at.game.dealt_to and _written_by(at) < SLIPS_EACH:
            label = f"Write character {_written_by(at) + 1} of {SLIPS_EACH}"
            kind: ActionKind = "awaited" if at.is_awaited(WRITING_PROMPT) else "open"
            yield cls(samples.example(_slot(at))).offer(label, kind, sheet=new_sheet("Character"))

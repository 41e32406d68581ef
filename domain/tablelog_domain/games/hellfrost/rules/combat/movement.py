"""Moving and running. There is no map, so the server says how far, and who gets a free attack."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import BestTry, CharacterIds, Circumstances, Deed
from tablelog_domain.games.hellfrost.model.state import CombatTurn, Game
from tablelog_domain.games.hellfrost.model.terms import Manner
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.creation.characters import record_pace
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests
from tablelog_domain.games.hellfrost.rules.rolls.dice import RollerSeat
from tablelog_domain.games.hellfrost.rules.rolls.rolling import Stands
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import subset
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct


class RunRolled(AddressedEvent, tag="run-rolled"):
    """The running die is rolled, or rolled again with Freo's rune. It does not ace. Only the GMs see an enemy's."""

    character: CharacterId
    seat: RollerSeat
    sides: int
    """The die's sides."""
    face: int
    """The inches that it adds."""
    stands: Stands

    def apply(self, game: Game) -> Game:
        return replace(game, best_try=BestTry(self.face)) if self.stands else game

    def samples(self) -> Iterable[Sample]:
        return (die_sample(self.seat, self.sides, self.face),)

    def describe(self, names: Names) -> str:
        worse = "" if self.stands else ", which is no better"
        return f"{names[self.character]} rolls {self.face} on the d{self.sides} to run{worse}."


class RunBegan(PublicEvent, tag="run-began"):
    """A running die has been rolled. Freo's rune may yet change it."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(step=None, asked=(), rolled=True)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is running."


class MoveEnded(contests.ClosesContest, tag="move-ended"):
    """A move is made, and its contest closes."""

    bookkeeping = True

    character: CharacterId
    ran: bool
    """Whether it was a run. The ground may have forbidden one."""

    def apply(self, game: Game) -> Game:
        game = super().apply(game)
        return game.with_turn(moved=True, ran=self.ran) if game.turn_of(self.character) else game

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} has {'run' if self.ran else 'moved'}."


class GroundCovered(AddressedEvent, tag="ground-covered"):
    """How far a move goes. Only the GMs see an enemy's, which would give away its Pace."""

    character: CharacterId
    inches: int
    """The distance, in inches on the table."""
    hindered: bool
    """Whether difficult ground halved it."""
    run_barred: bool = False
    """Whether a run was meant, and the ground forbade it."""

    def describe(self, names: Names) -> str:
        ground = " of difficult ground" if self.hindered else ""
        barred = " finds no footing for a run, and" if self.run_barred else ""
        return f"{names[self.character]}{barred} covers {counted(self.inches, 'inch', 'inches')}{ground}."


def _require_able_to_move(game: Game, current: CombatTurn, mover: Character, run: bool) -> None:
    if current.moved:
        raise CannotAct(f"{mover.label} has moved already this turn.")
    if current.still:
        raise CannotAct(f"{mover.label} has spent this turn doing nothing else.")
    if current.shot and figures.has_edge(game, mover.id, "marksman"):
        raise CannotAct(f"{mover.label} shot as a Marksman, and so stands still this turn.")
    if run and (current.taken or current.spent) and not mover.under("free-run"):
        raise CannotAct("A run is an action, and comes first, since it gives the others −2.")


class Move(Command, tag="move"):
    """Move once in a turn: Pace, and the running die for a run, halved on difficult ground."""

    answers = ("up", "acting", "finishing")

    character: CharacterId
    run: bool = False
    """Whether to run, at −2 to the turn's actions."""
    withdraws_from: CharacterIds = ()
    """In a fight, the foes in melee who are left behind. Each may make a free attack."""
    closes_with: CharacterIds = ()
    """In a fight, the foes who are reached. Those with First Strike may make a free attack."""
    circumstances: Circumstances = Circumstances()

    def check(self, at: Situation[Game]) -> None:
        self.require_possible(at, gets_up_first=False)

    def require_possible(self, at: Situation[Game], gets_up_first: bool) -> None:
        game, mover = at.game, guards.require_ready(at, self.character, allow_shaken=True)
        if mover.is_held:
            raise CannotAct(f"{mover.label} must escape first.")
        if self.run and mover.has("prone") and not gets_up_first:
            raise CannotAct(f"{mover.label} must get up to run.")
        if self.run and not mover.under("free-run"):
            guards.require_able(game, mover)
        if game.fight:
            _require_able_to_move(game, guards.require_turn(game, mover, at.is_brisk), mover, self.run)
        for foe in self.withdraws_from + self.closes_with:
            guards.require_fight(game)
            guards.require_target(at, mover.id, foe, conscious=True)
        circumstances.require_valid(at, self.circumstances)

    def deed(self) -> Deed:
        away, toward = distinct(self.withdraws_from), distinct(self.closes_with)
        return Deed("move", self.character, away, circumstances=self.circumstances, run=self.run, closing=toward)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, self.deed())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if movers := offering.actors(at, allow_shaken=True):
            inputs = circumstances.inputs_for(at, Deed("move", None))
            if at.game.fight and (foes := offering.targets(at.game, movers[0], conscious=True)):
                inputs["withdraws_from"] = subset("Withdraw from", foes, at.name, most=4)
                inputs["closes_with"] = subset("Close with", foes, at.name, most=4)
            yield from offering.offer_any(at, movers, cls, "move", **inputs)
            yield from offering.offer_any(at, movers, lambda who: cls(who, run=True), "run", **inputs)


def roll_run(turn: Turn[Game]) -> Events:
    game, contest = turn.game, turn.game.contest
    runner = game.characters[contest.deed.actor]
    face = turn.chance.roll(sides := figures.running_die(game, runner.id))
    stands = not contest.rolled or face > game.best_try.total
    yield RunRolled(runner.id, runner.seat, sides, face, stands).shown_to(game.audience_for(runner.id))
    yield RunBegan(runner.id)


class Moving(Automatic):
    """A runner rolls the running die, if the ground allows. Then the move is made."""

    name = "moving"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.contest.deed.kind == "move" else ()

    def follow(self, turn: Turn[Game]) -> Events:
        contest, deed = turn.game.contest, turn.game.contest.deed
        forbidden = deed.circumstances.no_running
        if forbidden is None:
            forbidden = turn.game.the_scene.surroundings.no_running
        if deed.run and not forbidden and not contest.rolled:
            yield from roll_run(turn)
        elif contest.rolled and (asked := contests.prompt_for(turn, "rethrowing", deed.actor)):
            yield asked
        else:
            yield from arrive(turn)


def arrive(turn: Turn[Game]) -> Events:
    yield from record_pace(turn.game, turn.game.contest.deed.actor)
    game, deed, ran = turn.game, turn.game.contest.deed, turn.game.contest.rolled
    mover = game.characters[deed.actor]
    ground = deed.circumstances.ground or game.the_scene.surroundings.ground
    hindered = ground != "clear" and not any(ground in effect.grounds for effect in mover.effects)
    inches = figures.pace(game, mover) + (game.best_try.total if ran else 0)
    yield MoveEnded(mover.id, ran)
    covered = GroundCovered(mover.id, figures.halved(inches) if hindered else inches, hindered, deed.run and not ran)
    yield covered.shown_to(game.audience_for(mover.id))
    yield from effects.end_effects(turn, lambda _, effect: (effect.kind, effect.other) == ("grappled", mover.id))
    if aim := mover.under("aiming"):
        yield effects.EffectEnded(mover.id, aim)
    openings: tuple[tuple[Manner, tuple[str, ...]], ...] = (("first-strike", deed.closing), ("parting", deed.targets))
    for manner, foes in openings:
        for foe in reversed(foes):
            yield contests.ContestArose(Deed("opening", foe, (mover.id,), free=True, manner=manner))

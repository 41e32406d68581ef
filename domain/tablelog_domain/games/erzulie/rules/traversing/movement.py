"""A character's turn: a move, perhaps onto a horse, and then perhaps a burning."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.ranks import RANKS
from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import BLOODIED, SIDES, Face, SoulId, Square
from tablelog_domain.games.erzulie.rules import figures, guards
from tablelog_domain.games.erzulie.rules.declarations import EarlyDice, EndTurn, after, early_dice_input
from tablelog_domain.games.erzulie.rules.dice import DiceRestored, NoSuchDie, succeeds
from tablelog_domain.games.erzulie.rules.guards import IllegalSquare
from tablelog_domain.games.erzulie.rules.offering import destinations
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.traversing.rounds import SoulsStirred, TurnEnded
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, secondary
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, minus

Fuel = Literal["veve", "horse", "mount"]


class CharacterMoved(PublicEvent, tag="character-moved"):
    """A character makes its move, with any horse that it rides."""

    retractable = True

    character: CharacterId
    origin: Square
    """Where it stood."""
    square: Square
    """Where it stands now, which may be the same square."""

    def apply(self, game: Game) -> Game:
        game = game.with_character(self.character, square=self.square)
        return game.with_round(to_move=minus(game.the_round.to_move, self.character), acting=self.character)

    def describe(self, names: Names) -> str:
        if self.origin == self.square:
            return f"{names[self.character]} keeps watch at {self.square}."
        return f"{names[self.character]} drifts from {self.origin} to {self.square}."


def _move(game: Game, character: Character, square: Square) -> Iterator[PublicEvent]:
    yield CharacterMoved(character.id, character.the_square, square)
    beside = minus(reach.characters_beside(game, square), character.id)
    bishops = sum(game.characters[other].rank == "kings-bishop" for other in beside)
    if restored := min(bishops, character.dice.exhausted):
        yield DiceRestored(character.id, restored, "bishop")


class Moving(Step):
    """The characters move, in turn. Then it is the souls' turn."""

    name, label, pass_label = "moving", "Move your piece", "Stay, and end your turn"
    pass_warning = "This spends your move for the round."

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (now := game.round) and now.part == "players" and not now.acting:
            yield cls.for_characters(game, [game.characters[character] for character in now.to_move[:1]])

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        character = guards.own_character(turn)
        yield from _move(turn.game, character, character.the_square)
        yield TurnEnded(character.id)

    def follow(self, turn: Turn[Game]) -> Events:
        yield SoulsStirred(tuple(turn.game.souls))


class Move(Answer, tag="move"):
    """Move your character as its piece moves. Nothing is captured, and only a knight gets past what is in the way."""

    senders = PLAYERS_ONLY
    answers = ("moving",)

    square: Square
    """Where to. Its own square keeps it there, and still lets it ride, engage or burn."""
    ride: Square | None = None
    """Then mount the horse on this square, as `ride` would."""
    target: SoulId | None = None
    """Then start a vignette with this soul, as `engage` would."""
    dice: EarlyDice = None
    burn: Square | None = None
    """Or then try to burn what is on this square, as `burn` would."""
    end_turn: EndTurn = False

    def _deed(self) -> Answer | None:
        if self.target:
            return Engage(self.prompt, self.target, self.dice)
        return Burn(self.prompt, self.burn) if self.burn else None

    def check(self, at: Situation[Game]) -> None:
        character = guards.own_character(at)
        if self.square not in reach.character_squares(at.game, character):
            guards.require_free(at.game, self.square)
            if character.riding and self.square in board.GATES:
                raise IllegalSquare("A horse may not stand on a gate, even with a rider.")
            piece = RANKS[character.rank].piece
            raise IllegalSquare(f"A {piece} has no way from {character.square} to {self.square} in one move.")
        if self.ride or self.target or self.dice or self.burn:
            self._check_the_rest(after(at, _move(at.game, character, self.square)))

    def _check_the_rest(self, at: Situation[Game]) -> None:
        if self.target and self.burn:
            raise CannotAct("A turn has one vignette or one burning, not both.")
        if self.dice and not self.target:
            raise BadTarget("Dice are committed to a vignette, so name its `target`.")
        if self.ride:
            Ride(self.prompt, self.ride).check(at)
            at = after(at, [HorseRidden(at.game.the_mover, self.ride)])
        if deed := self._deed():
            deed.check(at)

    def decide(self, turn: Turn[Game]) -> Events:
        character = guards.own_character(turn)
        yield from _move(turn.game, character, self.square)
        if self.ride:
            yield HorseRidden(character.id, self.ride)
        if deed := self._deed():
            yield from deed.decide(turn)
        elif self.end_turn:
            yield TurnEnded(character.id)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Moving.answerable(at):
            character = guards.own_character(at)
            squares = reach.character_squares(at.game, character)
            stay, to = cls(step.prompt, character.the_square), destinations(squares, character.the_square)
            yield stay.offer(f"Move {character.name}", square=to)
            if at.is_brisk:
                yield replace(stay, end_turn=True).offer("Move, and end your turn", square=to)
                yield from stay._whole_turns(at, character, squares)

    def _whole_turns(self, at: Situation[Game], character: Character, squares: set[Square]) -> Actions:
        game = at.game
        deeds = [(soul.square, f"engage {soul.name}", replace(self, target=soul.id)) for soul in game.souls.values()]
        deeds += [(horse, f"ride the horse at {horse}", replace(self, ride=horse)) for horse in game.horses]
        for fuel in (*board.VEVES, *game.horses):
            deeds.append((fuel, f"burn the {_fuel_name(_fuel_at(character, fuel), fuel)}", replace(self, burn=fuel)))
        for place, label, command in deeds:
            beside = board.in_order(squares & board.NEIGHBOURS[place])
            if legal := [square for square in beside if at.allows(replace(command, square=square))]:
                early = early_dice_input(at, character.id) if command.target else {}
                dice = {field: secondary(blank) for field, blank in early.items()}
                to = destinations(legal, self.square)
                yield replace(command, square=legal[0]).offer(f"Move, and {label}", None, square=to, **dice)


class Acting(Step):
    """The character that has just moved may ride, engage or burn, if anything is in reach."""

    name, label, pass_label = "acting", "Ride, engage or burn", "End your turn"
    orders, order_label = ("never",), "Riding, engaging or burning after a move"
    ordered_by = PLAYERS_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (now := game.round) and now.part == "players" and now.acting:
            mover = game.characters[now.acting]
            has_choice = reach.mounts(game, mover) or reach.foes(game, mover.id) or reach.fuel(game, mover)
            yield cls.for_characters(game, [mover] if has_choice else [])

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return self.follow(turn)

    def follow(self, turn: Turn[Game]) -> Events:
        yield TurnEnded(turn.game.the_mover)


class HorseRidden(PublicEvent, tag="horse-ridden"):
    """A character steps onto a horse's square and possesses it. They move as one, and it adds a die in vignettes."""

    retractable = True

    character: CharacterId
    square: Square

    def apply(self, game: Game) -> Game:
        game = game.with_character(self.character, square=self.square, riding=True)
        return replace(game, horses=minus(game.horses, self.square))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} slips into the horse at {self.square}, and rides."


class Ride(Answer, tag="ride"):
    """After moving, step onto a horse beside you. You may still engage or burn, from its square."""

    senders = PLAYERS_ONLY
    answers = ("acting",)

    square: Square
    """Where the horse stands."""

    def check(self, at: Situation[Game]) -> None:
        character = guards.own_character(at)
        if character.riding:
            raise CannotAct(f"{character.name} rides a horse already.")
        if self.square not in reach.mounts(at.game, character):
            raise BadTarget(f"{character.name} is not beside a free horse at {self.square}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield HorseRidden(guards.own_character(turn).id, self.square)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Acting.answerable(at):
            if horses := reach.mounts(at.game, guards.own_character(at)):
                yield cls(step.prompt, horses[0]).offer("Ride a horse", square=choice("The horse at", horses, str))


def _fuel_name(fuel: Fuel, square: Square) -> str:
    return {"veve": f"Vévé at {square}", "horse": f"horse at {square}", "mount": f"ridden horse at {square}"}[fuel]


def _fuel_at(character: Character, square: Square) -> Fuel:
    return "veve" if square in board.VEVES else "mount" if square == character.square else "horse"


class BurnRolled(PublicEvent, tag="burn-rolled"):
    """A character tries to burn a Vévé or a horse. If it burns, a horse is gone, and a Vévé is gone for the hour."""

    character: CharacterId
    seat: SeatId
    fuel: Fuel
    """A Vévé, a horse with no rider, or the character's own `mount`."""
    square: Square
    face: Face
    modifier: int
    """What wounds add to the face."""
    burnt: bool
    """Whether the roll came to 4 or more."""

    def apply(self, game: Game) -> Game:
        if not self.burnt:
            return game
        if self.fuel == "veve":
            return replace(game, burnt=(*game.burnt, self.square))
        if self.fuel == "mount":
            return game.with_character(self.character, riding=False)
        return replace(game, horses=minus(game.horses, self.square))

    def samples(self) -> Iterable[Sample]:
        return (die_sample(self.seat, SIDES, self.face),)

    def describe(self, names: Names) -> str:
        roll = figures.roll_in_words([self.face], figures.wound_penalty(-self.modifier))
        deed = "burns" if self.burnt else "fails to burn"
        return f"{names[self.character]} rolls {roll}, and {deed} the {_fuel_name(self.fuel, self.square)}."


class Burn(Answer, tag="burn"):
    """After moving, roll a free die to burn a Vévé or a horse. On 4 or more it goes, and you recover a die."""

    senders = PLAYERS_ONLY
    answers = ("acting",)

    square: Square
    """Where it is: beside you, or your own square for the horse that you ride."""

    def check(self, at: Situation[Game]) -> None:
        character = guards.own_character(at)
        if not character.dice.exhausted:
            raise NoSuchDie(f"{character.name} has no exhausted die to recover.")
        if character.wounds >= BLOODIED:
            raise CannotAct(f"{character.name} is Bloodied, and no roll could succeed.")
        if self.square not in reach.fuel(at.game, character):
            raise BadTarget(f"{character.name} touches no Vévé or horse at {self.square}.")

    def decide(self, turn: Turn[Game]) -> Events:
        character, face = guards.own_character(turn), turn.chance.roll(SIDES)
        fuel, burnt = _fuel_at(character, self.square), succeeds(face, -character.wounds)
        yield BurnRolled(character.id, character.seat, fuel, self.square, face, -character.wounds, burnt)
        if burnt:
            yield DiceRestored(character.id, 1, "burning")
        yield TurnEnded(character.id)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Acting.answerable(at):
            me = guards.own_character(at)
            names = {square: f"The {_fuel_name(_fuel_at(me, square), square)}" for square in reach.fuel(at.game, me)}
            if names:
                what = deliberate(choice("What", names, names.__getitem__))
                yield cls(step.prompt, next(iter(names))).offer("Burn, to recover a die", square=what)

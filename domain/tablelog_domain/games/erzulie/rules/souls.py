"""The Gravedigger's pieces: what the Gambit buys, how souls come in, and how they close on the altar."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.characters import Soul
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import HORSE_STEPS, HOURS, PLAYERS, SoulId, SoulKind, Square
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.declarations import EndTurn, after
from tablelog_domain.games.erzulie.rules.dice import DieGained, DieStolen
from tablelog_domain.games.erzulie.rules.endings import AltarLost
from tablelog_domain.games.erzulie.rules.guards import IllegalSquare
from tablelog_domain.games.erzulie.rules.offering import destinations
from tablelog_domain.games.erzulie.rules.passing import Pass, Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.games.erzulie.rules.traversing.rounds import HorsesStirred, TurnEnded
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, minus, put

SOUL_NUMBERS = range(1, PLAYERS[-1] + 2)
"""One more than the largest table needs, so that one is always to spare."""


class GambitTooLow(Refusal):
    """The Gambit is not high enough for that kind of soul."""


class SoulRaised(PublicEvent, tag="soul-raised"):
    """A soul comes in through a gate."""

    retractable = True

    soul: SoulId
    number: int
    """Its mark on the board, from 1 to 9: the free one that has been out of use the longest."""
    name: Name
    kind: SoulKind
    square: Square
    cost: int
    """What it takes from the Gambit."""

    def apply(self, game: Game) -> Game:
        souls = put(game.souls, self.soul, Soul(self.soul, self.number, self.name, self.kind, self.square))
        return replace(game, souls=souls, gambit=game.gambit - self.cost, asked=None)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.soul, self.name),)

    def describe(self, names: Names) -> str:
        price = f", who moves as a {SOULS[self.kind].piece} and costs {self.cost} from the Gambit" if self.cost else ""
        return f"A new soul comes through the gate at {self.square}: {self.name}{price}."


def next_number(game: Game) -> int:
    """A replacement is not named after the soul that has just fallen."""
    unused = minus(SOUL_NUMBERS, *game.freed)
    return minus((*unused, *game.freed), *[soul.number for soul in game.souls.values()])[0]


def require_in_chess_set(game: Game, kind: SoulKind) -> None:
    if sum(soul.kind == kind for soul in game.souls.values()) >= SOULS[kind].limit:
        raise TooMany(f"The chess set has no other black {SOULS[kind].piece}.")


def _priced(kind: SoulKind) -> str:
    return SOULS[kind].name + (f" (costs {SOULS[kind].cost} Gambit)" if SOULS[kind].cost else "")


def _kinds(at: Situation[Game], prompt: str, gate: Square) -> list[SoulKind]:
    return [kind for kind in SOULS if at.allows(RaiseSoul(prompt, gate, kind))]


class Raising(Step):
    """The Gravedigger brings in souls until there are as many as characters, as long as a gate is free."""

    name, label = "raising", "Bring a soul through a gate"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if len(game.souls) < len(game.characters) and game.hours_passed < HOURS and reach.open_gates(game):
            return [cls.for_gravedigger(game)]
        return ()

    def only_answer(self, at: Situation[Game]) -> Command | None:
        gate, *other_gates = reach.open_gates(at.game)
        return None if other_gates or _kinds(at, self.prompt, gate)[1:] else RaiseSoul(self.prompt, gate)

    def default(self, at: Situation[Game]) -> Command:
        return next(RaiseSoul.offers(at)).command


class RaiseSoul(Answer, tag="raise-soul"):
    """Bring in a soul, at midnight or in place of one that was destroyed. A high Gambit buys the stronger kinds."""

    senders = GM_ONLY
    answers = ("raising",)

    square: Square
    """A free gate. At midnight, every edge gets a soul before any gets two."""
    kind: SoulKind = "dark-soul"

    def check(self, at: Situation[Game]) -> None:
        game, entry = at.game, SOULS[self.kind]
        if self.square not in (gates := reach.open_gates(game)):
            raise IllegalSquare(f"This soul must come in at {listed(gates, 'or')}.")
        if entry.cost and game.gambit <= (bar := entry.gambit_per_player * len(game.characters)):
            raise GambitTooLow(f"A {entry.name} needs a Gambit above {bar}, and it is {game.gambit}.")
        require_in_chess_set(game, self.kind)

    def decide(self, turn: Turn[Game]) -> Events:
        entry, number = SOULS[self.kind], next_number(turn.game)
        yield SoulRaised(turn.fresh_id("d"), number, f"{entry.title} {number}", self.kind, self.square, entry.cost)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Raising.answerable(at):
            gates = reach.open_gates(at.game)
            kinds = choice("Kind", _kinds(at, step.prompt, gates[0]), _priced)
            gate = deliberate(choice("Gate", gates, str))
            yield cls(step.prompt, gates[0]).offer("Bring in a soul", square=gate, kind=kinds)


class SoulMoved(PublicEvent, tag="soul-moved"):
    """A soul makes its move."""

    retractable = True

    soul: SoulId
    origin: Square
    """Where it stood."""
    square: Square
    """Where it stands now, which may be the same square."""

    def apply(self, game: Game) -> Game:
        game = game.with_soul_on(self.soul, self.square)
        return game.with_round(to_move=minus(game.the_round.to_move, self.soul), acting=self.soul)

    def describe(self, names: Names) -> str:
        deed = "lurks at" if self.origin == self.square else f"creeps from {self.origin} to"
        return f"{names[self.soul]} {deed} {self.square}{', beside the altar' * (self.square in board.ALTAR_RING)}."


def _queens_bishops_steal(game: Game, square: Square) -> Iterator[PublicEvent]:
    bishops = [c for c in reach.characters_beside(game, square) if game.characters[c].rank == "queens-bishop"]
    for taken, bishop in enumerate(bishops[: game.gravedigger.size]):
        yield DieStolen(bishop, None, taken < game.gravedigger.active, "bishop")


def _move(game: Game, soul: str, square: Square) -> Iterator[PublicEvent]:
    yield SoulMoved(soul, game.souls[soul].square, square)
    if square in board.ALTAR:
        yield AltarLost(soul)
    else:
        yield from _queens_bishops_steal(game, square)


class MovingSouls(Step):
    """The Gravedigger moves each soul, in any order, and then claims a die. The horses are next."""

    name, label, pass_label = "moving-souls", "Move the souls", "Move no more souls"
    pass_warning = "The souls that have not moved lose their move."

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (now := game.round) and now.part == "souls" and not now.acting:
            yield cls.for_gravedigger(game, bool(now.to_move))

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        for soul in turn.game.the_round.to_move:
            yield from _move(turn.game, soul, turn.game.souls[soul].square)
            yield TurnEnded(soul)

    def follow(self, turn: Turn[Game]) -> Events:
        if turn.game.communal:
            yield DieGained(None, True, "round")
        yield HorsesStirred(HORSE_STEPS, tuple(turn.game.characters))


def _unmoved(at: Situation[Game], soul: str) -> Soul:
    found = guards.known_soul(at.game, soul)
    if soul not in at.game.the_round.to_move:
        raise CannotAct(f"{at.name(soul)} has no move left this round.")
    return found


class MoveSoul(Answer, tag="move-soul"):
    """Move a soul as its piece moves. Entering the altar ends the game: all but a dark soul must start beside it."""

    senders = GM_ONLY
    answers = ("moving-souls",)

    soul: SoulId
    square: Square
    """Where to. Its own square keeps it there, and still lets it attack."""
    target: CharacterId | None = None
    """Then start a vignette with this character, as `engage` would."""
    end_turn: EndTurn = False

    def check(self, at: Situation[Game]) -> None:
        soul = _unmoved(at, self.soul)
        if self.square not in reach.soul_squares(at.game, soul):
            if self.square not in board.ALTAR:
                guards.require_free(at.game, self.square)
            elif not reach.may_enter_altar(at.game, soul):
                raise IllegalSquare("A vengeful soul or a Bokor must begin its move beside the altar to enter it.")
            piece = SOULS[soul.kind].piece
            raise IllegalSquare(f"A {piece} has no way from {soul.square} to {self.square} in one move.")
        if self.target and self.square in board.ALTAR:
            raise CannotAct("A soul that enters the altar ends the game, and attacks nobody.")
        if self.target:
            Engage(self.prompt, self.target).check(after(at, _move(at.game, self.soul, self.square)))

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _move(turn.game, self.soul, self.square)
        if self.target:
            yield from Engage(self.prompt, self.target).decide(turn)
        elif self.end_turn and not turn.game.ending:
            yield TurnEnded(self.soul)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in MovingSouls.answerable(at):
            for soul in map(at.game.souls.__getitem__, at.game.the_round.to_move):
                squares, stay = reach.soul_squares(at.game, soul), cls(step.prompt, soul.id, soul.square)
                to = destinations(squares, soul.square)
                yield stay.offer("move", square=to).under(soul.name)
                if at.is_brisk and (attacks := list(stay._attacks(at, squares))):
                    yield replace(stay, end_turn=True).offer("move, and hold back", square=to).under(soul.name)
                    yield from attacks

    def _attacks(self, at: Situation[Game], squares: set[Square]) -> Actions:
        for character in at.game.characters.values():
            attack = replace(self, target=character.id)
            beside = board.in_order(squares & board.NEIGHBOURS[character.square]) if character.square else []
            if legal := [square for square in beside if at.allows(replace(attack, square=square))]:
                label, to = f"move, and attack {character.name}", destinations(legal, self.square)
                yield replace(attack, square=legal[0]).offer(label, square=to).under(at.name(self.soul))


class HorseDrivenOff(PublicEvent, tag="horse-driven-off"):
    """A soul spends its move to rid the graveyard of a horse."""

    retractable = True

    soul: SoulId
    square: Square
    """Where the horse stood."""

    def apply(self, game: Game) -> Game:
        return replace(game, horses=minus(game.horses, self.square))

    def describe(self, names: Names) -> str:
        return f"{names[self.soul]} sends the horse at {self.square} screaming from the graveyard."


class DriveOffHorse(Answer, tag="drive-off-horse"):
    """Spend a soul's move to remove a horse beside it that has no rider."""

    senders = GM_ONLY
    answers = ("moving-souls",)

    soul: SoulId
    square: Square
    """Where the horse stands."""

    def check(self, at: Situation[Game]) -> None:
        soul = _unmoved(at, self.soul)
        if self.square not in reach.horses_beside(at.game, soul.square):
            raise BadTarget(f"{soul.name} is not beside a free horse at {self.square}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield HorseDrivenOff(self.soul, self.square)
        yield from _queens_bishops_steal(turn.game, turn.game.souls[self.soul].square)
        yield TurnEnded(self.soul)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in MovingSouls.answerable(at):
            for soul in at.game.the_round.to_move:
                if horses := reach.horses_beside(at.game, at.game.souls[soul].square):
                    horse = deliberate(choice("The horse at", horses, str))
                    yield (
                        cls(step.prompt, soul, horses[0]).offer("drive off a horse", square=horse).under(at.name(soul))
                    )


class Attacking(Step):
    """The soul that has just moved may start a vignette with a character beside it."""

    name, label, pass_label = "attacking", "Attack, or hold back", "Hold back"
    orders, order_label = ("never",), "Attacking after a soul's move"
    ordered_by = GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (now := game.round) and now.part == "souls" and now.acting:
            yield cls.for_gravedigger(game, bool(reach.foes(game, now.acting)), now.acting)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return self.follow(turn)

    def follow(self, turn: Turn[Game]) -> Events:
        yield TurnEnded(turn.game.the_mover)

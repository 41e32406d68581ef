"""The GM's corrections on the board: where pieces stand, the kinds of soul, the horses and the Vévés."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import HORSES_EACH, SoulId, SoulKind, Square, if_character
from tablelog_domain.games.erzulie.rules import guards
from tablelog_domain.games.erzulie.rules.souls import require_in_chess_set
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.kernel.commands import STAND_IN, Actions, Correction
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Id, Name, minus, put


class PiecePlaced(PublicEvent, tag="piece-placed"):
    """The GM puts a piece on another square. It is not a move, and sets off nothing."""

    retractable = True

    piece: Id | None
    """The character's or the soul's id, or null for a horse with no rider."""
    origin: Square
    """Where it stood."""
    square: Square
    """Where it stands now."""

    def apply(self, game: Game) -> Game:
        if self.piece is None:
            return game.with_horse_on(self.origin, self.square)
        if self.piece in game.souls:
            return game.with_soul_on(self.piece, self.square)
        return game.with_character(self.piece, square=self.square)

    def characters_concerned(self) -> tuple[str, ...]:
        return if_character(self.piece)

    def describe(self, names: Names) -> str:
        return f"{names[self.piece] if self.piece else 'A horse'} is set down at {self.square}, from {self.origin}."


def _pieces(game: Game) -> dict[Square, str | None]:
    pieces: dict[Square, str | None] = {c.square: c.id for c in game.characters.values() if c.square}
    return pieces | {soul.square: soul.id for soul in game.souls.values()} | dict.fromkeys(game.horses)


def _is_horse(game: Game, piece: str | None) -> bool:
    return piece is None or (piece in game.characters and game.characters[piece].riding)


class PlacePiece(Correction, tag="place-piece"):
    """Put a character, a soul or a horse on any free square. No horse goes on a gate."""

    origin: Square
    """Where the piece stands."""
    square: Square
    """Where to."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        guards.require_no_vignette(at.game)
        pieces = _pieces(at.game)
        if self.origin not in pieces:
            raise BadTarget(f"No piece stands at {self.origin}.")
        guards.require_free(at.game, self.square)
        if _is_horse(at.game, pieces[self.origin]):
            guards.require_horse_off_gates(self.square)

    def decide(self, turn: Turn[Game]) -> Events:
        yield PiecePlaced(_pieces(turn.game)[self.origin], self.origin, self.square)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not at.game.hour or at.game.scene:
            return
        pieces, occupied = _pieces(at.game), reach.occupied(at.game)

        def label(square: Square) -> str:
            return f"{at.name(piece) if (piece := pieces[square]) else 'The horse'} at {square}"

        for horses, title in ((False, "Place a character or a soul"), (True, "Place a horse, or a rider")):
            if origins := [square for square, piece in pieces.items() if _is_horse(at.game, piece) == horses]:
                free = [s for s in board.PLACES if s not in occupied and not (horses and s in board.GATES)]
                inputs = {"origin": choice("Which", origins, label), "square": choice("To", free, str)}
                yield cls(STAND_IN, origins[0], free[0]).offer(title, None, **inputs)


class SoulKindSet(PublicEvent, tag="soul-kind-set"):
    """The GM makes a soul another kind. It keeps its number, its square and its move, and the Gambit stays."""

    retractable = True

    soul: SoulId
    kind: SoulKind
    name: Name
    """What it is called from now on."""
    new_id: SoulId
    """Its id from now on. The old id keeps the old name, by which the earlier story is told."""

    def apply(self, game: Game) -> Game:
        changed = replace(game.souls[self.soul], id=self.new_id, kind=self.kind, name=self.name)
        game = replace(game, souls={soul.id: soul for soul in put(game.souls, self.soul, changed).values()})
        if (now := game.round) is None:
            return game
        to_move = tuple([self.new_id if piece == self.soul else piece for piece in now.to_move])
        return game.with_round(to_move=to_move, acting=self.new_id if now.acting == self.soul else now.acting)

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.new_id, self.name),)

    def describe(self, names: Names) -> str:
        renamed = "" if names[self.soul] == self.name else f" becomes {self.name}, and"
        return f"{names[self.soul]}{renamed} now moves as a {SOULS[self.kind].piece}."


class SetSoulKind(Correction, tag="set-soul-kind"):
    """Make a soul another kind, if the chess set has the piece. It gets a new id. The Gambit does not change."""

    soul: SoulId
    kind: SoulKind

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        guards.require_no_vignette(at.game)
        if guards.known_soul(at.game, self.soul).kind == self.kind:
            raise NothingChanges(f"{at.name(self.soul)} is of that kind already.")
        require_in_chess_set(at.game, self.kind)

    def decide(self, turn: Turn[Game]) -> Events:
        name = f"{SOULS[self.kind].title} {turn.game.souls[self.soul].number}"
        yield SoulKindSet(self.soul, self.kind, name, turn.fresh_id("d"))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for soul in at.game.souls.values():
            if kinds := [kind for kind in SOULS if at.allows(cls(STAND_IN, soul.id, kind))]:
                kind = choice("Kind", kinds, lambda kind: SOULS[kind].name)
                yield cls(STAND_IN, soul.id, kinds[0]).offer(f"Set the kind of {soul.name}", kind=kind)


class HorseSet(PublicEvent, tag="horse-set"):
    """The GM puts a horse on a square, or takes one away."""

    retractable = True

    square: Square
    rider: CharacterId | None
    """The character that stands there, and so gains or loses a mount."""
    value: bool
    """Whether a horse is there now."""

    def apply(self, game: Game) -> Game:
        if self.rider:
            return game.with_character(self.rider, riding=self.value)
        return replace(game, horses=(*game.horses, self.square) if self.value else minus(game.horses, self.square))

    def describe(self, names: Names) -> str:
        if self.rider:
            return f"{names[self.rider]} {'has a horse to ride' if self.value else 'rides no more'}."
        return f"A horse appears at {self.square}." if self.value else f"The horse at {self.square} is gone."


def _character_on(game: Game, square: Square) -> str | None:
    return next((character.id for character in game.characters.values() if character.square == square), None)


def _has_every_horse(game: Game) -> bool:
    return len(game.every_horse) >= HORSES_EACH * game.players_at_midnight


class SetHorse(Correction, tag="set-horse"):
    """Put a horse on a square, or take one away. On a character's square it is that character's mount."""

    square: Square
    value: bool = True
    """Whether a horse is there. There are never more than at midnight."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        guards.require_no_vignette(at.game)
        if (self.square in at.game.every_horse) == self.value:
            raise NothingChanges(f"{'A' if self.value else 'No'} horse is at {self.square}.")
        if not self.value:
            return
        if _character_on(at.game, self.square) is None:
            guards.require_free(at.game, self.square)
        guards.require_horse_off_gates(self.square)
        if _has_every_horse(at.game):
            raise TooMany("Every horse that came at midnight is still in the graveyard.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield HorseSet(self.square, _character_on(turn.game, self.square), self.value)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        if not game.hour or game.scene:
            return
        cast = {character.square: character for character in game.characters.values() if character.square}

        def label(square: Square) -> str:
            return f"{square}, under {cast[square].name}" if square in cast else square

        if not _has_every_horse(game):
            barred = {*(reach.occupied(game) - cast.keys()), *game.every_horse, *board.GATES}
            squares = [square for square in board.PLACES if square not in barred]
            yield cls(STAND_IN, squares[0]).offer("Add a horse", square=choice("At", squares, label))
        if horses := board.in_order(game.every_horse):
            yield cls(STAND_IN, horses[0], False).offer("Remove a horse", square=choice("At", horses, label))


class VeveSet(PublicEvent, tag="veve-set"):
    """The GM restores a Vévé, or marks it as burnt until the hour turns."""

    retractable = True

    square: Square
    burnt: bool
    """Whether it is burnt now."""

    def apply(self, game: Game) -> Game:
        return replace(game, burnt=(*game.burnt, self.square) if self.burnt else minus(game.burnt, self.square))

    def describe(self, names: Names) -> str:
        return f"The Vévé at {self.square} is {'burnt' if self.burnt else 'whole again'}."


class SetVeve(Correction, tag="set-veve"):
    """Restore a Vévé, or mark it as burnt. No die moves."""

    square: Square
    """One of the four corners."""
    burnt: bool = False
    """Whether it is burnt."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_after_midnight(at.game)
        if self.square not in board.VEVES:
            raise BadTarget(f"The Vévés are at {listed(board.in_order(board.VEVES))}.")
        if (self.square in at.game.burnt) == self.burnt:
            raise NothingChanges(f"The Vévé at {self.square} is {'already' if self.burnt else 'not'} burnt.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield VeveSet(self.square, self.burnt)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for burnt, label in ((False, "Restore a Vévé"), (True, "Mark a Vévé as burnt")):
            if squares := [square for square in board.VEVES if (square in at.game.burnt) != burnt]:
                yield cls(STAND_IN, squares[0], burnt).offer(label, square=choice("At", squares, str))

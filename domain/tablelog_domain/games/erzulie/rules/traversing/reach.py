"""Where each piece may go, and what it can touch from where it stands."""

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.board import ALTAR, ALTAR_RING, EDGES, GATES, NEIGHBOURS, SACRED, VEVES
from tablelog_domain.games.erzulie.data.ranks import RANKS
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.characters import Character, Soul
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import BLOODIED, HORSE_STEPS, Square


def occupied(game: Game) -> set[Square]:
    standing = [character.square for character in game.characters.values() if character.square]
    return {*SACRED, *standing, *game.horses, *[soul.square for soul in game.souls.values()]}


def character_squares(game: Game, character: Character) -> set[Square]:
    squares = board.reach(RANKS[character.rank].piece, character.the_square, occupied(game))
    return squares.difference(GATES) if character.riding else squares


def may_enter_altar(game: Game, soul: Soul) -> bool:
    """A promoted soul must stop beside the altar first, or a rook could win from its gate."""
    return soul.kind == "dark-soul" or soul.square in ALTAR_RING or game.options.altar_from_afar


def soul_squares(game: Game, soul: Soul) -> set[Square]:
    goals = ALTAR if may_enter_altar(game, soul) else ()
    return board.reach(SOULS[soul.kind].piece, soul.square, occupied(game), goals)


def horse_squares(game: Game, horse: Square, steps: int) -> set[Square]:
    return board.reach("pawn" if steps == HORSE_STEPS else "king", horse, occupied(game)) - {horse, *GATES}


def grave_squares(game: Game) -> set[Square]:
    return board.PLACES.keys() - occupied(game) - {*GATES}


def open_gates(game: Game) -> list[Square]:
    """Where a soul may come in. The first souls of the night must be spread evenly among the edges."""
    taken, souls = occupied(game), {soul.square for soul in game.souls.values()}
    edges = [edge for edge in EDGES if not taken.issuperset(edge)]
    if game.hour == 1 and game.ballot:
        edges = [edge for edge in edges if souls.isdisjoint(edge)] or edges
    return [gate for edge in edges for gate in edge if gate not in taken]


def horses_beside(game: Game, square: Square) -> list[Square]:
    return [horse for horse in game.horses if horse in NEIGHBOURS[square]]


def veves_beside(game: Game, square: Square) -> list[Square]:
    return [veve for veve in VEVES if veve in NEIGHBOURS[square] and veve not in game.burnt]


def souls_beside(game: Game, square: Square) -> list[str]:
    return [soul.id for soul in game.souls.values() if soul.square in NEIGHBOURS[square]]


def characters_beside(game: Game, square: Square) -> list[str]:
    return [character.id for character in game.characters.values() if character.square in NEIGHBOURS[square]]


def mounts(game: Game, character: Character) -> list[Square]:
    return [] if character.riding else horses_beside(game, character.the_square)


def fuel(game: Game, character: Character) -> list[Square]:
    """What it could burn: Vévés, horses and the horse that it rides. Nothing, if no roll could bring a die back."""
    if not character.dice.exhausted or character.wounds >= BLOODIED:
        return []
    here = character.the_square
    return [*veves_beside(game, here), *horses_beside(game, here), *([here] if character.riding else [])]


def foes(game: Game, piece: str) -> list[str]:
    """Whom a character or a soul could start a vignette with. That takes a die to roll."""
    if character := game.characters.get(piece):
        return souls_beside(game, character.the_square) if character.dice.active or character.riding else []
    if game.options.souls_never_attack or not game.gravedigger.active:
        return []
    return characters_beside(game, game.souls[piece].square)

"""What must hold after every entry."""

from collections import Counter
from collections.abc import Iterator

from tablelog_domain.games.erzulie.data.board import ALTAR, GATES, PLACES, SACRED
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.model.terms import OUT, dice_for


def faults(game: Game) -> Iterator[str]:
    yield from _slips(game)
    yield from _board(game)
    if game.hour:
        yield from _night(game)


def _slips(game: Game) -> Iterator[str]:
    held = [*game.characters, *game.discards, *(slip for drawn in game.draws.values() for slip in drawn)]
    if len(set(held)) != len(held) or not set(held) <= set(game.slips):
        yield "the characters are not each in one place"
    if game.discard_count != len(game.discards):
        yield "the public count of discards is wrong"
    if len({character.seat for character in game.characters.values()}) != len(game.characters):
        yield "a seat runs two characters"


def _board(game: Game) -> Iterator[str]:
    cast = game.characters.values()
    standing = [*(c.square for c in cast if c.square), *(soul.square for soul in game.souls.values()), *game.horses]
    for square, pieces in Counter(standing).items():
        if pieces > 1:
            yield f"{pieces} pieces share {square}"
        if square not in PLACES or (square in SACRED and not (square in ALTAR and game.ending)):
            yield f"nothing can stand on {square}"
    if any(horse in GATES for horse in game.every_horse):
        yield "a horse stands on a gate"
    for kind, count in Counter(soul.kind for soul in game.souls.values()).items():
        if count > SOULS[kind].limit:
            yield f"one chess set cannot show {count} of {kind}"


def _night(game: Game) -> Iterator[str]:
    cast = game.characters.values()
    pools = [game.gravedigger, *(character.dice for character in cast)]
    carried_off = game.players_at_midnight - len(cast)
    if game.communal + game.removed_dice + sum(pool.size for pool in pools) + carried_off != dice_for(
        game.players_at_midnight
    ):
        yield "dice have been made or lost"
    if game.communal < 0 or game.gambit < 0 or any(pool.active < 0 or pool.exhausted < 0 for pool in pools):
        yield "a pool or the Gambit is overdrawn"
    if len(game.souls) > len(cast) and not game.ending:
        yield "there are more souls than players"
    for character in cast:
        if not character.dice.size:
            yield f"{character.name} has lost the protected die"
        if not 0 <= character.wounds <= OUT or character.favour < 0 or character.bonus_successes < 0:
            yield f"{character.name} is off a track"
        if character.is_out != (character.square is None):
            yield f"{character.name} must be either Out or on the board"

"""The outcomes that the first release's events left out, worked out as it did. Stored campaigns depend on every line.

Each function takes what the event recorded, and returns that unless it is None. Never edit one to correct a rule.
"""

from tablelog_domain.games.mu.model.state import Game, SceneReset


def refresh(recorded: int | None) -> int:
    return 7 if recorded is None else recorded


def stakes(recorded: int | None) -> int:
    return 1 if recorded is None else recorded


def veil_once_revealed(recorded: int | None) -> int:
    return 0 if recorded is None else recorded


def always(recorded: bool | None) -> bool:
    """Acting ended any block, and a roll took any spin and used it up."""
    return True if recorded is None else recorded


def leaves_scene(recorded: bool | None, state: str) -> bool:
    """`state` is a condition, or a demon's standing."""
    return state in ("taken-out", "in-crisis", "contacted", "banished") if recorded is None else recorded


def freed(recorded: tuple[str, ...] | None, game: Game, master: str) -> tuple[str, ...]:
    if recorded is not None:
        return recorded
    return tuple([found.id for found in game.characters.values() if found.master == master])


def queue(recorded: tuple[str, ...] | None, game: Game) -> tuple[str, ...]:
    return game.the_conflict.order if recorded is None else recorded


def defences_ended(recorded: tuple[str, ...] | None, game: Game) -> tuple[str, ...]:
    return game.the_conflict.full_defence if recorded is None else recorded


def joining_round(recorded: tuple[str, ...] | None, game: Game, newcomers: tuple[str, ...]) -> tuple[str, ...]:
    if recorded is not None:
        return recorded
    return newcomers if game.the_conflict.in_round else ()


def order(recorded: tuple[str, ...] | None, game: Game, newcomers: tuple[str, ...]) -> tuple[str, ...]:
    return game.the_conflict.order + newcomers if recorded is None else recorded


def attached_zone(recorded: str | None, game: Game, leader: str) -> str:
    return game.the_conflict.places[leader] if recorded is None else recorded


def rested(recorded: tuple[str, ...] | None, game: Game) -> tuple[str, ...]:
    return tuple(game.characters) if recorded is None else recorded


def after_refused_terms(recorded: str | None, game: Game) -> str:
    return recorded or ("ruling" if game.the_hit.taken_out else "taking-hit")


def resets(recorded: tuple[SceneReset, ...] | None, game: Game) -> tuple[SceneReset, ...]:
    if recorded is not None:
        return recorded
    return tuple(
        SceneReset(
            found.id,
            tuple([aspect.id for aspect in found.traits.aspects if aspect.kind in ("sticky", "fragile")]),
            tuple([aspect.id for aspect in found.traits.aspects if aspect.tagger]),
            found.kit.dropped,
            ("taken-out",) if "taken-out" in found.conditions else (),
            found.leader is not None,
        )
        for found in game.characters.values()
    )

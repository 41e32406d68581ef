"""Outcomes that the first release's events left out, worked out as it did. Never edit this to follow a rule."""

from tablelog_domain.games.cthulu.model.characters import Recovery
from tablelog_domain.games.cthulu.model.state import Game


def hand_limit(hand: str, player_hands: int) -> int:
    return 3 + player_hands if hand == "gm" else 3


def narrator_after_failure() -> str:
    return "gm"


def narrator_after_veto(game: Game) -> str:
    return game.the_leader.hand


def actions_returned(game: Game) -> tuple[str, ...]:
    return (game.the_contest.action.character,)


def power_points_after_corruption(game: Game, character: str) -> int:
    return game.hero(character).power_points + 1


def shrunk_at_round_end(game: Game) -> list[str]:
    return [character.id for character in game.characters.values() if "giant" in character.conditions]


def recovered_at_scene_end(game: Game) -> list[Recovery]:
    return [Recovery(c.id, ("stunned", "taken-out", "giant")) for c in game.characters.values() if c.conditions]


def departed_at_scene_end(game: Game) -> list[str]:
    return [c.id for c in game.characters.values() if c.hero is None and "dead" in c.conditions]

"""Outcomes that the first release's events left out, worked out as it did. Never edit this: stored games need it."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Being
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import DiscordId

KEPT_DISTURBANCES = 20
KEPT_NOISES = 50


def is_of_the_being(condition: str) -> bool:
    return condition in ("fallen", "trauma")


def spent_after_spending(being: Being, essence: int) -> int:
    return min(1_000, being.spent + being.essence - essence)


def spent_after_regaining(being: Being, essence: int, refund: bool) -> int:
    return max(0, being.spent - (essence - being.essence)) if refund else being.spent


def attended_after_move(being: Being, room: str | None) -> bool:
    return being.attended or room is not None


def served_discords(being: Being) -> tuple[DiscordId, ...]:
    return being.unserved


def geas_damage_after(being: Being, duty: str) -> int:
    return 0 if duty == "geas" else being.geas_damage


def reset_counters(game: Game) -> Game:
    fresh = {"attended": False, "need_met": False, "spent": 0, "withheld": 0, "resonated": 0, "relics_used": ()}
    return replace(game, beings={key: replace(being, **fresh) for key, being in game.beings.items()})


def lapse_with_the_session(game: Game) -> Game:
    lasting = {key: tuple([effect for effect in body.effects if effect.lasting]) for key, body in game.bodies.items()}
    bodies = {key: replace(body, effects=lasting[key]) for key, body in game.bodies.items()}
    overtures = {prompt: overture for prompt, overture in game.overtures.items() if overture.kind == "invitation"}
    return replace(game, bodies=bodies, overtures=overtures, questions={}, inquiries={}, zones={})

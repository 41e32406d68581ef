"""Carries out deeds that were declared ahead of the turn, or ahead of one another."""

from collections.abc import Iterable
from typing import Self

from tablelog_domain.games.hellfrost.model.contests import Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import guards
from tablelog_domain.games.hellfrost.rules.combat import stances
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import contests
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId

_POSTURES = ("stand-up", "go-prone")


class PlanAdvanced(PublicEvent, tag="plan-advanced"):
    """The next deed that was declared ahead is about to open."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_turn(planned=game.the_turn.planned[1:])

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} goes ahead."


class PlanDropped(PublicEvent, tag="plan-dropped"):
    """What was declared ahead can no longer be done. It costs no action, and the turn stays open."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_turn(planned=(), ends=False)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} can no longer do as planned."


def _is_possible(game: Game, deed: Deed) -> bool:
    """Checks again what an interrupt, a free attack or a correction could have changed."""
    actor, current = game.characters[deed.actor], game.the_turn
    if deed.kind in _POSTURES:
        return actor.has("prone") == (deed.kind == "stand-up") and not guards.why_unable(game, actor, allow_shaken=True)
    walks = deed.kind == "move" and not deed.run
    if guards.why_unable(game, actor, allow_shaken=walks) or (current.spent and not walks):
        return False
    aimed_at = (*deed.targets, *deed.closing, *filter(None, [deed.then]))
    if not {*aimed_at, *deed.circumstances.neighbours} <= set(game.the_scene.cast):
        return False
    may_be_down = deed.kind in ("attack", "heal")
    if any(game.characters[each].is_gone if may_be_down else game.characters[each].is_down for each in aimed_at):
        return False
    if deed.kind == "move":
        return not (actor.is_held or (deed.run and actor.has("prone")))
    return actor.is_held if deed.kind == "escape" else game.sheets[actor.id].weapon(deed.weapon) is not None


class CarryingOut(Automatic):
    name = "carrying-out"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        return [cls()] if current.planned and current.stage == "acting" else ()

    def follow(self, turn: Turn[Game]) -> Events:
        current = turn.game.the_turn
        if not _is_possible(turn.game, deed := current.planned[0]):
            yield PlanDropped(current.character)
            return
        yield PlanAdvanced(current.character)
        if deed.kind in _POSTURES:
            yield from stances.change_posture(turn, deed)
        else:
            yield from contests.open_deed(turn, deed, current.given)

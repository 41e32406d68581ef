"""Sprinting: a turn spent on crossing zones."""

from msgspec.structs import replace

from tablelog_domain.games.mu.model.purposes import Sprinting
from tablelog_domain.games.mu.model.state import Conflict, Game
from tablelog_domain.games.mu.model.terms import ZoneName
from tablelog_domain.games.mu.rules.conflict import declaring, zones
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import counted
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Note


class Sprint(declaring.Declaration, tag="sprint"):
    """Roll Sweat to run for a zone. Each shift buys a zone or a point of a border's cost. One open zone is sure."""

    zone: ZoneName
    intent: Note = ""

    def _path(self, conflict: Conflict) -> tuple[str, ...]:
        return zones.routes(conflict, conflict.places[self.character]).get(self.zone, (0, ()))[1]

    def check_action(self, at: Situation[Game]) -> None:
        found = self.combatant(at)
        self.require_skill(at, "sweat")
        zones.require_zone(at.game.the_conflict, self.zone)
        if not self._path(at.game.the_conflict):
            raise zones.OutOfReach(f"{found.label} is in {self.zone} already, or has no way there.")

    def act(self, turn: Turn[Game]) -> Events:
        path, workings = self._path(turn.game.the_conflict), self.workings(turn.game, "sweat")
        bar = max(0, zones.block_on(turn.game, self.character, *path, zones=True) or 0)
        yield from actions.open_contest(turn, self.character, Sprinting(path), workings, self.intent, difficulty=bar)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            yield from cls(actor.id, "")._offers(at.game, actor)
            for step in declaring.steps_open_to(at, actor.id):
                stepping = cls(actor.id, "", step=step.zone)
                yield from stepping._offers(declaring.after(at, step).game, actor.after_step(step.zone))

    def _offers(self, game: Game, actor: actions.Actor) -> Actions:
        ways = zones.routes(game.the_conflict, game.the_conflict.places[actor.id])
        if costs := {zone: counted(cost, "shift") for zone, (cost, _) in ways.items() if cost}:
            to = deliberate(choice("To", costs, str, hint=costs.get))
            yield actor.offer(replace(self, zone=next(iter(costs))), "sprint", zone=to)

"""A whole turn in one command: a supplemental action, and then the action itself."""

from collections.abc import Iterator

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import ZoneName
from tablelog_domain.games.mu.rules.conflict import gear, zones
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import Input, choice, secondary
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, Note


def after(at: Situation[Game], first: zones.Supplemental) -> Situation[Game]:
    """How things would stand. A supplemental action draws nothing, so a guard may look past it."""
    game = at.game
    for event in first.events(game):
        game = event.apply(game)
    return Situation(at.flow, game, at.seat, at.seats, at.names, at.is_brisk)


def steps_open_to(at: Situation[Game], character: str) -> Iterator[zones.Step]:
    """Those to offer as part of a declaration, which a careful table is not."""
    if at.is_brisk and (conflict := at.game.conflict) and conflict.up == character:
        steps = [zones.Step(character, zone) for zone in zones.exits(conflict, conflict.places[character])]
        yield from (step for step in steps if at.allows(step))


def step_input(at: Situation[Game], character: str) -> dict[str, Input]:
    near = [step.zone for step in steps_open_to(at, character)]
    return {"step": secondary(choice("Step first, at −1", (None, *near), lambda zone: zone or "No"))} if near else {}


class Declaration(actions.Rolling, kw_only=True):
    """An action that may have its supplemental action in it."""

    step: ZoneName | None = None
    """In a conflict, a zone to step into first, at -1, as the command `step` does."""
    ready: Name | None = None
    """Or an item to take up first, as `ready` does."""
    aside: Note | None = None
    """Or some other small thing to do first, such as giving ground to shoot, as `do-aside` does."""

    def _first(self) -> zones.Supplemental | None:
        if self.step:
            return zones.Step(self.character, self.step, prompt=self.prompt)
        if self.ready:
            return gear.Ready(self.character, self.ready, prompt=self.prompt)
        return None if self.aside is None else zones.DoAside(self.character, self.aside, prompt=self.prompt)

    def check(self, at: Situation[Game]) -> None:
        if first := self._first():
            first.check(at)
            if [self.step, self.ready, self.aside].count(None) < 2:
                raise CannotAct("A turn has room for only one of `step`, `ready` and `aside`.")
            at = after(at, first)
        self.check_action(at)

    def decide(self, turn: Turn[Game]) -> Events:
        if first := self._first():
            yield from first.decide(turn)
        yield from self.act(turn)

    def check_action(self, at: Situation[Game]) -> None:
        raise NotImplementedError

    def act(self, turn: Turn[Game]) -> Events:
        raise NotImplementedError

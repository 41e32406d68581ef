"""Spin: what a good defence does to the next roll."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.bookkeeping import with_roll
from tablelog_domain.games.mu.model.state import Game, Modifier
from tablelog_domain.games.mu.model.terms import Total
from tablelog_domain.games.mu.rules import guards, offering
from tablelog_domain.games.mu.rules.aspects.invokes import offered_for
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, signed
from tablelog_domain.kernel.refusals import BadTarget, NotAwaited
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, put


class SpinUsed(PublicEvent, tag="spin-used"):
    """Spin from a good defence changes one total of the next roll by 1. Every side is asked again."""

    prompt: PromptId
    character: CharacterId
    target: CharacterId
    """Whose total changes."""
    amount: int
    """1 or -1."""
    total: Total

    def apply(self, game: Game) -> Game:
        contest = game.the_contest
        game = game.with_contest(
            prompt=self.prompt, standing=(), spin=None, totals=put(contest.totals, self.target, self.total)
        )
        if (workings := contest.workings.get(self.target)) is None:
            return game
        spun = replace(workings, modifiers=(*workings.modifiers, Modifier("spin", "spin", self.amount)))
        return with_roll(game, self.target, spun, self.total)

    def describe(self, names: Names) -> str:
        whom = "their own roll" if self.target == self.character else names[self.target]
        verb = "lift" if self.amount > 0 else "drop"
        return told_of(names, self.character, f"uses spin to {verb} {whom} to {rung(self.total)}.")


class UseSpin(Answer, tag="use-spin"):
    """Spend spin on the roll that follows the defence that won it: +1 to an ally, or -1 to a foe."""

    answers = ("invoking",)

    target: CharacterId
    """One of the roll's sides."""
    amount: Literal[1, -1]
    """What to add to that side's total."""

    def check(self, at: Situation[Game]) -> None:
        contest = at.game.the_contest
        if contest.spin not in contest.waiting or not contest.spin or not guards.may_act_for(at, contest.spin):
            raise NotAwaited(f"{at.seat.name} has no spin to use on this roll.")
        if known(at, self.target).id not in contest.sides:
            raise BadTarget(f"{at.name(self.target)} is not rolling.")

    def decide(self, turn: Turn[Game]) -> Events:
        contest = turn.game.the_contest
        assert contest.spin is not None
        total = contest.totals[self.target] + self.amount
        yield SpinUsed(turn.fresh_id("p"), contest.spin, self.target, self.amount, total)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if (contest := at.game.contest) and contest.spin:
            for character, kind in offered_for(at, [contest.spin]):
                action = cls(contest.prompt, contest.actor, 1).offer(
                    "use spin",
                    kind,
                    target=offering.target_input(at, "On", character, contest.sides),
                    amount=deliberate(choice("For", (1, -1), signed)),
                )
                yield action.under(at.name(character))

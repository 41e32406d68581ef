"""The steps of a Trait roll: what may come before it, the chances to spend a stone, and what comes of it."""

from collections.abc import Callable, Iterable
from typing import Self

from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import DeedKind
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.games.hellfrost.rules.combat import attacks, healing, holding, manoeuvres, wounds
from tablelog_domain.games.hellfrost.rules.effects import EffectEnded
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import contests, rolling, traits
from tablelog_domain.games.hellfrost.rules.runes import puppets
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Turn

_AFTERMATH: dict[DeedKind, Callable[[Turn[Game], Contest], Events]] = {
    "roll": traits.settle_roll,
    "heal": healing.settle_healing,
    "attack": attacks.settle_attack,
    "nerve": attacks.settle_nerve,
    "grapple": manoeuvres.settle_manoeuvre,
    "trick": manoeuvres.settle_manoeuvre,
    "taunt": manoeuvres.settle_manoeuvre,
    "intimidate": manoeuvres.settle_manoeuvre,
    "escape": manoeuvres.settle_escape,
    "enthral": puppets.settle_enthralment,
    "order": puppets.settle_order,
    "interrupt": holding.settle_interrupt,
    "soak": wounds.settle_soak,
    "recovery": wounds.settle_recovery,
    "incapacitation": wounds.settle_incapacitation,
    "bleeding": wounds.settle_bleeding,
    "temper": wounds.settle_temper,
    "calm": wounds.settle_calm,
}
"""What comes of each sort of Trait roll, once it is final."""


def _attempt(turn: Turn[Game], deed: Deed) -> Events:
    """Go on to the roll, unless something stops the deed first."""
    game = turn.game
    if deed.targets and puppets.is_cut_short(game, deed):
        yield contests.DeedThwarted(deed.actor, deed.target, "enthralled")
    elif attacks.needs_nerve(game, deed):
        yield wounds.called_roll("nerve", deed.actor, "spirit")
    elif deed.harms and all(rolling.is_daunted(game, deed, target) for target in deed.aimed_at):
        yield contests.DeedThwarted(deed.actor, deed.target, "daunted")
        if deed.then != deed.target:
            yield from attacks.second_blow(deed)
    elif deed.targets and figures.is_trickery(deed) and game.characters[deed.target].under("unflappable"):
        yield contests.DeedThwarted(deed.actor, deed.target, "unflappable")
    elif puppets.is_out_of_reach(game, deed):
        yield contests.DeedThwarted(deed.actor, deed.target, "out-of-reach")
        yield from puppets.return_stone(game, deed)
    elif deed.kind == "order" and not deed.circumstances.extreme:
        yield contests.ContestClosed()
        yield from puppets.obey(turn, deed)
    else:
        yield from _prepare(turn)


def _use_up(game: Game, deed: Deed) -> Events:
    """The actor's effects that last for one roll."""
    actor, single = game.characters[deed.actor], deed.target if len(deed.targets) == 1 else None
    if not (actor.effects and single):
        return
    hostile = deed.strikes or (deed.against is not None and deed.kind != "interrupt")
    for effect in (
        hostile and actor.under("advantage", single),
        deed.kind == "attack" and actor.under("drop", single),
        deed.kind == "attack" and deed.trait in ("shooting", "throwing") and actor.under("aiming", single),
        deed.free and deed.kind in ("trick", "taunt") and actor.under("free-trick"),
    ):
        if effect:
            yield EffectEnded(actor.id, effect, used=True)


def _defenders(deed: Deed) -> tuple[str, ...]:
    if deed.withstands:
        return (deed.actor,)
    opposed = deed.strikes or (deed.against and (deed.kind != "order" or deed.circumstances.extreme))
    return deed.targets if opposed else ()


def _prepare(turn: Turn[Game]) -> Events:
    asked = contests.prompt_for(turn, "preparing", turn.game.contest.roller)
    yield from [asked] if asked else _roll(turn)


def _roll(turn: Turn[Game]) -> Events:
    if not turn.game.contest.resisting:
        yield from _use_up(turn.game, turn.game.contest.deed)
    yield from rolling.roll_trait(turn)


def _conclude(turn: Turn[Game], contest: Contest) -> Events:
    deed, outcome = contest.deed, contest.verdicts[0].outcome
    worth_resisting = outcome == "success" or (outcome == "failure" and deed.kind == "interrupt")
    if deed.against and not contest.resisting and worth_resisting:
        yield rolling.ResistanceCalled(deed.target)
    else:
        assert deed.trait is not None
        yield rolling.RollSettled(deed.kind, deed.actor, deed.trait, contest.verdicts)
        yield from _AFTERMATH[deed.kind](turn, contest)


class Rolling(Automatic):
    """A Trait roll goes on to its next question, if anyone could answer that."""

    name = "rolling"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()]

    def follow(self, turn: Turn[Game]) -> Events:
        contest = turn.game.contest
        if contest.rolled:
            asked = contests.prompt_for(turn, "weighing", contest.roller)
            yield from [asked] if asked else _conclude(turn, contest)
        elif contest.resisting:
            yield from _prepare(turn)
        else:
            asked = contests.prompt_for(turn, "guarding", *_defenders(contest.deed))
            yield from [asked] if asked else _attempt(turn, contest.deed)


class Guarding(contests.ContestQuestion):
    """In style 3, a defender may invoke a rune's power before the roll against it."""

    name = "guarding"
    label = "invoke a rune before the roll, or face it"
    pass_label = "face the roll"
    pass_is_usual = True
    order_label = "Invoking a rune before a roll against you"

    def follow(self, turn: Turn[Game]) -> Events:
        return _attempt(turn, turn.game.contest.deed)


class Preparing(contests.ContestQuestion):
    """In style 1, the roller may spend a rune for its bonus before rolling."""

    name = "preparing"
    label = "spend a rune on the roll to come, or just roll"
    pass_label = "roll"
    pass_is_usual = True
    order_label = "Spending a rune before a roll"

    def follow(self, turn: Turn[Game]) -> Events:
        return _roll(turn)


class Weighing(contests.ContestQuestion):
    """The roller has seen the dice, and may spend a stone on a reroll or a bonus."""

    name = "weighing"
    label = "spend a stone on the roll, or keep it"
    pass_label = "keep the roll"
    orders = ("if-failing", "never")
    order_label = "Spending a stone after a roll"

    def follow(self, turn: Turn[Game]) -> Events:
        return _conclude(turn, turn.game.contest)

    def is_usual_to_pass(self, game: Game) -> bool:
        return not self.would_fail(game, None)

    def would_fail(self, game: Game, character: str | None) -> bool:
        """A Soak fails while it leaves a wound, and an attack while it misses anyone."""
        contest = contests.behind(game, self.prompt).contest
        if contest.resisting:
            return contest.verdicts[0].outcome in ("success", "tie")
        short = contest.deed.kind == "soak" and 1 + contest.verdicts[0].raises < contest.deed.amount
        return short or any(verdict.outcome != "success" for verdict in contest.verdicts)

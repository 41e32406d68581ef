"""What play waits for, what an absent seat answers, and what follows by itself."""

from collections.abc import Callable

from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import DeedKind
from tablelog_domain.games.hellfrost.rules import effects, figures, guards
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.games.hellfrost.rules.combat import (
    attacks,
    damage,
    healing,
    holding,
    manoeuvres,
    movement,
    turns,
    wounds,
)
from tablelog_domain.games.hellfrost.rules.effects import EffectEnded
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls import contests, rolling, traits
from tablelog_domain.games.hellfrost.rules.rolls.contests import ContestClosed, DeedThwarted, MomentPassed
from tablelog_domain.games.hellfrost.rules.runes import puppets
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.seats import Seats, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import distinct

Rule = Callable[[Turn[Game], Contest], Events]
_OWN_COURSE: dict[DeedKind, Rule] = {
    "damage": damage.advance_damage,
    "move": movement.advance_move,
    "opening": attacks.advance_opening,
}
_AFTERMATH: dict[DeedKind, Rule] = {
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


def prompts(game: Game, seats: Seats) -> list[Prompt]:
    wait = guards.wait_of(game)
    if wait is None:
        return []
    owners = [None] if wait.step == "circumstances" else [game.characters[each].seat for each in wait.characters]
    awaited = distinct([seat for owner in owners for seat in ((owner,) if owner else seated(seats, "gm"))])
    return [Prompt(wait.prompt, guards.label_of(game, wait), awaited)]


def default_answer(at: Situation[Game], prompt: Prompt) -> Command:
    """Every prompt may be declined, and declining never spends a stone."""
    return Pass(prompt.id)


def _hindrance(turn: Turn[Game], deed: Deed) -> Events:
    """Whatever comes between a deed and its roll."""
    game = turn.game
    if attacks.needs_nerve(game, deed):
        yield wounds.called_roll("nerve", deed.actor, "spirit")
    elif deed.strikes and all(rolling.is_daunted(game, deed, target) for target in deed.targets):
        yield DeedThwarted(deed.actor, deed.target, "daunted")
        if deed.then != deed.target:
            yield from attacks.second_blow(deed)
    elif deed.targets and figures.is_trickery(deed) and game.characters[deed.target].under("unflappable"):
        yield DeedThwarted(deed.actor, deed.target, "unflappable")
    elif puppets.is_out_of_reach(game, deed):
        yield DeedThwarted(deed.actor, deed.target, "out-of-reach")
        yield from puppets.hand_back(game, deed)
    elif deed.kind == "order" and not deed.circumstances.extreme:
        yield ContestClosed()
        yield from puppets.obey(turn, deed)


def _use_up(game: Game, deed: Deed) -> Events:
    """The actor's effects that last for one roll."""
    actor, single = game.characters[deed.actor], deed.target if len(deed.targets) == 1 else None
    if not (actor.effects and single):
        return
    hostile = deed.strikes or (deed.against is not None and deed.kind != "interrupt")
    for effect in (
        hostile and actor.under("advantage", single),
        deed.kind == "attack" and actor.under("drop", single),
        deed.free and deed.kind in ("trick", "taunt") and actor.under("free-trick"),
    ):
        if effect:
            yield EffectEnded(actor.id, effect, used=True)


def _defenders(deed: Deed) -> tuple[str, ...]:
    if deed.withstands:
        return (deed.actor,)
    opposed = deed.strikes or (deed.against and (deed.kind != "order" or deed.circumstances.extreme))
    return deed.targets if opposed else ()


def _before_the_roll(turn: Turn[Game], contest: Contest) -> Events:
    game, deed = turn.game, contest.deed
    if not contest.resisting and contest.step != "preparing":
        if contest.step != "guarding" and (asked := contests.asking(turn, "guarding", *_defenders(deed))):
            yield asked
            return
        yield from _hindrance(turn, deed)
        if turn.game is not game:
            return
    if contest.step != "preparing" and (asked := contests.asking(turn, "preparing", contest.roller)):
        yield asked
        return
    if not contest.resisting:
        yield from _use_up(game, deed)
    yield from rolling.try_roll(turn)


def _advance_roll(turn: Turn[Game], contest: Contest) -> Events:
    deed = contest.deed
    if not contest.rolled:
        yield from _before_the_roll(turn, contest)
    elif contest.step is None and (asked := contests.asking(turn, "weighing", contest.roller)):
        yield asked
    elif deed.against and not contest.resisting and _is_worth_resisting(contest):
        yield rolling.ResistanceCalled(deed.target)
    else:
        assert deed.trait is not None
        yield rolling.RollSettled(deed.kind, deed.actor, deed.trait, contest.verdicts)
        yield from _AFTERMATH[deed.kind](turn, contest)


def _is_worth_resisting(contest: Contest) -> bool:
    outcome = contest.verdicts[0].outcome
    return outcome == "success" or (outcome == "failure" and contest.deed.kind == "interrupt")


def _advance(turn: Turn[Game]) -> Events:
    """One step, or nothing if play must wait."""
    game = turn.game
    if game.contests:
        contest, deed = game.contest, game.contest.deed
        if guards.awaited_in_contest(game):
            return
        if deed.kind in ("attack", "opening") and game.characters[deed.target].is_gone:
            yield ContestClosed()
        else:
            yield from _OWN_COURSE.get(deed.kind, _advance_roll)(turn, contest)
    elif game.fight:
        yield from turns.advance_fight(turn)
    elif game.scene and game.scene.involved:
        yield from effects.end_moment(turn, game.scene.involved)
        yield MomentPassed()


def carry_on(turn: Turn[Game]) -> Events:
    yield from pot.deal_in(turn)
    before = None
    while turn.game is not before:
        before = turn.game
        yield from _advance(turn)

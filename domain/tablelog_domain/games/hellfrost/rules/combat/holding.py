"""Going on Hold, coming off it, and interrupting another's turn."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.runes import KNACKS, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import CombatTurn, Game
from tablelog_domain.games.hellfrost.model.terms import RuneId
from tablelog_domain.games.hellfrost.rules import effects, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import pot, styles
from tablelog_domain.games.hellfrost.rules.combat import turns
from tablelog_domain.games.hellfrost.rules.passing import Step
from tablelog_domain.games.hellfrost.rules.rolls import contests
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus


class TurnHeld(PublicEvent, tag="turn-held"):
    """A character goes on Hold, until it chooses to act. It is dealt no card meanwhile."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        fight = game.the_fight
        return game.with_fight(turns=fight.turns[:-1], holding=(*fight.holding, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} holds, and watches."


class HoldEnded(PublicEvent, tag="hold-ended"):
    """A character comes off Hold."""

    character: CharacterId
    actions: int
    """How many actions it plans."""
    interrupts: CharacterId | None = None
    """Whose turn it cuts into. If null, it acts when the turn in progress is over."""
    rune: RuneId | None = None
    """Rigr, if that rune was spent to interrupt."""
    simultaneous: bool = False
    """Whether the two tied. The other then acts as if untouched by this turn."""
    turns_before: int | None = None
    """How many begun or queued turns come before its own. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        if self.simultaneous and self.interrupts:
            game = game.with_turn(wounds_at_tie=game.characters[self.interrupts].wounds)
        fight = game.the_fight
        queued = CombatTurn(self.character, "queued", self.actions, foreseen=self.rune is not None)
        ahead = legacy.turns_before(game, self.interrupts) if self.turns_before is None else self.turns_before
        place = len(fight.turns) - ahead
        stack = (*fight.turns[:place], queued, *fight.turns[place:])
        called = distinct((*fight.called, self.character))
        return game.with_fight(turns=stack, holding=minus(fight.holding, self.character), called=called)

    def describe(self, names: Names) -> str:
        if self.interrupts is None:
            return f"{names[self.character]} comes off Hold, to act next."
        how = f" has seen it coming, by {stone_name(self.rune)}, and" if self.rune else ""
        when = "at the same instant as" if self.simultaneous else "before"
        return f"{names[self.character]}{how} acts {when} {names[self.interrupts]}."


def off_hold(
    game: Game, character: str, actions: int, interrupts: str | None = None, rune: RuneId | None = None
) -> HoldEnded:
    return HoldEnded(character, actions, interrupts, rune, turns_before=0 if interrupts else len(game.the_fight.turns))


class Hold(Answer, tag="hold"):
    """Put off the turn of the character who is up, to act or interrupt later."""

    answers = ("up",)

    def check(self, at: Situation[Game]) -> None:
        guards.require_able(at.game, turns.Up.answerer(at, self.prompt))

    def decide(self, turn: Turn[Game]) -> Events:
        actor = turn.game.the_turn.character
        yield from effects.end_effects(turn, lambda _, effect: effect.turn_of == actor)
        yield TurnHeld(actor)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, character in turns.Up.asked(at):
            yield offering.offer_for(at, character, cls(prompt), "go on Hold")


class Interrupting(Step):
    """A turn is about to begin, and the foes on Hold may act first."""

    name = "interrupting"
    label = "interrupt from Hold, or wait"
    pass_label = "keep holding"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Interrupting from Hold"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        holders = [game.characters[each] for each in current.watchers if each in game.the_fight.holding]
        able = [each.id for each in holders if not guards.why_unable(game, each) and styles.could_interrupt(game, each)]
        return [cls.of(game, current.prompt, *able)]

    def follow(self, turn: Turn[Game]) -> Events:
        return turns.begin_turn(turn)


def _require_on_hold(at: Situation[Game], character: str, allow_shaken: bool) -> Character:
    holder = guards.require_ready(at, character, allow_shaken)
    guards.require_fight(at.game)
    if character not in at.game.the_fight.holding:
        raise CannotAct(f"{holder.label} is not on Hold.")
    if at.game.the_fight.spares or not at.game.the_fight.open:
        raise CannotAct("The round's turns have not begun.")
    return holder


def _holders(at: Situation[Game]) -> list[Character]:
    on_hold = at.game.fight.holding if at.game.fight else ()
    return offering.playable(at, [at.game.characters[each] for each in on_hold])


class StopHolding(Command, tag="stop-holding"):
    """Come off Hold with no roll, to act as soon as the turn in progress is over."""

    answers = ("interrupting",)

    character: CharacterId
    actions: turns.Planned = 1

    def check(self, at: Situation[Game]) -> None:
        _require_on_hold(at, self.character, allow_shaken=True)

    def decide(self, turn: Turn[Game]) -> Events:
        yield off_hold(turn.game, self.character, self.actions)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for action in offering.offer_any(at, _holders(at), cls, "come off Hold and act next", actions=turns.PLAN_INPUT):
            yield action.as_usual(action.kind == "open" and at.game.current_turn is None)


class Interrupt(Command, tag="interrupt"):
    """From Hold, cut into the turn in progress, by opposed Agility. The loser acts second; a tie is simultaneous.

    A Joker needs no roll against those without one, and Rigr's rune none even against a Joker.
    """

    answers = ("interrupting",)

    character: CharacterId
    stone: RuneId | None = None
    """Rigr, to invoke it."""
    actions: turns.Planned = 1

    def _lead(self, game: Game, foreseen: bool) -> int:
        current = game.the_turn
        mine = styles.interrupt_rank(game, self.character, foreseen)
        return mine - styles.interrupt_rank(game, current.character, current.foreseen)

    def check(self, at: Situation[Game]) -> None:
        game, holder = at.game, _require_on_hold(at, self.character, allow_shaken=False)
        if game.current_turn is None:
            raise CannotAct("No turn is in progress. Use `stop-holding`.")
        if self.stone:
            pot.require_power(game, holder, self.stone, triggered=True)
            if self.stone != KNACKS["interrupt"]:
                raise pot.RuneDoesNotApply("Only Rigr's rune helps an interrupt.")
            if self._lead(game, foreseen=False) > 0:
                raise pot.RuneDoesNotApply("The Joker needs no help.")
        if self._lead(game, self.stone is not None) < 0:
            raise CannotAct(f"Only Rigr's rune can get in before {at.name(game.current_turn.character)} now.")

    def decide(self, turn: Turn[Game]) -> Events:
        game, other = turn.game, turn.game.the_turn.character
        if self.stone:
            yield from pot.return_to_pot(game, self.character, self.stone)
        if self._lead(game, self.stone is not None) > 0:
            yield off_hold(turn.game, self.character, self.actions, other, self.stone)
        else:
            race = Deed("interrupt", self.character, (other,), "agility", against="agility", free=True)
            yield contests.DeedDeclared(replace(race, rune=self.stone, amount=self.actions))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.current_turn and (holders := _holders(at)):
            rigr, label = KNACKS["interrupt"], f"interrupt {at.name(at.game.current_turn.character)}"
            yield from offering.offer_any(at, holders, cls, label, actions=turns.PLAN_INPUT)
            label = f"invoke {stone_name(rigr)} to {label}"
            yield from offering.offer_any(at, holders, lambda who: cls(who, rigr), label, actions=turns.PLAN_INPUT)


def settle_interrupt(turn: Turn[Game], contest: Contest) -> Events:
    deed, outcome = contest.deed, contest.verdicts[0].outcome
    if outcome == "success":
        yield off_hold(turn.game, deed.actor, deed.amount, deed.target, deed.rune)
    elif outcome == "tie":
        able = not guards.why_unable(turn.game, turn.game.characters[deed.target])
        yield replace(off_hold(turn.game, deed.actor, deed.amount, deed.target, deed.rune), simultaneous=able)
    else:
        yield off_hold(turn.game, deed.actor, deed.amount)

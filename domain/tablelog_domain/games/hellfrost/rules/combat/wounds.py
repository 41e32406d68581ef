"""Wounds and what follows from them: Soaking, being Shaken, going down, bleeding out and going berserk."""

from collections.abc import Iterable

from tablelog_domain.games.hellfrost.data.runes import KNACKS, RUNES, Bonus, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import MAX_WOUNDS, TARGET_NUMBER, DeedKind, RuneId, Stone, Trait
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.games.hellfrost.rules.rolls import contests, rolling
from tablelog_domain.games.hellfrost.rules.rolls.dice import RollerSeat
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct, NothingChanges, RoundOpen
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class WoundsTaken(PublicEvent, tag="wounds-taken"):
    """A Wild Card or a ship is wounded. An Extra goes down instead."""

    character: CharacterId
    amount: int
    """How many wounds it takes."""
    value: int
    """How many it now has. A fourth is not counted: it incapacitates."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, wounds=self.value)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} now has {counted(self.value, 'wound')}."


class WoundsSoaked(PublicEvent, tag="wounds-soaked"):
    """A Soak roll cancels wounds before they are taken."""

    character: CharacterId
    amount: int
    """How many."""

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is spared {counted(self.amount, 'wound')}."


class ShipDefended(PublicEvent, tag="ship-defended"):
    """Neorthe's rune is spent to Soak a ship's wounds with Boating."""

    character: CharacterId
    ship: CharacterId

    def describe(self, names: Names) -> str:
        return (
            f"{names[self.character]} invokes {stone_name(KNACKS['ship-soak'])}, and fights to save {names[self.ship]}."
        )


class DeathDefied(AddressedEvent, tag="death-defied"):
    """Harder to Kill gives an even chance to live: 4 or more on a d6. Only the GMs see a villain's."""

    character: CharacterId
    seat: RollerSeat
    face: int
    """What the d6 shows."""
    lives: bool
    """Whether the character lives."""

    def samples(self) -> Iterable[Sample]:
        return (die_sample(self.seat, 6, self.face),)

    def describe(self, names: Names) -> str:
        fate = "lives" if self.lives else "dies all the same"
        return f"{names[self.character]} is harder to kill than most, and on a {self.face} {fate}."


def called_roll(kind: DeedKind, character: str, trait: Trait) -> contests.ContestArose:
    return contests.ContestArose(Deed(kind, character, trait=trait, free=True))


def take_wounds(turn: Turn[Game], character: str, count: int) -> Events:
    victim = turn.game.characters[character]
    if not (victim.wild_card or victim.ship):
        yield from fall(turn, character)
        return
    yield WoundsTaken(character, count, min(victim.wounds + count, MAX_WOUNDS))
    if victim.wounds + count > MAX_WOUNDS:
        vigor = called_roll("incapacitation", character, "vigor").deed
        yield from fall(turn, character) if victim.ship else [contests.follow_up(turn.game, vigor)]
    elif not (victim.ship or victim.is_down):
        yield from effects.gain(turn, character, "shaken")
        yield from _test_temper(turn, victim)


def fall(turn: Turn[Game], character: str) -> Events:
    yield from effects.gain(turn, character, "incapacitated")
    yield from effects.lose(turn, character, "shaken", "berserk", "prone", moot=True)


def _test_temper(turn: Turn[Game], victim: Character) -> Events:
    game = turn.game
    if victim.is_raging or not figures.has_edge(game, victim.id, "berserk"):
        return
    smarts = called_roll("temper", victim.id, "smarts").deed
    if victim.side == "heroes":
        yield contests.follow_up(game, smarts)
        return
    # A contest would show the table that a villain who keeps its head has the Edge.
    rolled = rolling.rolled(turn, Contest(smarts))
    yield rolled.shown_to(game.audience_for(victim.id))
    if rolled.critical or rolled.total < TARGET_NUMBER:
        yield from effects.gain(turn, victim.id, "berserk")


def settle_temper(turn: Turn[Game], contest: Contest) -> Events:
    if contest.verdicts[0].outcome != "success":
        yield from effects.gain(turn, contest.deed.actor, "berserk")


def _soak_bonus(stone: Stone) -> RuneId | None:
    rune = RUNES.get(stone)
    return rune.id if rune and isinstance(rune.benefit, Bonus) and rune.benefit.soaks else None


class Soaking(contests.ContestQuestion):
    """Damage threatens wounds. The target, or a ship's crew, may spend a stone to Soak them."""

    name = "soaking"
    label = "Soak the wounds, or take them"
    pass_label = "do not Soak"
    order_label = "Soaking wounds"

    def follow(self, turn: Turn[Game]) -> Events:
        blow = turn.game.contest
        yield contests.ContestClosed()
        yield from take_wounds(turn, blow.deed.target, blow.wounds)


class Soak(Answer, tag="soak"):
    """Spend any stone on a Vigor roll: a success and each raise cancel a wound. A ship's needs Neorthe and Boating."""

    answers = ("soaking",)

    stone: Stone
    bonus: bool = False
    """Whether the Norns' stone also gives its +2. If it does, it cannot come back."""
    character: CharacterId | None = None
    """Which of a ship's crew, if this seat is asked for several."""

    def check(self, at: Situation[Game]) -> None:
        soaker, blow = Soaking.answerer(at, self.prompt, self.character), contests.behind(at.game, self.prompt).contest
        pot.require_held(at.game, soaker, self.stone)
        if soaker.id != blow.deed.target and self.stone != KNACKS["ship-soak"]:
            raise pot.RuneDoesNotApply("Only Neorthe's rune can Soak the wounds of a ship.")
        if self.bonus and not (soaker.wild_card and _soak_bonus(self.stone)):
            raise pot.RuneDoesNotApply("Only a Wild Card's stone of the Norns adds to the Soak that it pays for.")

    def decide(self, turn: Turn[Game]) -> Events:
        soaker = Soaking.answerer(turn, self.prompt, self.character)
        yield from contests.resume(turn, self.prompt)
        blow = turn.game.contest
        for_ship = soaker.id != blow.deed.target
        trait: Trait = "boating" if for_ship else "vigor"
        yield contests.ContestClosed()
        soak = Deed("soak", soaker.id, blow.deed.targets, trait, free=True, amount=blow.wounds)
        yield contests.follow_up(turn.game, soak)
        if for_ship:
            yield ShipDefended(soaker.id, blow.deed.target)
        elif self.bonus and (rune := _soak_bonus(self.stone)):
            yield rolling.BonusTaken(soaker.id, rune)
        else:
            yield from pot.spend_plainly(turn, soaker, self.stone, "soak")
            return
        yield from pot.return_to_pot(turn.game, soaker.id, self.stone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, soaker in Soaking.asked(at):
            blow = contests.behind(at.game, prompt).contest
            stones = offering.cheapest_first(at.game.stones_of(soaker.id))
            label = f"Soak {counted(blow.wounds, 'wound')}"
            if soaker.id != blow.deed.target:
                neorthe = KNACKS["ship-soak"]
                label = f"invoke {stone_name(neorthe)} to {label} of {at.name(blow.deed.target)}"
                yield offering.offer_for(at, soaker, cls(prompt, neorthe, character=soaker.id), label)
            elif stones:
                yield offering.offer_for(at, soaker, cls(prompt, stones[0]), label, stone=offering.stone_choice(stones))
                for stone in filter(_soak_bonus, stones):
                    yield offering.offer_for(
                        at, soaker, cls(prompt, stone, True), f"{label} at +2 with {stone_name(stone)}"
                    )


def settle_soak(turn: Turn[Game], contest: Contest) -> Events:
    deed, verdict = contest.deed, contest.verdicts[0]
    soaked = min(deed.amount, 1 + verdict.raises) if verdict.outcome == "success" else 0
    if soaked:
        yield WoundsSoaked(deed.target, soaked)
    if soaked < deed.amount:
        yield from take_wounds(turn, deed.target, deed.amount - soaked)
    else:
        yield from effects.lose(turn, deed.target, "shaken")


def settle_incapacitation(turn: Turn[Game], contest: Contest) -> Events:
    victim, verdict = turn.game.characters[contest.deed.actor], contest.verdicts[0]
    if verdict.raises:
        yield from effects.gain(turn, victim.id, "injured-briefly")
        if not victim.is_down:
            yield from effects.gain(turn, victim.id, "shaken")
            yield from _test_temper(turn, victim)
        return
    yield from fall(turn, victim.id)
    if verdict.outcome == "success":
        yield from effects.gain(turn, victim.id, "injured-until-healed")
    elif verdict.outcome == "failure":
        yield from effects.gain(turn, victim.id, "injured-for-good")
        yield from effects.gain(turn, victim.id, "bleeding-out")
    else:
        yield from _die(turn, victim)


def _die(turn: Turn[Game], victim: Character) -> Events:
    if figures.has_edge(turn.game, victim.id, "harder-to-kill"):
        face = turn.chance.roll(6)
        yield DeathDefied(victim.id, victim.seat, face, face > 3).shown_to(turn.game.audience_for(victim.id))
        if face > 3:
            yield from effects.lose(turn, victim.id, "bleeding-out")
            return
    yield from effects.gain(turn, victim.id, "dead")


def settle_bleeding(turn: Turn[Game], contest: Contest) -> Events:
    victim, outcome = turn.game.characters[contest.deed.actor], contest.verdicts[0].outcome
    if outcome == "success":
        yield from effects.lose(turn, victim.id, "bleeding-out")
    elif outcome == "critical-failure" or turn.game.best_try.total <= 1:
        yield from _die(turn, victim)


def settle_recovery(turn: Turn[Game], contest: Contest) -> Events:
    character, verdict = contest.deed.actor, contest.verdicts[0]
    if verdict.outcome == "success":
        yield from effects.lose(turn, character, "shaken")
        if not verdict.raises and turn.game.turn_of(character):
            yield contests.ActionSpent(character, 0, whole_turn=True)


class ClearShaken(Command, tag="clear-shaken"):
    """Spend any stone to stop being Shaken, at any time."""

    answers = ("acting", "finishing", "weighing")

    character: CharacterId
    stone: Stone

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_control(at, self.character)
        require_in_scene(at, self.character)
        if "shaken" not in character.conditions:
            raise NothingChanges(f"{character.label} is not Shaken.")
        pot.require_held(at.game, character, self.stone)

    def decide(self, turn: Turn[Game]) -> Events:
        game = turn.game
        yield from pot.spend_plainly(turn, game.characters[self.character], self.stone, "clear-shaken")
        yield from effects.lose(turn, self.character, "shaken")
        if game.contests and (game.contest.deed.kind, game.contest.deed.character) == ("recovery", self.character):
            yield contests.ContestClosed()

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for each in offering.playable(at, [each for each in at.game.cast if "shaken" in each.conditions]):
            if stones := offering.cheapest_first(at.game.stones_of(each.id)):
                label, kind = "spend a stone to stop being Shaken", offering.kind_for(at, each, urgent=False)
                yield cls(each.id, stones[0]).offer(label, kind, stone=offering.stone_choice(stones)).under(each.label)


class Recover(Command, tag="recover"):
    """Outside a fight, roll Vigor to stop bleeding out, or else Spirit to stop being Shaken."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_control(at, self.character)
        require_in_scene(at, self.character)
        guards.require_no_contest(at.game)
        if at.game.fight:
            raise RoundOpen("In a fight these rolls come by themselves.")
        if character.is_gone or {"shaken", "bleeding-out"}.isdisjoint(character.conditions):
            raise NothingChanges(f"{character.label} has nothing to recover from.")

    def decide(self, turn: Turn[Game]) -> Events:
        if "bleeding-out" in turn.game.characters[self.character].conditions:
            yield called_roll("bleeding", self.character, "vigor")
        else:
            yield called_roll("recovery", self.character, "spirit")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.fight is None:
            hurt = offering.playable(at, [each for each in at.game.cast if each.conditions])
            yield from offering.offer_any(at, hurt, cls, "roll to recover")


class CalmDown(Command, tag="calm-down"):
    """Spend a whole turn on a Smarts roll at −2, to end the rage that the Berserk Edge keeps up."""

    answers = ("acting",)

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_action(at, self.character)
        if at.game.fight:
            guards.require_turn(at.game, character)
        if "berserk" not in character.conditions:
            raise NothingChanges(f"{character.label} has no lasting rage to end.")
        if (current := at.game.current_turn) and (current.taken or current.moved):
            raise CannotAct("That takes a whole turn of doing nothing else.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield contests.DeedDeclared(Deed("calm", self.character, trait="smarts", free=True))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        raging = [each for each in offering.actors(at) if "berserk" in each.conditions]
        yield from offering.offer_any(at, raging, cls, "try to end the rage")


def settle_calm(turn: Turn[Game], contest: Contest) -> Events:
    if turn.game.turn_of(contest.deed.actor):
        yield contests.ActionSpent(contest.deed.actor, 0, whole_turn=True, still=True)
    if contest.verdicts[0].outcome == "success":
        yield from effects.lose(turn, contest.deed.actor, "berserk")

"""Damage: its dice, how it compares with Toughness, and the moment left to answer it."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.contests import BestTry, Circumstances, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ARCANE, RAISE, Adjustment, Die, Trapping
from tablelog_domain.games.hellfrost.rules import effects, figures, guards
from tablelog_domain.games.hellfrost.rules.combat import wounds
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import contests, dice, modifiers
from tablelog_domain.games.hellfrost.rules.rolls.dice import RollerSeat, Throw
from tablelog_domain.games.hellfrost.rules.rolls.rolling import DefenceWeighed, Parts, Stands, Total
from tablelog_domain.games.hellfrost.rules.rolls.traits import TRAPPING_INPUT
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, choice, deliberate, name_input, secondary, subset, yes_or_no
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct

GIANT = 3
"""How many sizes larger a foe must be, for Giant Killer."""


class DamageRolled(AddressedEvent, tag="damage-rolled"):
    """Damage is rolled, or rolled again with Thrym's rune. Only the GMs see an enemy's dice."""

    character: CharacterId | None
    """Who deals it, or null for a hazard."""
    seat: RollerSeat
    dice: tuple[Throw, ...]
    modifiers: Parts
    total: Total
    stands: Stands

    def apply(self, game: Game) -> Game:
        return replace(game, best_try=BestTry(self.total, self.modifiers)) if self.stands else game

    def samples(self) -> Iterable[Sample]:
        return dice.samples_of(self.seat, self.dice)

    def describe(self, names: Names) -> str:
        who = names[self.character] if self.character else "The GM"
        thrown = listed(each.describe() for each in self.dice) + dice.itemised(self.modifiers)
        worse = "" if self.stands else " and is no better"
        return f"{who} rolls damage: {thrown}, which makes {dice.number(self.total)}{worse}."


class DamageThreatened(PublicEvent, tag="damage-threatened"):
    """The damage as it stands, before it is compared with Toughness."""

    bookkeeping = True

    target: CharacterId
    total: Total

    def apply(self, game: Game) -> Game:
        return game.with_contest(step=None, asked=(), rolled=True, total=self.total)

    def describe(self, names: Names) -> str:
        return f"{names[self.target]} faces {dice.number(self.total)} damage."


class DamageLanded(PublicEvent, tag="damage-landed"):
    """Damage is compared with Toughness. Wounds may still be Soaked."""

    target: CharacterId
    total: Total
    shakes: bool
    """Whether it is enough to Shake."""
    wounds: int
    """How many wounds it threatens."""

    def apply(self, game: Game) -> Game:
        return game.with_contest(wounds=self.wounds)

    def describe(self, names: Names) -> str:
        harm = f"enough for {counted(self.wounds, 'wound')}" if self.wounds else "enough to Shake"
        return (
            f"{names[self.target]} takes {dice.number(self.total)} damage: {harm if self.shakes else 'no harm done'}."
        )


class HazardStruck(PublicEvent, tag="hazard-struck"):
    """Something that is not a character does harm: a fall, a trap, a reef."""

    name: Name
    targets: tuple[CharacterId, ...]

    def describe(self, names: Names) -> str:
        return f"Harm comes to {listed(names[each] for each in self.targets)}: “{self.name}”"


def _dice_of(game: Game, deed: Deed) -> list[int]:
    if deed.character is None:
        return list(deed.dice)
    sheet, attacker = game.sheets[deed.character], game.characters[deed.character]
    weapon = sheet.weapon(deed.weapon)
    assert weapon is not None
    thrown: list[int] = [*weapon.dice]
    if deed.trait in ("fighting", "throwing") and (strength := figures.trait_die(game, attacker, "strength")[0]):
        thrown = [strength, *[sides if weapon.natural else min(sides, strength) for sides in thrown]]
    towering = game.characters[deed.target].size - attacker.size >= GIANT
    extra = deed.amount + (towering and figures.has_edge(game, attacker.id, "giant-killer"))
    return [*thrown, *[6] * extra]


def _added_to(game: Game, deed: Deed) -> dice.Addends:
    if deed.character:
        sheet, attacker = game.sheets[deed.character], game.characters[deed.character]
        might = sheet.talent("strength") + figures.trait_die(game, attacker, "strength")[1]
        weapon = sheet.weapon(deed.weapon)
        yield "the weapon", weapon.bonus if weapon else 0
        yield "Strength", might * (deed.trait in ("fighting", "throwing"))
        yield "rage", figures.RAGE * (deed.trait == "fighting" and attacker.is_raging)
        yield "a Wild Attack", figures.WILD_ATTACK * deed.wild
        for spell in () if deed.trait in ARCANE else attacker.spells:
            yield spell.name, spell.damage
        yield "the Joker", modifiers.JOKER * figures.has_joker(game, deed.character)
    yield "the Drop", modifiers.THE_DROP * deed.circumstances.drop
    yield "the vitals", figures.VITAL_DAMAGE * (deed.aim == "vitals")
    yield "the circumstances", deed.circumstances.damage_modifier


def roll_damage(turn: Turn[Game]) -> Events:
    game, contest = turn.game, turn.game.contest
    deed = contest.deed
    parts = game.best_try.modifiers if contest.rolled else dice.modifiers(_added_to(game, deed))
    thrown = tuple([dice.throw(turn.chance, sides) for sides in _dice_of(game, deed)])
    total = sum([each.total for each in thrown]) + dice.summed(parts)
    stands = not contest.rolled or total > game.best_try.total
    seat = game.characters[deed.character].seat if deed.character else None
    yield DamageRolled(deed.character, seat, thrown, parts, total, stands).shown_to(game.audience_for(deed.character))
    yield DamageThreatened(deed.target, turn.game.best_try.total)


class Damaging(Automatic):
    """Damage is rolled, and goes on toward its target."""

    name = "damaging"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.contest.deed.kind == "damage" else ()

    def follow(self, turn: Turn[Game]) -> Events:
        dealer = turn.game.contest.deed.character
        if not turn.game.contest.rolled:
            yield from roll_damage(turn)
        elif dealer and (asked := contests.prompt_for(turn, "rethrowing", dealer)):
            yield asked
        else:
            yield from threaten(turn)


def threaten(turn: Turn[Game]) -> Events:
    asked = contests.prompt_for(turn, "bracing", turn.game.contest.deed.target)
    yield from [asked] if asked else _land(turn)


class Bracing(contests.ContestQuestion):
    """In style 3, the target has seen the damage, and may invoke a rune's power before it lands."""

    name = "bracing"
    label = "invoke a rune before the damage lands, or take it"
    pass_label = "take the damage"
    pass_is_usual = True
    order_label = "Invoking a rune before damage lands"

    def follow(self, turn: Turn[Game]) -> Events:
        return _land(turn)


def _land(turn: Turn[Game]) -> Events:
    game, deed = turn.game, turn.game.contest.deed
    target, total = game.characters[deed.target], game.best_try.total
    parts = dice.modifiers(figures.to_shake(game, deed, target))
    over = total - dice.summed(parts)
    weighed = DefenceWeighed(target.id, "damage", parts, dice.summed(parts))
    yield weighed.shown_to(game.audience_for(deed.character, target.id))
    threatened = max(over // RAISE, int("shaken" in target.conditions)) if over >= 0 else 0
    shakes = threatened > 0 if target.ship or target.is_down else over >= 0
    yield DamageLanded(target.id, total, shakes, threatened)
    crew = [each.id for each in game.cast if each.aboard == target.id and not each.is_down]
    if threatened and (asked := contests.prompt_for(turn, "soaking", *(crew if target.ship else [target.id]))):
        yield asked
        return
    yield contests.ContestClosed()
    if threatened:
        yield from wounds.take_wounds(turn, target.id, threatened)
    elif shakes:
        yield from effects.gain(turn, target.id, "shaken")


class DealDamage(Command, tag="deal-damage"):
    """Roll damage that no character deals, such as a fall, a trap or a reef. It is rolled for each target."""

    senders = GM_ONLY

    targets: Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=32)]
    name: Name = "A hazard"
    """What does the harm."""
    count: Annotated[int, Meta(ge=1, le=10)] = 2
    """How many dice."""
    die: Die = 6
    bonus: Adjustment = 0
    trapping: Trapping | None = None
    magical: bool = False
    """Whether it is magic."""

    def check(self, at: Situation[Game]) -> None:
        for target in self.targets:
            if (victim := require_in_scene(at, target)).is_gone:
                raise BadTarget(f"{victim.label} is down already.")
        guards.require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        targets, given = distinct(self.targets), Circumstances(damage_modifier=self.bonus)
        blow = Deed("damage", None, circumstances=given, magical=self.magical, trapping=self.trapping)
        yield HazardStruck(self.name, targets)
        blows = [replace(blow, targets=(target,), dice=(self.die,) * self.count) for target in targets]
        yield from contests.deal_blows(turn, blows)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not at.game.contests and (targets := [each.id for each in at.game.cast if not each.is_gone]):
            yield cls((targets[0],), STAND_IN).offer(
                "Deal damage from a hazard",
                targets=deliberate(subset("Targets", targets, at.name, least=1, most=32)),
                name=name_input("What does the harm"),
                count=IntegerInput("Dice", 1, 10),
                die=choice("Die", (4, 6, 8, 10, 12), "d{}".format),
                bonus=secondary(IntegerInput("Bonus", -20, 20)),
                trapping=TRAPPING_INPUT,
                magical=secondary(yes_or_no("Magic")),
            )

"""Writing a new demon's sheet: the sorcerer's shifts define it, and lost shifts or Doom veil it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import MAX_POWER
from tablelog_domain.games.mu.model.traits import (
    NO_PARTS,
    NO_TRAITS,
    Parts,
    Traits,
    as_parts,
    skill_points,
    whole,
)
from tablelog_domain.games.mu.rules import scenes
from tablelog_domain.games.mu.rules.conflict import zones
from tablelog_domain.games.mu.rules.creation.choices import demon_choices, part_choices
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.passing import Pass, RitualStep
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, IntegerInput
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import Fault, Refusal, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId

MAX_VEIL = demon_sheets.whole_veil(MAX_POWER)
VeilingDoom = Annotated[int, Meta(ge=0, le=MAX_VEIL, description="Doom to spend as further shifts of veil.")]
Veil = Annotated[int, Meta(description="How many shifts of veil the demon has had. It need not have used them.")]


class NotADemon(Refusal):
    """That can be done only to a demon."""


def require_demon(character: Character) -> None:
    if character.demon is None:
        raise NotADemon(f"{character.label} is not a demon.")


def power_of(game: Game, character: Character) -> int:
    """0 for anyone but a demon. It sees through a disguise, so only a GM's command may depend on it."""
    return character.demon.power if character.demon else game.veil(character.id).power


def is_the_gms(caller: Character) -> bool:
    """The GM writes all of a demon that the GM's own character calls, and may veil any of it."""
    return caller.seat is None and caller.sorcerer is None


def arrive(turn: Turn[Game], demon: str, caller: str) -> Events:
    """A summoned demon enters the scene, and any conflict that its caller is in."""
    yield from scenes.enter(turn, (demon,))
    if (conflict := turn.game.conflict) and caller in conflict.places:
        yield zones.moved(turn.game, demon, conflict.places[caller])


def _earned_veil(game: Game) -> int:
    ritual = game.the_ritual
    if is_the_gms(game.characters[ritual.sorcerer]):
        return demon_sheets.whole_veil(game.demon(ritual.demon).power)
    return max(0, -ritual.shifts)


def veil_budget(veiled: Parts, shifts: int) -> Budget:
    return Budget("Shifts of veil", demon_sheets.shifts_for(veiled), shifts, "/sheet/veiled")


def veil_faults(veiled: Parts, shifts: int) -> Iterator[Fault]:
    veil = veil_budget(veiled, shifts)
    return veil.if_over(
        f"Veiling that takes {counted(veil.spent, 'shift')}, and the demon has {shifts}, Doom included."
    )


def summary(traits: Traits) -> str:
    aspects = [f"“{aspect.name}”" for aspect in traits.aspects if aspect.kind == "lasting"]
    spent = skill_points(as_parts(traits))
    skills = [counted(spent, "skill point")] if spent else []
    return listed([*aspects, *dict.fromkeys(stunt.name for stunt in traits.stunts), *skills]) or "nothing of itself"


class DemonDefined(PublicEvent, tag="demon-defined"):
    """A sorcerer spends shifts to fix parts of a new demon."""

    prompt: PromptId
    sorcerer: CharacterId
    character: CharacterId
    traits: Traits

    def apply(self, game: Game) -> Game:
        ritual = replace(game.the_ritual, prompt=self.prompt, stage="completing")
        return replace(game.with_character(self.character, traits=self.traits), ritual=ritual)

    def describe(self, names: Names) -> str:
        if self.traits == NO_TRAITS:
            return f"{names[self.sorcerer]} leaves the shape of {names[self.character]} to the GM."
        return f"{names[self.sorcerer]} shapes {names[self.character]}, giving it {summary(self.traits)}."


class SheetWritten(PublicEvent):
    character: CharacterId
    traits: Traits
    """All that the table knows of the sheet."""
    veil: Veil
    screened: bool
    """Whether only the GMs see the demon's dice and stress."""

    def apply(self, game: Game) -> Game:
        game = game.with_demon(self.character, veil=self.veil)
        return game.with_character(self.character, traits=self.traits, screened=self.screened)


class DemonCompleted(SheetWritten, tag="demon-completed"):
    """The GM writes the rest of a new demon's sheet."""

    def apply(self, game: Game) -> Game:
        return replace(super().apply(game), ritual=None)

    def describe(self, names: Names) -> str:
        more = " There may be more behind the veil." if self.screened else ""
        return f"{names[self.character]} takes shape, and shows {summary(self.traits)}.{more}"


class Defining(RitualStep):
    """A sorcerer whose best roll won shifts spends them on a new demon's sheet."""

    name = "defining"
    label = "Spend shifts to define {}"
    pass_label = "Leave all of {} to the GM"
    pass_warning = "The shifts that you won are lost."
    orders = ("never",)
    order_label = "Defining a new demon"

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return DefineDemon(self.prompt, NO_PARTS).decide(turn)


class DefineDemon(Answer, tag="define-demon"):
    """Spend the shifts of the best roll: each fixes an aspect, an ability, or five skill points. The rest are lost.

    Stunts of one name are one ability.
    """

    answers = ("defining",)

    parts: Parts

    def _shifts(self, game: Game) -> Budget:
        return Budget("Shifts", demon_sheets.shifts_for(self.parts), game.the_ritual.shifts, "/parts")

    def check(self, at: Situation[Game]) -> None:
        shifts = self._shifts(at.game)
        faults = list(demon_sheets.part_faults(self.parts, at.game.demon(at.game.the_ritual.demon).power, "/parts"))
        faults += shifts.if_over(f"That takes {counted(shifts.spent, 'shift')}, and the roll won {shifts.allowed}.")
        refuse_sheet(faults)

    def budgets(self, at: Situation[Game]) -> Budgets:
        yield from demon_sheets.part_budgets(self.parts, at.game.demon(at.game.the_ritual.demon).power, "/parts")
        yield self._shifts(at.game)

    def choices(self, at: Situation[Game]) -> Choices:
        return part_choices(self.parts, at.game.demon(at.game.the_ritual.demon).power, "/parts")

    def decide(self, turn: Turn[Game]) -> Events:
        ritual, traits = turn.game.the_ritual, demon_sheets.new_traits(self.parts, turn.fresh_id)
        yield DemonDefined(turn.fresh_id("p"), ritual.sorcerer, ritual.demon, traits)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defining.answerable(at):
            shifts = at.game.the_ritual.shifts
            parts = samples.sample_parts(at.game.demon(step.about).power, shifts=shifts)
            label, form = (
                "Define {} with " + counted(shifts, "shift"),
                FormInput("An aspect, an ability or 5 points a shift"),
            )
            yield step.offer(at, cls(step.prompt, parts), label, parts=form)


class Completing(RitualStep):
    """The GM writes the rest of a new demon's sheet."""

    name = "completing"
    label = "Write the rest of the sheet of {}"

    def default(self, at: Situation[Game]) -> Command:
        return CompleteDemon.example(at.game)


class CompleteDemon(Answer, tag="complete-demon"):
    """Write what the sorcerer did not define. Each shift that the roll lost by, or Doom, veils one part."""

    senders = GM_ONLY
    answers = ("completing",)

    sheet: DemonSheet
    """What to add to the parts that the sorcerer defined."""
    doom: VeilingDoom = 0

    def _veil(self, game: Game) -> int:
        return _earned_veil(game) + self.doom

    def check(self, at: Situation[Game]) -> None:
        demon = at.game.the_ritual.demon
        points.require_doom(at.game, self.doom)
        shown, veiled, defined = self.sheet.shown, self.sheet.veiled, as_parts(at.game.characters[demon].traits)
        faults = demon_sheets.demon_faults(shown, veiled, at.game.demon(demon).power, "/sheet", defined)
        refuse_sheet([*faults, *veil_faults(veiled, self._veil(at.game))])

    def budgets(self, at: Situation[Game]) -> Budgets:
        demon, sheet = at.game.the_ritual.demon, self.sheet
        power, defined = at.game.demon(demon).power, as_parts(at.game.characters[demon].traits)
        yield from demon_sheets.demon_budgets(sheet.shown, sheet.veiled, power, "/sheet", defined)
        yield veil_budget(sheet.veiled, self._veil(at.game))

    def choices(self, at: Situation[Game]) -> Choices:
        demon = at.game.the_ritual.demon
        return demon_choices(self.sheet, at.game.demon(demon).power, as_parts(at.game.characters[demon].traits))

    def decide(self, turn: Turn[Game]) -> Events:
        demon, caller, veil = turn.game.the_ritual.demon, turn.game.the_ritual.sorcerer, self._veil(turn.game)
        if self.doom:
            yield points.DoomSpent(self.doom, "veil")
        shown = whole(turn.game.characters[demon].traits, demon_sheets.new_traits(self.sheet.shown, turn.fresh_id))
        # It is screened whenever it could have veiled something, so the players cannot tell whether it did.
        yield DemonCompleted(demon, shown, veil, screened=veil > 0)
        if self.sheet.veiled != NO_PARTS:
            veiled = whole(turn.game.veil(demon), demon_sheets.new_traits(self.sheet.veiled, turn.fresh_id, True))
            yield VeilSet(demon, veiled).shown_to(GMS)
        if turn.game.demon(demon).standing == "summoned":
            yield from arrive(turn, demon, caller)

    @classmethod
    def example(cls, game: Game) -> "CompleteDemon":
        ritual = game.the_ritual
        power, defined = game.demon(ritual.demon).power, as_parts(game.characters[ritual.demon].traits)
        veiled = samples.sample_parts(power, shifts=max(0, -ritual.shifts))
        return cls(
            ritual.prompt, DemonSheet(samples.sample_parts(power, veiled if ritual.shifts < 0 else defined), veiled)
        )

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Completing.answerable(at):
            shifts = counted(_earned_veil(at.game), "shift")
            yield cls.example(at.game).offer(
                f"Write the rest of {at.name(step.about)}, with {shifts} to veil it",
                sheet=FormInput("Sheet"),
                doom=IntegerInput("Doom, for more veil", 0, min(at.game.doom, MAX_VEIL)),
            )

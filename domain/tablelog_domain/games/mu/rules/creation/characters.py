"""Beginning and finishing a sorcerer, or making one from a whole sheet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.data.arms import kit_of
from tablelog_domain.games.mu.model.arms import NO_GEAR, Gear
from tablelog_domain.games.mu.model.characters import Character, Demon, Sorcerer
from tablelog_domain.games.mu.model.sheets import Sheet
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import PHASES, STARTING_REFRESH
from tablelog_domain.games.mu.model.wording import names_of
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.creation import drafts, legality
from tablelog_domain.games.mu.rules.creation.choices import (
    gear_choices,
    part_choices,
    pool_choices,
    story_choices,
    training_choices,
)
from tablelog_domain.games.mu.rules.creation.legality import gear_faults
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import PLAYERS_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, name_input, new_sheet
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Fault, TooMany, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name

MAX_SORCERERS_A_SEAT = 3


class CharacterCreated(PublicEvent, tag="character-created"):
    """A sorcerer is ready to play, with a bound demon. Both sheets are public."""

    retractable = True

    character: Character
    demon: Character

    def apply(self, game: Game) -> Game:
        return game.adding(self.character).adding(self.demon)

    def named(self) -> Iterable[tuple[str, str]]:
        return (*names_of(self.character), *names_of(self.demon))

    def describe(self, names: Names) -> str:
        assert self.character.sorcerer is not None
        humanity = self.character.sorcerer.humanity
        return f"{self.character.label} walks Marr'd, with Humanity {humanity} and the demon {self.demon.label}."


def require_room(game: Game, seat: str | None, more: int) -> None:
    mine = [character for character in game.characters.values() if seat and character.seat == seat]
    if sum(character.sorcerer is not None for character in mine) >= MAX_SORCERERS_A_SEAT:
        raise TooMany(f"A seat makes no new sorcerer while it runs {MAX_SORCERERS_A_SEAT}.")
    guards.require_room(game, more)


def _demon_name(character: Character) -> str | None:
    return next((aspect.name for aspect in character.traits.aspects if aspect.phase == "lore"), None)


def _finish(turn: Turn[Game], character: str, gear: Gear) -> Events:
    draft, sorcerer = turn.game.characters[character], turn.game.sorcerer(character)
    first, pools, name = sorcerer.first_demon, sorcerer.raised_pools, _demon_name(draft)
    assert first is not None
    assert pools is not None
    assert name is not None
    humanity = STARTING_REFRESH - pools.lore
    sorcerer = replace(sorcerer, first_demon=None, finished=True, humanity=humanity, hope=humanity, despair=pools.lore)
    traits, bond = demon_sheets.new_traits(first.parts, turn.fresh_id), Demon(first.power, "bound", character)
    number = next_number(name, turn.game.characters.values())
    demon = Character(turn.fresh_id("c"), name, None, traits, demon=bond, fate_per_scene=1, number=number)
    yield CharacterCreated(replace(draft, sorcerer=sorcerer, kit=kit_of(gear)), demon)


class BeginCharacter(Command, tag="begin-character"):
    """Begin a blank sheet, to fill in step by step."""

    senders = PLAYERS_ONLY

    name: Name

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game, at.seat.id, 1)

    def decide(self, turn: Turn[Game]) -> Events:
        yield drafts.begun(turn, self.name, turn.seat.id)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN).offer("Begin a sorcerer, step by step", name=name_input("Name"))


def _unfinished(character: Character, sorcerer: Sorcerer) -> Iterator[Fault]:
    here = "/character"
    if sorcerer.pools is None:
        yield Fault(here, "The pools are not divided.")
    for phase in PHASES:
        if phase not in sorcerer.told or (phase == "lore" and _demon_name(character) is None):
            yield Fault(here, f"The {phase.capitalize()} phase is not told.")
    if sorcerer.first_demon is None:
        yield Fault(here, "The first demon has no sheet.")
    # The pools or the Crucible may have changed since the skills were bought.
    if (pools := sorcerer.raised_pools) and sorcerer.crucible:
        faults = legality.training_faults(drafts.training_of(character), pools, sorcerer.crucible, sorcerer.earned, "")
        yield from (Fault(here, fault.detail) for fault in faults)


class FinishCharacter(Command, tag="finish-character"):
    """Close a sheet that was made in steps. Skill points that are left, or earned later, can still be spent."""

    character: CharacterId
    gear: Gear = NO_GEAR

    def check(self, at: Situation[Game]) -> None:
        sorcerer = drafts.require_draft(at, self.character)
        guards.require_room(at.game)
        unfinished = _unfinished(at.game.characters[self.character], sorcerer)
        refuse_sheet([*unfinished, *gear_faults(self.gear, "/gear", at.is_gm)])

    def choices(self, at: Situation[Game]) -> Choices:
        return gear_choices("/gear", at.is_gm)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _finish(turn, self.character, self.gear)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for draft in drafts.own_drafts(at):
            yield cls(draft.id, Gear(("knife",))).offer(f"Finish {draft.label}", gear=FormInput("Gear"))


@lru_cache(maxsize=8)  # Every list of actions checks the same ready-made sheets.
def faults_of(sheet: Sheet) -> tuple[Fault, ...]:
    divided, crucible = legality.divided_pools(sheet), sheet.story.crucible.pool
    return (
        *legality.pool_faults(divided, "/sheet/pools"),
        *legality.training_faults(sheet.training, divided.plus(crucible, 1), crucible, (), "/sheet/training"),
        *demon_sheets.part_faults(sheet.demon.parts, sheet.demon.power, "/sheet/demon/parts"),
        *gear_faults(sheet.gear, "/sheet/gear", by_gm=False),
    )


class CreateCharacter(Command, tag="create-character"):
    """Make a sorcerer from a whole sheet. The six extra skill points can be claimed and spent afterwards."""

    senders = PLAYERS_ONLY

    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game, at.seat.id, 2)
        refuse_sheet(faults_of(self.sheet))

    def budgets(self, at: Situation[Game]) -> Budgets:
        sheet, divided, crucible = self.sheet, legality.divided_pools(self.sheet), self.sheet.story.crucible.pool
        yield legality.pool_budget(divided, "/sheet/pools")
        yield from legality.training_budgets(sheet.training, divided.plus(crucible, 1), crucible, (), "/sheet/training")
        yield from demon_sheets.part_budgets(sheet.demon.parts, sheet.demon.power, "/sheet/demon/parts")

    def choices(self, at: Situation[Game]) -> Choices:
        sheet, pools = self.sheet, legality.divided_pools(self.sheet).plus(self.sheet.story.crucible.pool, 1)
        yield from pool_choices(sheet.pools, "/sheet/pools", sheet.story.crucible.pool)
        yield from story_choices("/sheet/story")
        yield from training_choices(sheet.training, pools, "/sheet/training")
        yield from part_choices(sheet.demon.parts, sheet.demon.power, "/sheet/demon/parts")
        yield from gear_choices("/sheet/gear", by_gm=False)

    def decide(self, turn: Turn[Game]) -> Events:
        begun = drafts.begun(turn, self.sheet.name, turn.seat.id)
        sheet, story, character = self.sheet, self.sheet.story, begun.character
        yield begun
        yield drafts.PoolsDivided(character, legality.divided_pools(sheet))
        for phase in PHASES:
            yield drafts.tale_told(turn, character, phase, getattr(story, phase))
        crucible = story.crucible.pool
        left = legality.unspent(sheet.training, legality.divided_pools(sheet).plus(crucible, 1), crucible, ())
        yield drafts.SkillsBought(character, sheet.training, left)
        yield drafts.DemonTamed(character, sheet.demon)
        yield from _finish(turn, character, sheet.gear)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        form = new_sheet("Sheet", "name")
        for sheet in samples.SORCERERS:
            yield cls(sheet).offer(f"Create a sorcerer, starting from {sheet.name}", sheet=form)

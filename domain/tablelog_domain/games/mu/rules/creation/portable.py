"""Taking a character to another campaign. A sorcerer's bound demons go along."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.portable import (
    PortableAspect,
    PortableCharacter,
    PortableDemon,
    PortableHumanity,
    PortableSorcerer,
    PortableTraits,
)
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import PHASES
from tablelog_domain.games.mu.model.traits import NO_TRAITS, Traits
from tablelog_domain.games.mu.model.wording import names_of
from tablelog_domain.games.mu.rules import guards, humanity
from tablelog_domain.games.mu.rules.creation import characters, legality, packing
from tablelog_domain.games.mu.rules.gm.npcs import NpcPrepared
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.seats import GMS, Runner, Viewer
from tablelog_domain.kernel.turn import Situation, Turn


class PortableSheet(common.PortableSheet):
    system: Literal["mu"]
    character: PortableCharacter
    demons: Annotated[tuple[PortableCharacter, ...], Meta(max_length=guards.MAX_CHARACTERS)] = ()
    """The demons that are bound to a sorcerer."""


class CharacterImported(PublicEvent, tag="character-imported"):
    """A character arrives from another campaign, without what is veiled. A sorcerer's demons each follow in turn."""

    retractable = True

    character: Character

    def apply(self, game: Game) -> Game:
        return game.adding(self.character)

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        found = self.character
        if found.master:
            return f"The demon {found.label} follows, bound to {names[found.master]}."
        player = names[found.seat] if found.seat else "the GM"
        return told_of(names, found.id, f"comes to Marr'd from another tale, played by {player}.")


def _arrive(turn: Turn[Game], character: Character, veil: Traits) -> Events:
    yield CharacterImported(replace(character, number=next_number(character.name, turn.game.characters.values())))
    if veil != NO_TRAITS:
        yield VeilSet(character.id, veil).shown_to(GMS)


@cache
def _example() -> PortableSheet:
    sheet, first = samples.KORTO, samples.KORTO.demon
    aspects = (PortableAspect(sheet.story.lore.aspect, "lore", "lore"),)
    traits = PortableTraits(sheet.training.skills, sheet.training.knowledges, aspects)
    pools, crucible, finished = legality.divided_pools(sheet), sheet.story.crucible.pool, PortableHumanity(4, 8, 4, 4)
    sorcerer = PortableSorcerer(pools, crucible, PHASES, (), sheet.training.package, finished=finished)
    parts = PortableTraits(first.parts.skills, first.parts.knowledges, stunts=first.parts.stunts)
    demon = PortableCharacter(sheet.story.lore.aspect, parts, demon=PortableDemon(first.power), fate_per_scene=1)
    return PortableSheet("mu", 1, PortableCharacter(sheet.name, traits, gear=sheet.gear, sorcerer=sorcerer), (demon,))


class ImportCharacter(common.ImportCharacter[Game], tag="import-character"):
    """Bring in a character from any campaign of this game, with its veil.

    A sorcerer comes in public, with their demons. Anyone else waits out of sight, unless a player gets it.
    """

    sheet: PortableSheet

    @classmethod
    def sheet_of(cls, game: Game, character: str, viewer: Viewer) -> PortableSheet | None:
        found = game.characters.get(character) or (game.prepared.get(character) if viewer.sees_as_gm else None)
        if found is None:
            return None
        party = [found, *(each for each in game.characters.values() if found.sorcerer and each.master == found.id)]
        if not viewer.sees_as_gm and any(each.screened for each in party):
            return None
        # A player's copy lacks any veiled aspects. To refuse it for them would show that there are some.
        first, *demons = (
            packing.packed(each, game.veil(each.id) if viewer.sees_as_gm else NO_TRAITS) for each in party
        )
        return PortableSheet("mu", 1, first, tuple(demons))

    @classmethod
    def example(cls) -> PortableSheet:
        return _example()

    def require_room(self, at: Situation[Game], runner: Runner) -> None:
        more = len(at.game.prepared) + 1 + len(self.sheet.demons)
        characters.require_room(at.game, runner if self.sheet.character.sorcerer else None, more)

    def faults(self, at: Situation[Game], runner: Runner) -> Iterator[Fault]:
        character = self.sheet.character
        yield from packing.faults_of(character, "/sheet/character")
        if runner and character.screened:
            yield Fault("/sheet/character/screened", f"{character.name} is screened, so no player can have it.")
        if self.sheet.demons and not character.sorcerer:
            yield Fault("/sheet/demons", "Only a sorcerer brings demons along.")
        for index, demon in enumerate(self.sheet.demons):
            yield from packing.faults_of(demon, f"/sheet/demons/{index}")
            if demon.demon is None or demon.demon.passes_for_human:
                yield Fault(f"/sheet/demons/{index}/demon", f"{demon.name} is bound, so it must be known for a demon.")

    def decide(self, turn: Turn[Game]) -> Events:
        runner, (character, veil) = self.runner(turn), packing.unpacked(self.sheet.character, turn.fresh_id)
        if not (runner or character.sorcerer):
            number = next_number(character.name, (*turn.game.characters.values(), *turn.game.prepared.values()))
            yield NpcPrepared(replace(character, number=number), veil).shown_to(GMS)
            return
        yield from _arrive(turn, replace(character, seat=runner), veil)
        for sheet in self.sheet.demons:
            demon, veil = packing.unpacked(sheet, turn.fresh_id)
            bond = demon.demon and replace(demon.demon, standing="bound", master=character.id)
            yield from _arrive(turn, replace(demon, demon=bond), veil)
        if character.sorcerer and character.sorcerer.finished:
            yield from humanity.update_conditions(turn, character.id)

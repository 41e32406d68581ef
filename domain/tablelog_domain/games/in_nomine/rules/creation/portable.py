"""Taking a character to another campaign, with the lore that its sheet names."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.samples import SAMPLES
from tablelog_domain.games.in_nomine.model.characters import Body
from tablelog_domain.games.in_nomine.model.sheet import MAX_OF_A_KIND, Lore, Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import DiscordId, Words, caption
from tablelog_domain.games.in_nomine.rules.creation import characters, legality
from tablelog_domain.games.in_nomine.rules.dissonance import MAX_DISSONANCE
from tablelog_domain.games.in_nomine.rules.figures import max_hits
from tablelog_domain.games.in_nomine.rules.powers.lore import MAX_LORE, SecretLoreWritten
from tablelog_domain.games.in_nomine.rules.sessions import MAX_EXPERIENCE
from tablelog_domain.games.in_nomine.rules.songs.outcomes import MAX_YEARS
from tablelog_domain.kernel import common
from tablelog_domain.kernel.common.sheets import moved, names_at_the_table
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.refusals import Fault, TooMany
from tablelog_domain.kernel.seats import GMS, Runner, Viewer
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, distinct

_SOME = Meta(max_length=MAX_OF_A_KIND)


class PortableSheet(common.PortableSheet):
    system: Literal["in-nomine"]
    character: Sheet
    experience: Annotated[int, Meta(ge=0, le=MAX_EXPERIENCE)] = 0
    """Unspent experience points."""
    dissonance: Annotated[int, Meta(ge=0, le=MAX_DISSONANCE)] = 0
    """Its Dissonance, apart from the permanent point of a linked Discord."""
    fallen: bool = False
    """Whether it has Fallen."""
    aged: Annotated[int, Meta(ge=-MAX_YEARS, le=MAX_YEARS)] = 0
    """The years that Entropy has added, or below 0 taken away."""
    distinctions: Annotated[tuple[Name, ...], _SOME] = ()
    """The Distinctions that it holds, by their names in `lore`."""
    unserved: Annotated[tuple[DiscordId, ...], _SOME] = ()
    """Discords made from Dissonance, which it must play for a session before it can buy them off."""
    geases_done: Annotated[tuple[Words, ...], _SOME] = ()
    """The `detail` of each Geas that it has completed."""
    lore: Annotated[tuple[Lore, ...], Meta(max_length=2 * MAX_OF_A_KIND + 1)] = ()
    """What its table wrote of its Attunements, its Distinctions and its Superior."""


def _needed(sheet: PortableSheet, lore: Mapping[str, Lore]) -> dict[str, Lore]:
    """Those of some entries that a sheet names."""
    named = {name: lore[name] for name in (*sheet.character.resources.attunements, *sheet.distinctions) if name in lore}
    superior = lore.get(sheet.character.superior or "")
    return named | {superior.name: superior} if superior and superior.kind == "superior" else named


class ImportCharacter(common.ImportCharacter[Game], tag="import-character"):
    """Bring in a character from any campaign of this game. The table learns its name and who runs it, and no more.

    The lore that the table lacks is written in secret. An Attunement or a Distinction whose name means something else
    here is numbered.
    """

    sheet: PortableSheet

    @classmethod
    def sheet_of(cls, game: Game, character: str, viewer: Viewer) -> PortableSheet | None:
        own = () if viewer.sees_as_gm else game.run_by(viewer.seat or "")
        known = game.characters if viewer.sees_as_gm else [host for key in own for host in game.being_of(key).hosts]
        if character not in known:
            return None
        person = game.person(character)
        being, resources = person.being, person.sheet.resources
        servants = tuple([replace(servant, character=None) for servant in resources.servants])
        undone = person.unfulfilled("geas")
        sheet = PortableSheet(
            "in-nomine",
            1,
            replace(person.sheet, name=person.character.name, resources=replace(resources, servants=servants)),
            min(being.experience, MAX_EXPERIENCE),
            being.dissonance,
            person.has("fallen"),
            person.body.aged,
            being.distinctions,
            being.unserved[-MAX_OF_A_KIND:],
            tuple([geas.particular for geas in person.sheet.discords_of("geas") if geas not in undone]),
        )
        lore = game.lore_for(None if viewer.sees_as_gm else viewer.seat)
        return replace(sheet, lore=tuple(_needed(sheet, lore).values()))

    @classmethod
    def example(cls) -> PortableSheet:
        return PortableSheet("in-nomine", 1, SAMPLES[2], experience=3)

    def _arrival(self, game: Game) -> tuple[PortableSheet, list[Lore]]:
        """The sheet as it will be here, and the entries that the table must gain."""
        table, sheet = game.lore_for(None), self.sheet
        brought = _needed(sheet, {entry.name: entry for entry in sheet.lore})

        def clashes(name: str, called: Mapping[str, str]) -> bool:
            # A Superior has no rules, so the table's own account of one stands.
            entry = replace(brought[name], name=called[name])
            return entry.kind != "superior" and table.get(entry.name, entry) != entry

        called = names_at_the_table(brought, clashes)
        new = [replace(entry, name=called[name]) for name, entry in brought.items() if called[name] not in table]
        resources = sheet.character.resources
        resources = replace(resources, attunements=tuple([called.get(name, name) for name in resources.attunements]))
        distinctions = distinct([called.get(name, name) for name in sheet.distinctions])
        return replace(sheet, character=replace(sheet.character, resources=resources), distinctions=distinctions), new

    def require_room(self, at: Situation[Game], runner: Runner) -> None:
        characters.require_room_for_character(at.game, runner)
        if self.sheet.lore and len(at.game.lore_for(None)) + len(self._arrival(at.game)[1]) > MAX_LORE:
            raise TooMany(f"A table has at most {MAX_LORE} entries, and the sheet brings more.")

    def faults(self, at: Situation[Game], runner: Runner) -> Iterator[Fault]:
        sheet, new = self._arrival(at.game)
        lore, names = at.game.lore_for(None) | {entry.name: entry for entry in new}, [each.name for each in sheet.lore]
        yield from moved(legality.shape_faults(lore, sheet.character), "/sheet/character")
        yield from legality.servant_faults(at.game, sheet.character.resources, "/sheet/character/resources")
        yield from legality.repeats(names, "/sheet/lore")
        for index, name in enumerate(sheet.distinctions):
            if name not in lore or lore[name].kind != "distinction":
                yield Fault(f"/sheet/distinctions/{index}", f"No Distinction is called “{name}”.")
        for index, kind in enumerate(sheet.unserved):
            if not sheet.character.discord(kind):
                yield Fault(f"/sheet/unserved/{index}", f"The character does not have the Discord {caption(kind)}.")
        geases = [geas.particular for geas in sheet.character.discords_of("geas")]
        for index, detail in enumerate(sheet.geases_done):
            if detail not in geases:
                yield Fault(f"/sheet/geases_done/{index}", f"The character has no Geas “{detail}”.")

    def decide(self, turn: Turn[Game]) -> Events:
        sheet, new = self._arrival(turn.game)
        # Written in public, they would tell everyone what the newcomer is.
        for entry in new:
            yield SecretLoreWritten(entry).shown_to(GMS)
        key = turn.fresh_id("c")
        being = replace(
            characters.new_being(turn, sheet.character, key),
            experience=sheet.experience,
            dissonance=sheet.dissonance,
            conditions=("fallen",) if sheet.fallen else (),
            distinctions=sheet.distinctions,
            unserved=sheet.unserved,
            geases_done=sheet.geases_done,
        )
        body = Body(key, being.id, max_hits(sheet.character, turn.game.options.plane), aged=sheet.aged)
        yield from characters.join(turn, characters.with_sheet(being, sheet.character), body, self.runner(turn))

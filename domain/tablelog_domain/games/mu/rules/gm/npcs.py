"""The GM's characters: named ones, minions, and demons that no sorcerer called."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.data.arms import kit_of
from tablelog_domain.games.mu.data.samples import SAMPLE_DEMON, SAMPLE_MINIONS, SAMPLE_NPC
from tablelog_domain.games.mu.model.arms import Gear
from tablelog_domain.games.mu.model.characters import Character, Minions
from tablelog_domain.games.mu.model.sheets import LooseDemonSheet, MinionSheet, NpcSheet
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import ZoneName
from tablelog_domain.games.mu.model.traits import Parts, Traits, joined
from tablelog_domain.games.mu.model.wording import looks_plural, names_of
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.creation.choices import demon_choices, gear_choices
from tablelog_domain.games.mu.rules.creation.legality import gear_faults, knowledge_faults
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, new_sheet
from tablelog_domain.kernel.namesakes import next_number
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, put


class NpcPrepared(AddressedEvent, tag="npc-prepared"):
    """The GM readies a character. Only the GMs see this."""

    retractable = True
    bookkeeping = True

    character: Character
    veiled: Traits

    def apply(self, game: Game) -> Game:
        key = self.character.id
        return replace(game, prepared=put(game.prepared, key, self.character), veils=put(game.veils, key, self.veiled))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character.id, "waits out of sight.")


def _require_room(game: Game) -> None:
    guards.require_room(game, len(game.prepared) + 1)


def _prepare(turn: Turn[Game], name: str, shown: Parts, gear: Gear) -> Character:
    traits = demon_sheets.new_traits(shown, turn.fresh_id)
    number = next_number(name, (*turn.game.characters.values(), *turn.game.prepared.values()))
    return Character(turn.fresh_id("c"), name, None, traits, kit_of(gear), screened=True, number=number)


class PrepareNpc(Command, tag="prepare-npc"):
    """Ready a named character, in secret. The table learns of it when it first enters a scene."""

    senders = GM_ONLY

    sheet: NpcSheet

    def check(self, at: Situation[Game]) -> None:
        _require_room(at.game)
        knowledges = knowledge_faults(self.sheet.knowledges, "/sheet/knowledges")
        refuse_sheet([*knowledges, *gear_faults(self.sheet.gear, "/sheet/gear", by_gm=True)])

    def choices(self, at: Situation[Game]) -> Choices:
        return gear_choices("/sheet/gear", by_gm=True)

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        npc = _prepare(turn, sheet.name, Parts(aspects=sheet.aspects), sheet.gear)
        npc = replace(npc, fate_points=sheet.fate_points, fate_per_scene=sheet.fate_per_scene)
        veiled = demon_sheets.new_traits(
            Parts(sheet.skills, sheet.knowledges, sheet.veiled_aspects), turn.fresh_id, True
        )
        yield NpcPrepared(npc, veiled).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(SAMPLE_NPC).offer("Prepare a named character", sheet=new_sheet("Sheet", "name"))


class PrepareMinions(Command, tag="prepare-minions"):
    """Ready a group of minions, in secret."""

    senders = GM_ONLY

    sheet: MinionSheet

    def check(self, at: Situation[Game]) -> None:
        _require_room(at.game)
        refuse_sheet(gear_faults(self.sheet.gear, "/sheet/gear", by_gm=True))

    def choices(self, at: Situation[Game]) -> Choices:
        return gear_choices("/sheet/gear", by_gm=True)

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        plural = looks_plural(sheet.name) if sheet.plural is None else sheet.plural
        group = replace(
            _prepare(turn, sheet.name, Parts(aspects=sheet.aspects), sheet.gear),
            minions=Minions(sheet.count, plural=plural),
        )
        yield NpcPrepared(group, Traits(quality=sheet.quality)).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(SAMPLE_MINIONS).offer("Prepare minions", sheet=new_sheet("Sheet", "name"))


class PrepareDemon(Command, tag="prepare-demon"):
    """Ready a demon that is loose in the world already, in secret. Any of its sheet may be veiled, for no Doom."""

    senders = GM_ONLY

    sheet: LooseDemonSheet

    def check(self, at: Situation[Game]) -> None:
        _require_room(at.game)
        faults = demon_sheets.demon_faults(self.sheet.shown, self.sheet.veiled, self.sheet.power, "/sheet")
        refuse_sheet([*faults, *gear_faults(self.sheet.gear, "/sheet/gear", by_gm=True)])

    def budgets(self, at: Situation[Game]) -> Budgets:
        return demon_sheets.demon_budgets(self.sheet.shown, self.sheet.veiled, self.sheet.power, "/sheet")

    def choices(self, at: Situation[Game]) -> Choices:
        yield from demon_choices(self.sheet, self.sheet.power)
        yield from gear_choices("/sheet/gear", by_gm=True)

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        shown, veiled, loose = sheet.shown, sheet.veiled, None
        if sheet.passes_for_human:
            shown, veiled = Parts(aspects=shown.aspects), joined(replace(shown, aspects=()), veiled)
        else:
            loose = demon_sheets.loose(sheet.power)
        demon = replace(_prepare(turn, sheet.name, shown, sheet.gear), demon=loose, fate_per_scene=1)
        traits = demon_sheets.new_traits(veiled, turn.fresh_id, True)
        yield NpcPrepared(demon, traits if loose else replace(traits, power=sheet.power)).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(SAMPLE_DEMON).offer("Prepare a demon", sheet=new_sheet("Sheet", "name"))
        disguised = replace(SAMPLE_DEMON, name="A Water Seller", passes_for_human=True)
        yield cls(disguised).offer("Prepare a demon that passes for human", sheet=new_sheet("Sheet", "name"))


class MinionsAttached(PublicEvent, tag="minions-attached"):
    """A group of minions is attached to a leader and gives up its own turn, or is detached."""

    character: CharacterId
    leader: CharacterId | None
    """Whom they follow, or null if nobody."""
    zone: ZoneName | None = None
    """Where they now stand. Null with no leader or conflict, and in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        game = game.with_minions(self.character, leader=self.leader)
        conflict = game.conflict
        if conflict is None or self.character not in conflict.places or self.leader is None:
            return game
        places = put(conflict.places, self.character, legacy.attached_zone(self.zone, game, self.leader))
        return game.with_conflict(places=places, up=None if conflict.up == self.character else conflict.up)

    def describe(self, names: Names) -> str:
        group = names[self.character]
        return f"{names[self.leader]} is flanked by {group}." if self.leader else f"Nobody leads {group} now."


class AttachMinions(Command, tag="attach-minions"):
    """Attach minions to a leader in the scene. The leader gets their group bonus, and they absorb the leader's hits."""

    senders = GM_ONLY

    character: CharacterId
    leader: CharacterId | None = None
    """Left out, they act alone again."""

    def check(self, at: Situation[Game]) -> None:
        group = require_in_scene(at, self.character)
        guards.require_settled(at.game)
        if group.minions is None:
            raise BadTarget(f"{group.label} is not a group of minions.")
        if self.leader == group.leader:
            raise NothingChanges
        if self.leader and require_in_scene(at, self.leader).minions:
            raise BadTarget("Minions do not lead minions.")
        if self.leader and (conflict := at.game.conflict) and not {group.id, self.leader} <= conflict.places.keys():
            raise BadTarget("Both must be in the conflict.")

    def decide(self, turn: Turn[Game]) -> Events:
        conflict = turn.game.conflict
        zone = conflict.places[self.leader] if conflict and self.leader else None
        yield MinionsAttached(self.character, self.leader, zone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        cast = at.game.cast if guards.is_settled(at.game) else []
        for group in (character for character in cast if character.minions):
            if leaders := [who for who in (*(c.id for c in cast), None) if at.allows(cls(group.id, who))]:
                leader = deliberate(choice("Leader", leaders, lambda who: at.name(who) if who else "Nobody"))
                yield cls(group.id, leaders[0]).offer(f"Attach {group.label} to a leader", leader=leader)

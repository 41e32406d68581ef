"""Taking up, dropping and readying weapons and armour."""

from tablelog_domain.games.mu.data.arms import ARMOUR, SHIELD, WEAPONS, kit_of
from tablelog_domain.games.mu.model.arms import Gear, Kit
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.wording import item_in_words
from tablelog_domain.games.mu.rules import guards, offering
from tablelog_domain.games.mu.rules.conflict import zones
from tablelog_domain.games.mu.rules.creation.choices import gear_choices
from tablelog_domain.games.mu.rules.creation.legality import gear_faults
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.common.characters import require_own_or_gm
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice, deliberate
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import CannotAct, NothingChanges, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, minus


class GearChanged(PublicEvent, tag="gear-changed"):
    """A character's weapons and armour are replaced."""

    retractable = True

    character: CharacterId
    kit: Kit

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, kit=self.kit)

    def describe(self, names: Names) -> str:
        items = [weapon.name for weapon in self.kit.weapons] + [armour.name for armour in self.kit.armour]
        return sentence(told_of(names, self.character, f"now has {listed(items) or 'no weapon or armour'}"))


class ItemDropped(PublicEvent, tag="item-dropped"):
    """A weapon or a shield is thrown or knocked away."""

    character: CharacterId
    item: Name

    def apply(self, game: Game) -> Game:
        return game.with_kit(self.character, dropped=(*game.characters[self.character].kit.dropped, self.item))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"is left without their {item_in_words(self.item)}.")


class ItemReadied(PublicEvent, tag="item-readied"):
    """A weapon or a shield is taken up again."""

    character: CharacterId
    item: Name

    def apply(self, game: Game) -> Game:
        return game.with_kit(self.character, dropped=minus(game.characters[self.character].kit.dropped, self.item))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"has their {item_in_words(self.item)} in hand again.")


def gear_in(kit: Kit) -> Gear:
    worn = next((key for key, armour in ARMOUR.items() if armour in kit.armour), None)
    return Gear(
        tuple(key for key, weapon in WEAPONS.items() if weapon in kit.weapons),
        worn,
        SHIELD in kit.armour,
        minus(kit.weapons, *WEAPONS.values()),
        minus(kit.armour, SHIELD, *([ARMOUR[worn]] if worn else [])),
    )


class Equip(Command, tag="equip"):
    """Replace a character's weapons and armour. In a conflict, only a GM may."""

    action_kind = "correction"

    character: CharacterId
    gear: Gear

    def check(self, at: Situation[Game]) -> None:
        found = require_own_or_gm(at, self.character)
        guards.require_settled(at.game)
        if found.sorcerer and not found.sorcerer.finished:
            raise CannotAct(f"{found.label} is not finished. `finish-character` takes the gear.")
        if at.game.conflict and not at.is_gm:
            raise guards.ConflictOpen("There is no time to change gear in a conflict.")
        refuse_sheet(gear_faults(self.gear, "/gear", at.is_gm, found.kit))

    def choices(self, at: Situation[Game]) -> Choices:
        return gear_choices("/gear", at.is_gm, require_own_or_gm(at, self.character).kit)

    def decide(self, turn: Turn[Game]) -> Events:
        yield GearChanged(self.character, kit_of(self.gear))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        mine = [found for found in at.game.characters.values() if guards.may_act_for(at, found.id)]
        near, rest = offering.split_for_offers(
            at.game, [found for found in mine if not found.sorcerer or found.sorcerer.finished]
        )
        for character in near:
            command = cls(character, gear_in(at.game.characters[character].kit))
            yield command.offer(f"Change the gear of {at.game.characters[character].label}", gear=FormInput("Gear"))
        if rest:
            who = deliberate(choice("Who", rest, at.name))
            yield cls(rest[0], Gear()).offer("Change someone else's gear", character=who, gear=FormInput("Gear"))


class Ready(zones.Supplemental, tag="ready"):
    """Take up a thrown or dropped item before acting, at -1 to the action's roll."""

    item: Name

    def _item(self, game: Game) -> str | None:
        return next((item for item in game.characters[self.character].kit.dropped if same_name(item, self.item)), None)

    def check(self, at: Situation[Game]) -> None:
        self.require_time(at)
        if self._item(at.game) is None:
            raise NothingChanges(f"{at.name(self.character)} has dropped no {self.item}.")

    def events(self, game: Game) -> tuple[PublicEvent, ...]:
        return zones.SupplementalActionTaken(self.character), ItemReadied(self.character, self._item(game) or self.item)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            if dropped := actor.figure.character.kit.dropped:
                item = choice("What", dropped, str)
                yield actor.offer(cls(actor.id, dropped[0]), "take something up first, at −1", item=item)

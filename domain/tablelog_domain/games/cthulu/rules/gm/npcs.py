"""The GM's enemies, and who is in the scene."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, count

from msgspec.structs import replace

from tablelog_domain.games.cthulu.data.bestiary import BESTIARY
from tablelog_domain.games.cthulu.data.powers import POWERS, power_name
from tablelog_domain.games.cthulu.data.samples import SAMPLE_ENEMY
from tablelog_domain.games.cthulu.model.characters import Abilities, Character, EnemySheet, Plural
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import Creature, Powers
from tablelog_domain.games.cthulu.model.wording import is_plural, names_of
from tablelog_domain.games.cthulu.rules import hints
from tablelog_domain.games.cthulu.rules.creation.choices import power_choices
from tablelog_domain.games.cthulu.rules.creation.legality import ability_faults, power_faults
from tablelog_domain.games.cthulu.rules.figures import has_trait
from tablelog_domain.games.cthulu.rules.guards import require_alive, require_no_contest
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known, known_or_prepared, require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, deliberate, name_input, new_sheet, subset
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import Fault, NoScene, NothingChanges, TooMany, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import MAX_NAME, Name, distinct, put, without

MAX_ENEMIES = 64
OFFERED_AT_ONCE = 6


class NpcPrepared(AddressedEvent, tag="npc-prepared"):
    """The GM readies an enemy. Only the GMs see this."""

    retractable = True
    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        return replace(game, prepared=put(game.prepared, self.character.id, self.character))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        return f"{self.character.label} {'wait' if self.character.plural else 'waits'} out of sight."


class NpcRevealed(PublicEvent, tag="npc-revealed"):
    """A prepared enemy is shown to the table, sheet and all. If its name is taken, it gains a number."""

    bookkeeping = True

    character: Character

    def apply(self, game: Game) -> Game:
        characters = put(game.characters, self.character.id, self.character)
        return replace(game, prepared=without(game.prepared, self.character.id), characters=characters)

    def named(self) -> Iterable[tuple[str, str]]:
        return names_of(self.character)

    def describe(self, names: Names) -> str:
        return f"{self.character.label} {'are' if self.character.plural else 'is'} revealed."


class CharactersEntered(common.CharactersEntered, tag="characters-entered"):
    """Characters join the scene. They act in the round under way."""

    def apply(self, game: Game) -> Game:
        assert game.scene is not None
        return replace(game, scene=replace(game.scene, cast=game.scene.cast + self.characters))


class CharacterLeft(common.CharacterLeft, tag="character-left"):
    retractable = True

    def apply(self, game: Game) -> Game:
        return game.without_in_cast(self.character)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "leaves the scene.")


def _with_unique_name(game: Game, enemy: Character) -> Character:
    """Number an enemy whose name is taken. Done as it enters, so that the number reveals none that are still hidden."""
    taken = {character.label for character in game.characters.values()}
    numbered = (f"{enemy.name[: MAX_NAME - len(f' {number}')]} {number}" for number in count(2))
    return replace(enemy, name=next(name for name in chain((enemy.name,), numbered) if name not in taken), number=None)


def revealed(game: Game, character: str) -> NpcRevealed:
    return NpcRevealed(_with_unique_name(game, game.prepared[character]))


def enter(turn: Turn[Game], characters: tuple[str, ...]) -> Events:
    for character in characters:
        if character in turn.game.prepared:
            yield revealed(turn.game, character)
    if characters:
        yield CharactersEntered(characters)


def not_in_scene(game: Game) -> list[Character]:
    cast = game.scene.cast if game.scene else ()
    every = (*game.characters.values(), *game.prepared.values())
    return [character for character in every if character.id not in cast and not character.has("dead")]


def is_minion(game: Game, character: str) -> bool:
    """An enemy from the bestiary that was given no name of its own, as Ghoul 2."""
    enemy = game.characters[character]
    return enemy.creature is not None and enemy.name.rstrip(" 0123456789") == BESTIARY[enemy.creature].name


def require_room(game: Game) -> None:
    if len(game.prepared) + sum(character.hero is None for character in game.characters.values()) >= MAX_ENEMIES:
        raise TooMany(f"A campaign holds {MAX_ENEMIES} enemies at most. Retire some first.")


def prepare(turn: Turn[Game], enemy: Character, plural: bool | None) -> Events:
    enemy = replace(enemy, plural=is_plural(enemy.name, plural))
    others = (*turn.game.characters.values(), *turn.game.prepared.values())
    yield NpcPrepared(enemy.numbered_among(others)).shown_to(GMS)


class PrepareCreature(Command, tag="prepare-creature"):
    """Ready an enemy from the bestiary, in secret."""

    senders = GM_ONLY

    creature: Creature
    name: Name | None = None
    """What to call it, if not by its kind."""
    extras: Powers = ()
    """Any of the entry's optional powers, such as a cult leader's rituals."""
    abilities: Abilities = ()
    plural: Plural = None

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game)
        beast = BESTIARY[self.creature]
        foreign = [
            Fault(f"/extras/{index}", f"{power_name(power)} is not an extra of the {beast.name}.")
            for index, power in enumerate(self.extras)
            if power not in beast.extras
        ]
        refuse_sheet([*foreign, *ability_faults(self.abilities, "/abilities")])

    def decide(self, turn: Turn[Game]) -> Events:
        beast = BESTIARY[self.creature]
        name, powers = self.name or beast.name, distinct(beast.powers + self.extras)
        enemy = Character(turn.fresh_id("c"), name, None, beast.stats, powers, None, beast.id, self.abilities)
        yield from prepare(turn, enemy, self.plural)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for beast in BESTIARY.values():
            inputs: dict[str, Input] = {"name": name_input("Name")}
            if beast.extras:
                inputs["extras"] = subset("Extras", beast.extras, power_name, hint=lambda power: POWERS[power].summary)
            yield cls(beast.id, beast.name).offer(beast.name, **inputs).under("Prepare an enemy")


class PrepareNpc(Command, tag="prepare-npc"):
    """Ready an enemy of your own making, in secret."""

    senders = GM_ONLY

    sheet: EnemySheet

    def check(self, at: Situation[Game]) -> None:
        require_room(at.game)
        powers = power_faults(self.sheet.powers, "/sheet/powers", None)
        refuse_sheet([*powers, *ability_faults(self.sheet.abilities, "/sheet/abilities")])

    def choices(self, at: Situation[Game]) -> Choices:
        return power_choices(self.sheet.powers, "/sheet/powers", None)

    def decide(self, turn: Turn[Game]) -> Events:
        sheet = self.sheet
        enemy = Character(turn.fresh_id("c"), sheet.name, None, sheet.stats, sheet.powers, abilities=sheet.abilities)
        if has_trait(enemy, "no-charisma"):
            enemy = replace(enemy, stats=replace(sheet.stats, charismatic=0))
        yield from prepare(turn, enemy, sheet.plural)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(SAMPLE_ENEMY).offer("Invent an enemy", sheet=new_sheet("Sheet"))


class BringIn(common.BringIn, tag="bring-in"):
    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        for character in (known_or_prepared(at, each) for each in self.characters):
            require_alive(character)
            if character.id in at.game.scene.cast:
                raise NothingChanges(told_of(at.names, character.id, "is in the scene already."))
            if character.hand not in at.game.hands:
                require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from enter(turn, distinct(self.characters))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if waiting := [character.id for character in not_in_scene(at.game) if at.allows(cls((character.id,)))]:
            hint = partial(hints.about_entering, at.game)
            who = deliberate(subset("Who", waiting, at.name, least=1, most=OFFERED_AT_ONCE, hint=hint))
            yield cls((waiting[0],)).offer("Bring into the scene", characters=who)


class Dismiss(common.Dismiss[Game], tag="dismiss"):
    def check(self, at: Situation[Game]) -> None:
        require_in_scene(at, known(at, self.character).id)
        require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterLeft(self.character)

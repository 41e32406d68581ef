"""Stress, corruption, new powers, and losing a hero to them."""

from functools import partial

from msgspec.structs import replace

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.data.essences import ESSENCES
from tablelog_domain.games.cthulu.data.powers import POWERS, power_name
from tablelog_domain.games.cthulu.model.characters import Character, Hero
from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import TRACK, PowerId
from tablelog_domain.games.cthulu.rules import hands
from tablelog_domain.games.cthulu.rules.figures import charisma_cap
from tablelog_domain.games.cthulu.rules.guards import NotAHero, cards_on_table, require_alive
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import own_characters, require_own
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import CannotAct, CannotAfford, NoSession, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId

STRESS_DRAW = 2


class PowerUnavailable(Refusal):
    """The hero has that power already, lacks what it requires, or is of another essence."""


class StressTaken(PublicEvent, tag="stress-taken"):
    """A hero takes stress."""

    character: CharacterId
    amount: int
    """How many points."""
    for_cards: bool = False
    """Whether the hero chose it, to draw cards."""

    def apply(self, game: Game) -> Game:
        return game.with_hero(self.character, stress=game.hero(self.character).stress + self.amount)

    def describe(self, names: Names) -> str:
        deed = "digs deep for more cards, and takes" if self.for_cards else "takes"
        return f"{names[self.character]} {deed} {self.amount} stress."


class CorruptionDeepened(PublicEvent, tag="corruption-deepened"):
    """A full stress track becomes a level of corruption and a power point."""

    character: CharacterId
    stress: int
    """The stress that is left."""
    corruption: int
    """The new level."""
    power_points: int | None = None
    """The power points that the hero now has. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        points = self.power_points
        if points is None:
            points = legacy.power_points_after_corruption(game, self.character)
        return game.with_hero(self.character, stress=self.stress, corruption=self.corruption, power_points=points)

    def describe(self, names: Names) -> str:
        return f"The strain is too much: {names[self.character]}'s corruption deepens to {self.corruption}."


class PowerGained(PublicEvent, tag="power-gained"):
    """A hero gains a power, by giving in or by spending power points."""

    retractable = True

    character: CharacterId
    power: PowerId
    points_spent: int
    """The power points that it cost, or 0 if the hero gave in."""
    corruption: int
    """The hero's corruption afterwards."""

    def apply(self, game: Game) -> Game:
        points = game.hero(self.character).power_points - self.points_spent
        game = game.with_hero(self.character, corruption=self.corruption, power_points=points)
        return game.with_character(self.character, powers=(*game.characters[self.character].powers, self.power))

    def describe(self, names: Names) -> str:
        name, power = names[self.character], power_name(self.power)
        if self.points_spent:
            return f"{name} spends {counted(self.points_spent, 'power point')} and grows into {power}."
        return f"{name} gives in and gains {power}; corruption stands at {self.corruption}."


class CharismaReduced(PublicEvent, tag="charisma-reduced"):
    """Corruption, or the power Faceless, lowers Charismatic for good."""

    retractable = True

    character: CharacterId
    charismatic: int
    """The new score."""

    def apply(self, game: Game) -> Game:
        stats = replace(game.characters[self.character].stats, charismatic=self.charismatic)
        return game.with_character(self.character, stats=stats)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} grows harder to look at: Charismatic falls to {self.charismatic}."


class CharacterLost(PublicEvent, tag="character-lost"):
    """A hero's corruption has reached 10. The GM runs the character from now on, as an enemy."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, seat=None)

    def describe(self, names: Names) -> str:
        return f"Nothing human is left of {names[self.character]}, who now belongs to the GM."


def cap_charisma(turn: Turn[Game], character: str) -> Events:
    changed = turn.game.characters[character]
    if changed.stats.charismatic > (cap := charisma_cap(changed)):
        yield CharismaReduced(character, cap)


def take_stress(turn: Turn[Game], character: str, amount: int, for_cards: bool = False) -> Events:
    yield StressTaken(character, amount, for_cards)
    hero = turn.game.hero(character)
    if hero.stress >= TRACK:
        left = hero.stress - TRACK if turn.game.options.stress_carries_over else 0
        yield CorruptionDeepened(character, left, min(TRACK, hero.corruption + 1), hero.power_points + 1)
        yield from cap_charisma(turn, character)


def stress_warning(hero: Hero) -> str:
    """For a move that costs one point."""
    if hero.stress + 1 < TRACK:
        return f"Stress rises to {hero.stress + 1}. At {TRACK} it becomes corruption."
    return f"Stress fills its track. {_corruption_becomes(hero.corruption + 1)}"


def _corruption_becomes(level: int) -> str:
    return f"Corruption reaches {TRACK}: the GM takes your hero." if level >= TRACK else f"Corruption goes to {level}."


def lose_the_corrupted(turn: Turn[Game]) -> Events:
    """A hero at the end of the corruption track passes to the GM, once no card is on the table."""
    if not cards_on_table(turn.game):
        for character in turn.game.characters.values():
            if character.seat and character.hero and character.hero.corruption >= TRACK:
                yield CharacterLost(character.id)


def own_hero(at: Situation[Game], character: str) -> tuple[Character, Hero]:
    found = require_own(at, character)
    if found.as_hero is None:
        raise NotAHero(f"Only a hero can do that, not {found.label}.")
    require_alive(found)
    if found.as_hero.corruption >= TRACK:
        raise CannotAct(f"{found.label} has nothing left to give.")
    return found, found.as_hero


class DrawOnStress(Command, tag="draw-on-stress"):
    """Take a point of stress to draw two cards: at any time during a session, as often as you like."""

    senders = PLAYERS_ONLY

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        own_hero(at, self.character)
        if not at.game.in_session:
            raise NoSession
        if at.seat.id not in at.game.hands:
            raise CannotAct("You are dealt in once the cards on the table are settled.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from take_stress(turn, self.character, 1, for_cards=True)
        yield from hands.draw(turn, turn.seat.id, STRESS_DRAW)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in own_characters(at):
            if character.hero:
                action = cls(character.id).offer("take 1 stress, draw 2 cards").under(character.label)
                yield action.with_warning(stress_warning(character.hero))


class _TakePower(Command):
    character: CharacterId
    power: PowerId

    def check(self, at: Situation[Game]) -> None:
        character, hero = own_hero(at, self.character)
        name, needed = power_name(self.power), POWERS[self.power].requires
        if self.power not in ESSENCES[hero.essence].powers:
            raise PowerUnavailable(f"{name} is not a power of the {ESSENCES[hero.essence].name} essence.")
        if self.power in character.powers:
            raise PowerUnavailable(f"{character.label} has {name} already.")
        if needed and needed not in character.powers:
            raise PowerUnavailable(f"{name} needs {power_name(needed)}.")

    @classmethod
    def _price(cls, hero: Hero, power: PowerId) -> str:
        raise NotImplementedError

    @classmethod
    def _hint(cls, hero: Hero, power: PowerId) -> str:
        return f"{POWERS[power].summary} {cls._price(hero, power)}"

    @classmethod
    def _offers(cls, at: Situation[Game], label: str) -> Actions:
        for character in own_characters(at):
            on_sheet = ESSENCES[character.hero.essence].powers if character.hero else ()
            if powers := [power for power in on_sheet if at.allows(cls(character.id, power))]:
                priced = choice("Power", powers, power_name, hint=partial(cls._hint, at.game.hero(character.id)))
                yield cls(character.id, powers[0]).offer(label, power=deliberate(priced)).under(character.label)


class GiveIn(_TakePower, tag="give-in"):
    """Gain a power at once, and its cost in corruption. Reaching 10 loses the hero when the action ends."""

    def decide(self, turn: Turn[Game]) -> Events:
        corruption = turn.game.hero(self.character).corruption + POWERS[self.power].cost
        yield PowerGained(self.character, self.power, 0, max(1, min(TRACK, corruption)))
        yield from cap_charisma(turn, self.character)

    @classmethod
    def _price(cls, hero: Hero, power: PowerId) -> str:
        return _corruption_becomes(max(1, hero.corruption + POWERS[power].cost))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls._offers(at, "give in to the corruption")


class BuyPower(_TakePower, tag="buy-power"):
    """Spend banked power points on a power, with no further corruption."""

    def check(self, at: Situation[Game]) -> None:
        super().check(at)
        cost, points = POWERS[self.power].cost, at.game.hero(self.character).power_points
        if cost < 0:
            raise PowerUnavailable(f"{power_name(self.power)} is not bought. Give in to take it.")
        if cost > points:
            raise CannotAfford(f"{power_name(self.power)} costs {cost}, and the hero has banked {points}.")

    def decide(self, turn: Turn[Game]) -> Events:
        corruption = turn.game.hero(self.character).corruption
        yield PowerGained(self.character, self.power, POWERS[self.power].cost, corruption)
        yield from cap_charisma(turn, self.character)

    @classmethod
    def _price(cls, hero: Hero, power: PowerId) -> str:
        return f"Costs {POWERS[power].cost} of your {counted(hero.power_points, 'power point')}."

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls._offers(at, "spend power points")

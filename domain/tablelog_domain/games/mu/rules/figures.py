"""A character's derived figures: ratings, stress boxes, consequence slots, weapons and protection."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from tablelog_domain.games.mu.data.arms import FIST, WORDS
from tablelog_domain.games.mu.data.skills import POOL_OF
from tablelog_domain.games.mu.model import stunts
from tablelog_domain.games.mu.model.arms import Weapon
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import MAX_POINTS, SKILLS, Harm, Pool, Severity, StressTrack
from tablelog_domain.games.mu.model.traits import NO_TRAITS, Traits, ratings_of, whole
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.seats import EVERYONE, GMS, Audience

S = TypeVar("S")
BASE_CAPACITY = 2
MAX_STUNT_STRESS = 40
GROUP_BONUSES = ((10, 4), (7, 3), (4, 2), (2, 1))


def group_bonus(size: int) -> int:
    return next((bonus for least, bonus in GROUP_BONUSES if size >= least), 0)


def fate_cap(character: Character) -> int:
    """The most plain fate points that a character can hold."""
    if character.demon:
        return (character.demon.power + 1) // 2
    return 0 if character.minions or character.sorcerer else MAX_POINTS


def audience_of(*characters: Character) -> Audience:
    """Who may see the dice, the workings and the stress of these characters."""
    return GMS if any(character.screened for character in characters) else EVERYONE


def named_in(ratings: dict[str, int], typed: str) -> str | None:
    return typed if typed in ratings else next((skill for skill in ratings if same_name(skill, typed)), None)


class Figure:
    """A character with the demons that serve it.

    A demon lends only what the table knows of. Its veiled parts never reach its master's rolls, which are public.
    """

    def __init__(self, character: Character, veil: Traits = NO_TRAITS, servants: tuple[Character, ...] = ()) -> None:
        self.character = character
        self.traits = whole(character.traits, veil)
        self.lent = [stunt for demon in servants for stunt in demon.traits.stunts if stunts.serves_user(stunt)]
        self.stunts = [stunt for stunt in self.traits.stunts if not stunts.serves_user(stunt)] + self.lent
        self.ratings: dict[str, int] = (
            dict.fromkeys(SKILLS, self.traits.quality) if character.minions else ratings_of(self.traits)
        )
        self.knowledges = {knowledge.name for knowledge in self.traits.knowledges}
        self.conferred: dict[str, str] = {}
        """The skills whose rating is a demon's, with that demon."""
        for demon in servants:
            self._take_conferred(demon)

    def _take_conferred(self, demon: Character) -> None:
        for stunt in demon.traits.stunts:
            if not isinstance(stunt, stunts.ConferStunt):
                continue
            theirs = ratings_of(demon.traits)
            if skill := named_in(theirs, stunt.skill):
                mine = named_in(self.ratings, skill) or skill
                if theirs[skill] > self.ratings.get(mine, -1):
                    self.ratings[mine], self.conferred[mine] = theirs[skill], demon.id
                    if not any(
                        isinstance(other, stunts.SkillStunt) and other.name == skill for other in demon.traits.stunts
                    ):
                        self.knowledges.add(mine)

    def having(self, kind: type[S]) -> list[S]:
        return [stunt for stunt in self.stunts if isinstance(stunt, kind)]

    def skill(self, typed: str) -> str | None:
        return named_in(self.ratings, typed)

    def pools(self, skill: str) -> tuple[Pool, ...]:
        """The types of aspect that match a skill. A demon's invented skill has none."""
        if skill not in POOL_OF:
            return ("past",) if skill in self.knowledges else ()
        sorcerer = self.character.sorcerer
        return (POOL_OF[skill], "past") if sorcerer and skill in sorcerer.package else (POOL_OF[skill],)

    def capacity(self, track: StressTrack) -> int:
        if self.character.minions:
            return self.traits.quality
        return BASE_CAPACITY + self.ratings["blood" if track == "health" else "cool"] // 2

    def slots(self, severity: Severity) -> int:
        if self.character.minions:
            return 0
        more = sum(stunt.severity == severity for stunt in self.having(stunts.ConsequenceStunt))
        return 1 + more * (2 if severity == "mild" else 1)

    def free_slots(self, severity: Severity) -> int:
        return max(0, self.slots(severity) - sum(aspect.severity == severity for aspect in self.traits.aspects))

    @property
    def weapons(self) -> list[Weapon]:
        stacks: dict[str, Weapon] = {}
        for stunt in self.having(stunts.WeaponStunt):
            first = Weapon(stunt.name, stunt.skill, 0, stunt.harm, 0, stunt.reach)
            stack = stacks.get(stunt.name.casefold(), first)
            stacks[stunt.name.casefold()] = replace(
                stack, stress=min(stack.stress + stunts.STUNT_BONUS, MAX_STUNT_STRESS)
            )
        return [*self.character.kit.in_hand, *stacks.values(), FIST, *WORDS]

    @property
    def impairment(self) -> int:
        return sum(armour.impairment for armour in self.character.kit.worn)

    def protection(self, harm: Harm, conducted: bool = False) -> int:
        worn = [] if harm == "mental" else self.character.kit.worn
        mundane = sum(armour.protection for armour in worn if not (conducted and armour.metal))
        return mundane + stunts.STUNT_BONUS * sum(stunt.against == harm for stunt in self.having(stunts.ArmourStunt))


def servants_by_master(game: Game) -> dict[str, tuple[Character, ...]]:
    servants: dict[str, tuple[Character, ...]] = {}
    for character in game.characters.values():
        if character.demon and (master := character.demon.master) and not character.has("taken-out"):
            servants[master] = (*servants.get(master, ()), character)
    return servants


def figure_of(game: Game, character: str) -> Figure:
    """Veiled parts included, so a guard may use it only once it knows that the sender runs the character."""
    return figures_of(game, (character,))[0]


def figures_of(game: Game, characters: Iterable[str]) -> list[Figure]:
    """As `figure_of`, with one search for the demons of all."""
    servants = servants_by_master(game)
    return [Figure(game.characters[key], game.veils.get(key, NO_TRAITS), servants.get(key, ())) for key in characters]


def followers(game: Game, leader: str) -> list[Character]:
    return [character for character in game.cast if character.minions and character.minions.leader == leader]


def by_quickness(game: Game, characters: Iterable[str]) -> dict[str, tuple[int, int]]:
    """A key that sorts them by Sense and then Cool, the highest first."""
    return {f.character.id: (-f.ratings["sense"], -f.ratings["cool"]) for f in figures_of(game, characters)}

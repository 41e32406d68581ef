"""The state of a campaign. What is veiled is kept apart from what the table knows."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model.arms import Weapon
from tablelog_domain.games.mu.model.characters import Character, Demon, EntryId, Minions, Sorcerer
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.purposes import Parley, Purpose, Sorcery
from tablelog_domain.games.mu.model.terms import AspectId, Condition, SkillName, StoryPhase, StressTrack, ZoneName
from tablelog_domain.games.mu.model.traits import Aspect, Traits
from tablelog_domain.kernel.values import NOT_BLANK, CharacterId, Name, PromptId, SeatId, Text, Value, minus, put

MAX_PARAGRAPH = 2_000
Paragraph = Annotated[
    str, Meta(min_length=1, max_length=MAX_PARAGRAPH, pattern=NOT_BLANK, description="A paragraph of plain text.")
]
Dice = Annotated[tuple[int, ...], Meta(description="Fate dice, each -1, 0 or 1.")]


class DictionaryEntry(Value):
    """A piece of the setting, written at the table."""

    id: EntryId
    title: Name
    text: Paragraph
    seat: SeatId
    """Who wrote it."""


class ToldTale(Value):
    """What was told of one phase of a sorcerer's story."""

    character: CharacterId
    phase: StoryPhase
    text: Text


class Modifier(Value):
    """One thing that is added to the dice."""

    source: Literal[
        "skill", "stunt", "armour", "group", "supplemental", "full-defence", "spin", "aspect", "secondary", "surprise"
    ]
    """The rule that it comes from."""
    name: str
    """What to call it."""
    amount: int
    """What it adds, or takes away if negative."""


class Invocation(Value):
    """An aspect that has been used on a roll."""

    name: Name
    bearer: CharacterId | None
    """Whom it is on, or null for the scene."""
    bonus: int
    """What it added: 2, 3, or 0 for a reroll."""
    aspect: AspectId | None = None
    """Its id, which tells it from others of that name. Null for a lasting aspect, whose name is enough."""


class Workings(Value):
    """The dice and modifiers that add up to one side's total."""

    skill: SkillName
    modifiers: tuple[Modifier, ...]
    weapon: Weapon | None = None
    dice: Dice = ()
    invoked: tuple[Invocation, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(modifier.amount for modifier in self.modifiers)


class Contest(Value):
    """One roll, from its declaration until every side has accepted its total."""

    prompt: str
    actor: str
    target: str | None
    purpose: Purpose
    intent: str
    difficulty: int | None
    """What the actor must reach besides the target's total: a difficulty, or the strength of a block."""
    spin: str | None = None
    workings: dict[str, Workings] = {}
    """Missing for a screened character, in a game that was folded from a player's events."""
    totals: dict[str, int] = {}
    standing: tuple[str, ...] = ()
    """Those who have accepted the roll as it is now."""
    tagged: tuple[str, ...] = ()
    """Those who are owed a point, once for each paid tag on them."""
    resisting: str | None = None
    """A demon that rolls no dice, but may add aspects to its Power. It has a total once it has done so."""
    out_of_turn: bool = False

    @property
    def sides(self) -> tuple[str, ...]:
        return (self.actor, self.target) if self.target else (self.actor,)

    @property
    def invokers(self) -> tuple[str, ...]:
        """Those who may still use an aspect on it."""
        return minus((*self.sides, self.resisting) if self.resisting else self.sides, *self.standing)

    @property
    def waiting(self) -> tuple[str, ...]:
        invokers = self.invokers
        return (*invokers, self.spin) if self.spin and self.spin not in invokers + self.standing else invokers

    @property
    def shifts(self) -> int:
        defence = self.totals[self.target] if self.target else self.totals.get(self.resisting or "")
        return self.totals[self.actor] - max((bar for bar in (defence, self.difficulty) if bar is not None), default=0)

    def opponent_of(self, character: str) -> str | None:
        """A demon rolls no dice in a rite or a parley, but the roll is against it all the same."""
        if character != self.actor:
            return self.actor
        return self.purpose.demon if isinstance(self.purpose, Sorcery | Parley) else self.target


class Terms(Value):
    """How someone leaves a conflict that they have lost."""

    text: Text
    dies: bool = False
    """Whether it is the character's end."""


class Hit(Value):
    """A hit that has landed, until its stress is marked or its victim's terms are settled."""

    prompt: str
    attacker: str
    target: str
    track: StressTrack
    stage: Literal["taking-hit", "offering-terms", "weighing-terms", "ruling"] = "taking-hit"
    stress: int = 0
    """0 for a screened target, in a game that was folded from a player's events."""
    absorbed: int = 0
    terms: Terms | None = None
    taken_out: bool = False
    conceded: bool = False
    refused: bool = False
    """Whether the attacker has refused terms since the target was taken out."""

    @property
    def left(self) -> int:
        return max(0, self.stress - self.absorbed)


class Ritual(Value):
    """A new demon, until its sheet is written."""

    prompt: PromptId
    sorcerer: CharacterId
    demon: CharacterId
    shifts: int
    """The sorcerer's best roll less the demon's Power. Above 0 they define the demon; below, they veil it."""
    stage: Literal["in-contact", "defining", "completing"]
    """The sorcerer may go on to summon it; then spends shifts; then the GM writes the rest."""


class OpenCompel(Value):
    """An aspect that is making trouble for a character."""

    prompt: PromptId
    character: CharacterId
    aspect: Aspect
    text: Text
    stakes: int = 1
    """How many points accepting gives, and buying off costs."""
    hope: int = 0
    """The Hope put up to buy it off, which is spent unless the GM escalates."""
    despair: int = 0
    """The Despair put up to buy it off, which is spent unless the GM escalates."""
    proposed_by: SeatId | None = None
    """The player who suggests it, until the GM takes it up."""

    @property
    def refused(self) -> bool:
        return self.hope + self.despair > 0


class Border(Value):
    """Where two zones meet."""

    zones: Annotated[tuple[ZoneName, ...], Meta(min_length=2, max_length=2)]
    cost: Annotated[int, Meta(ge=0, le=10)] = 0
    """The shifts that crossing takes beyond the usual one."""


class Guard(Value):
    """A block that stands until its maker next acts."""

    character: CharacterId
    """Who made it."""
    ward: CharacterId | None
    """Whom it guards, if not a zone."""
    zone: ZoneName | None
    strength: int
    """The total to beat."""


class Conflict(Value):
    zones: tuple[str, ...]
    borders: tuple[Border, ...]
    order: tuple[str, ...]
    places: dict[str, str]
    rounds: int = 0
    in_round: bool = False
    queue: tuple[str, ...] = ()
    """Those who have yet to act this round."""
    up: str | None = None
    prompt: str = ""
    held: tuple[str, ...] = ()
    hurried: bool = False
    """Whether whoever is up has taken a supplemental action."""
    full_defence: tuple[str, ...] = ()
    guards: tuple[Guard, ...] = ()
    spin: str | None = None
    surprised: tuple[str, ...] = ()
    """Those whose next defence is Mediocre."""
    engaged: tuple[str, ...] = ()
    """On ground of one zone, the archers who were attacked hand to hand since they last acted."""


class Scene(Value):
    title: str
    cast: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()
    """Those who have been in it, and so have had its fate point."""
    aspects: tuple[Aspect, ...] = ()
    answered: tuple[str, ...] = ()
    """The new demons that have answered a call in it."""


class SceneReset(Value):
    """What the end of a scene changes for one character."""

    character: CharacterId
    aspects: tuple[AspectId, ...] = ()
    """The aspects that end."""
    tags: tuple[AspectId, ...] = ()
    """The aspects that lose their free tag."""
    items: tuple[Name, ...] = ()
    """The dropped items that it has in hand again."""
    conditions: tuple[Condition, ...] = ()
    """The conditions that end."""
    detached: bool = False
    """Whether it is a group of minions that stops following its leader."""


class Game(Value):
    options: Options
    characters: dict[str, Character] = {}
    prepared: dict[str, Character] = {}
    """Characters that only the GMs know of."""
    veils: dict[str, Traits] = {}
    """What only the GMs know of each character."""
    dictionary: tuple[DictionaryEntry, ...] = ()
    tales: tuple[ToldTale, ...] = ()
    doom: int = 0
    despair_spent: int = 0
    doom_gained: int = 0
    sessions: int = 0
    in_session: bool = False
    scenes: int = 0
    scene: Scene | None = None
    conflict: Conflict | None = None
    contest: Contest | None = None
    hit: Hit | None = None
    ritual: Ritual | None = None
    compels: dict[str, OpenCompel] = {}
    claims: dict[str, str] = {}
    """The prompt that asks the GM about each sorcerer's extra points."""
    crises: dict[str, str] = {}
    """The prompt of each sorcerer in crisis."""

    @property
    def cast(self) -> list[Character]:
        return [self.characters[character] for character in self.scene.cast] if self.scene else []

    @property
    def the_scene(self) -> Scene:
        assert self.scene is not None
        return self.scene

    @property
    def the_conflict(self) -> Conflict:
        assert self.conflict is not None
        return self.conflict

    @property
    def the_contest(self) -> Contest:
        assert self.contest is not None
        return self.contest

    @property
    def the_hit(self) -> Hit:
        assert self.hit is not None
        return self.hit

    @property
    def the_ritual(self) -> Ritual:
        assert self.ritual is not None
        return self.ritual

    def sorcerer(self, character: str) -> Sorcerer:
        sorcerer = self.characters[character].sorcerer
        assert sorcerer is not None
        return sorcerer

    def demon(self, character: str) -> Demon:
        demon = self.characters[character].demon
        assert demon is not None
        return demon

    def minions(self, character: str) -> Minions:
        minions = self.characters[character].minions
        assert minions is not None
        return minions

    def veil(self, character: str) -> Traits:
        return self.veils.get(character) or Traits()

    def adding(self, character: Character) -> "Game":
        return replace(self, characters=put(self.characters, character.id, character))

    def with_character(self, character: str, **changes: Any) -> "Game":
        return self.adding(replace(self.characters[character], **changes))

    def with_sorcerer(self, character: str, **changes: Any) -> "Game":
        return self.with_character(character, sorcerer=replace(self.sorcerer(character), **changes))

    def with_tale(self, character: str, phase: StoryPhase, text: str) -> "Game":
        """It replaces any earlier telling. The tales of those who have left the game go too."""
        kept = [
            it
            for it in self.tales
            if it.character in self.characters and (it.character, it.phase) != (character, phase)
        ]
        return replace(self, tales=(*kept, ToldTale(character, phase, text)) if text.strip() else tuple(kept))

    def with_demon(self, character: str, **changes: Any) -> "Game":
        return self.with_character(character, demon=replace(self.demon(character), **changes))

    def with_minions(self, character: str, **changes: Any) -> "Game":
        return self.with_character(character, minions=replace(self.minions(character), **changes))

    def with_kit(self, character: str, **changes: Any) -> "Game":
        return self.with_character(character, kit=replace(self.characters[character].kit, **changes))

    def with_traits(self, character: str, veiled: bool = False, **changes: Any) -> "Game":
        if veiled:
            return replace(self, veils=put(self.veils, character, replace(self.veil(character), **changes)))
        return self.with_character(character, traits=replace(self.characters[character].traits, **changes))

    def with_scene(self, **changes: Any) -> "Game":
        return replace(self, scene=replace(self.the_scene, **changes))

    def with_conflict(self, **changes: Any) -> "Game":
        return replace(self, conflict=replace(self.the_conflict, **changes))

    def with_contest(self, **changes: Any) -> "Game":
        return replace(self, contest=replace(self.the_contest, **changes))

    def with_hit(self, **changes: Any) -> "Game":
        return replace(self, hit=replace(self.the_hit, **changes))

    def with_compel(self, character: str, **changes: Any) -> "Game":
        return replace(self, compels=put(self.compels, character, replace(self.compels[character], **changes)))

"""What the rules need next. Sheets and stones are kept apart from characters, since the enemies' are secret."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.characters import Money, OwnEdge, Sheet
from tablelog_domain.games.hellfrost.model.contests import Contest
from tablelog_domain.games.hellfrost.model.dice import Modifier
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import (
    ACTION_DECK,
    GM,
    RUNE_IDS,
    ActionCard,
    Condition,
    EdgeId,
    EffectKind,
    Ground,
    Light,
    RuneId,
    Side,
    Stone,
    Trapping,
    Until,
)
from tablelog_domain.kernel.seats import EVERYONE, GMS, Audience
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, SeatId, Value, put

EffectId = Annotated[str, Meta(min_length=1, max_length=64, description="An effect's id.")]
WareId = Annotated[str, Meta(min_length=1, max_length=64, description="The id of something on sale.")]


class Effect(Value):
    """Something that holds for a while: a rune's power, or what a trick or a grapple leaves behind."""

    id: EffectId
    kind: EffectKind
    until: Until
    last_round: int | None = None
    """The round at whose end it is over, at the latest."""
    rune: RuneId | None = None
    other: CharacterId | None = None
    """The foe of a Drop or an advantage, the holder of a grapple, or a puppet's master."""
    turn_of: CharacterId | None = None
    """Whose turn it ends with, if it does."""
    amount: int = 0
    """Its size, if it has one."""
    trappings: tuple[Trapping, ...] = ()
    """What a resistance is against. Empty for all magic."""
    grounds: tuple[Ground, ...] = ()
    """The ground that sure footing crosses."""


class Loan(Value):
    """An Edge that Tiw's rune lends."""

    effect: EffectId
    edge: EdgeId | None
    own_edge: Name | None
    """An Edge of the table's own, instead."""
    weapon: Name | None
    """The weapon, for Trademark Weapon."""


class Character(Value):
    """What everyone can see of a character."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    side: Side
    wild_card: bool
    """False for an Extra or a ship."""
    ship: bool = False
    """Whether it is a ship, which takes damage and never acts."""
    size: int = 0
    """0 for a human."""
    wounds: int = 0
    """From 0 to 3."""
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    aboard: CharacterId | None = None
    """The ship that it travels on."""

    def has(self, condition: Condition) -> bool:
        return condition in self.conditions

    @property
    def is_down(self) -> bool:
        return "incapacitated" in self.conditions or "dead" in self.conditions

    @property
    def is_gone(self) -> bool:
        """Whether nothing more can happen to it."""
        return "dead" in self.conditions or ("incapacitated" in self.conditions and not self.wild_card)

    @property
    def is_raging(self) -> bool:
        return "berserk" in self.conditions or self.under("rage") is not None

    @property
    def is_held(self) -> bool:
        return "entangled" in self.conditions or self.under("grappled") is not None

    def under(self, kind: EffectKind, other: str | None = None) -> Effect | None:
        for effect in self.effects:
            if effect.kind == kind and other in (None, effect.other):
                return effect
        return None


class Working(Value):
    """The best try at the roll in hand. Only those who may see the roller's sheet have it."""

    total: int = 0
    modifiers: tuple[Modifier, ...] = ()
    critical: bool = False
    lowest: bool = False


class Go(Value):
    """One character's turn."""

    character: str
    stage: Literal["up", "queued", "declared", "acting"]
    prompt: str = ""
    actions: int = 1
    taken: int = 0
    spent: bool = False
    """Whether recovering, or obeying a master, has used up the turn."""
    watchers: tuple[str, ...] = ()
    weapons: tuple[str | None, ...] = ()
    moved: bool = False
    ran: bool = False
    shot: bool = False
    still: bool = False
    foreseen: bool = False
    wounds_then: int | None = None
    """Set by a tied interrupt: the turn is played as things stood before it."""
    steeled: tuple[str, ...] = ()
    daunted: tuple[str, ...] = ()


class Spare(Value):
    """The extra action card that Hoenir's rune gives, before it is kept or given."""

    prompt: PromptId
    character: CharacterId
    card: ActionCard


class Fight(Value):
    round: int = 0
    open: bool = False
    deck: tuple[ActionCard, ...] = ACTION_DECK
    joker_out: bool = False
    cards: dict[str, ActionCard] = {}
    spares: tuple[Spare, ...] = ()
    called: tuple[str, ...] = ()
    """Those whose turn has come up this round."""
    holding: tuple[str, ...] = ()
    turns: tuple[Go, ...] = ()
    """The last is in progress; those before it are interrupted, or come next."""
    struck: tuple[str, ...] = ()


class Ware(Value):
    """Something on sale."""

    id: WareId
    name: Name
    price: Money
    markup: int
    """What scarcity adds to the price, in percent."""


class Surroundings(Value):
    """What holds for a whole scene, unless a roll's circumstances say otherwise."""

    light: Light = "bright"
    ground: Ground = "clear"
    no_running: bool = False
    """Whether the ground forbids running."""


class Scene(Value):
    title: str
    surroundings: Surroundings
    cast: tuple[str, ...] = ()
    wares: tuple[Ware, ...] = ()
    passing: tuple[str, ...] = ()
    involved: tuple[str, ...] = ()
    """Outside a fight, those who have had a part in the contests now being settled."""


class Game(Value):
    options: Options
    characters: dict[str, Character] = {}
    sheets: dict[str, Sheet] = {}
    """Of every character, and of the prepared enemies."""
    loans: dict[str, tuple[Loan, ...]] = {}
    own_edges: tuple[OwnEdge, ...] = ()
    sessions: int = 0
    in_session: bool = False
    sets: int = 1
    pot: tuple[Stone, ...] = RUNE_IDS
    purses: dict[str, tuple[Stone, ...]] = {}
    dealt: dict[str, int] = {}
    scene: Scene | None = None
    fight: Fight | None = None
    contests: tuple[Contest, ...] = ()
    """The last is in hand; those before it wait."""
    working: Working = Working()

    @property
    def cast(self) -> list[Character]:
        return [self.characters[character] for character in self.scene.cast] if self.scene else []

    @property
    def go(self) -> Go | None:
        return self.fight.turns[-1] if self.fight and self.fight.turns else None

    @property
    def contest(self) -> Contest:
        return self.contests[-1]

    @property
    def the_scene(self) -> Scene:
        assert self.scene is not None
        return self.scene

    @property
    def the_fight(self) -> Fight:
        assert self.fight is not None
        return self.fight

    @property
    def the_go(self) -> Go:
        return self.the_fight.turns[-1]

    def go_of(self, character: str) -> Go | None:
        go = self.go
        return go if go and go.character == character else None

    def eyes_on(self, *holders: str | None) -> Audience:
        """Who may know what follows from these characters' sheets and stones."""
        for holder in holders:
            if holder and (holder not in self.characters or self.characters[holder].side == "enemies"):
                return GMS
        return EVERYONE

    def stones_of(self, character: str) -> tuple[Stone, ...]:
        own = self.purses.get(character, ())
        return own + self.purses.get(GM, ()) if self.characters[character].side == "enemies" else own

    def with_character(self, character: str, **changes: Any) -> "Game":
        return replace(self, characters=put(self.characters, character, replace(self.characters[character], **changes)))

    def with_scene(self, **changes: Any) -> "Game":
        return replace(self, scene=replace(self.the_scene, **changes))

    def with_fight(self, **changes: Any) -> "Game":
        return replace(self, fight=replace(self.the_fight, **changes))

    def with_go(self, **changes: Any) -> "Game":
        return self.with_fight(turns=(*self.the_fight.turns[:-1], replace(self.the_go, **changes)))

    def with_contest(self, **changes: Any) -> "Game":
        return replace(self, contests=(*self.contests[:-1], replace(self.contest, **changes)))

"""The game's state. Sheets and stones are kept apart from characters, since the enemies' are secret."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.characters import Character, Loan, Money, OwnEdge, Sheet
from tablelog_domain.games.hellfrost.model.contests import BestTry, Contest, Deed
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import GM, ActionCard, Ground, Light, Stone
from tablelog_domain.kernel.cards import without_cards
from tablelog_domain.kernel.seats import EVERYONE, GMS, Audience
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, Value, distinct, put, without

TurnStage = Literal["up", "queued", "declared", "acting"]
WareId = Annotated[str, Meta(min_length=1, max_length=64, description="The id of something on sale.")]


class CombatTurn(Value):
    """One character's turn."""

    character: str
    stage: TurnStage
    actions: int
    prompt: str = ""
    taken: int = 0
    spent: bool = False
    """Whether recovering, or obeying a master, has used up the turn."""
    watchers: tuple[str, ...] = ()
    """The foes on Hold who have yet to say whether they interrupt."""
    weapons: tuple[str | None, ...] = ()
    moved: bool = False
    ran: bool = False
    shot: bool = False
    still: bool = False
    foreseen: bool = False
    """Whether Rigr's rune won this turn its place."""
    wounds_at_tie: int | None = None
    """Set by a tied interrupt: the turn is played as things stood before it."""
    undaunted: tuple[str, ...] = ()
    daunted: tuple[str, ...] = ()
    """The attackers who failed Spirit against Eira's ward this turn. The `undaunted` passed."""
    planned: tuple[Deed, ...] = ()
    """What was declared ahead, and is yet to be done."""
    given: bool = False
    """Whether the circumstances of those deeds need not be asked of the GM."""
    ends: bool = False
    """Whether the turn ends by itself once it has no action left."""

    @property
    def has_action(self) -> bool:
        return not self.spent and self.taken < self.actions


class Spare(Value):
    """The extra action card that Hoenir's rune gives, before it is kept or given."""

    prompt: PromptId
    character: CharacterId
    card: ActionCard


class Fight(Value):
    round: int = 0
    open: bool = False
    deck: tuple[ActionCard, ...] = ()
    cards: dict[str, ActionCard] = {}
    spares: tuple[Spare, ...] = ()
    called: tuple[str, ...] = ()
    """Those whose turn has come up this round."""
    holding: tuple[str, ...] = ()
    turns: tuple[CombatTurn, ...] = ()
    """A stack: the last is in progress, and those before it were interrupted or come next."""
    first_strikes: tuple[str, ...] = ()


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
    undaunted: tuple[str, ...] = ()
    daunted: tuple[str, ...] = ()
    """As for a turn, in an ambush outside a fight."""


class Muster(Value):
    """How the GMs tell a prepared enemy from others."""

    number: int | None = None
    group: str | None = None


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
    pot: tuple[Stone, ...] = ()
    purses: dict[str, tuple[Stone, ...]] = {}
    dealt: dict[str, int] = {}
    """How many stones each holder has drawn as this session's allowance."""
    scene: Scene | None = None
    fight: Fight | None = None
    contests: tuple[Contest, ...] = ()
    """A stack: the last is being settled, and those before it wait."""
    best_try: BestTry = BestTry()
    musters: dict[str, Muster] = {}
    pace_bonuses: dict[str, int] = {}
    """What Edges add to Pace. It is recorded, since the first release's views had none."""

    @property
    def cast(self) -> list[Character]:
        return [self.characters[character] for character in self.scene.cast] if self.scene else []

    @property
    def current_turn(self) -> CombatTurn | None:
        return self.fight.turns[-1] if self.fight and self.fight.turns else None

    @property
    def contest(self) -> Contest:
        return self.contests[-1]

    @property
    def in_group(self) -> bool:
        """Whether contests are being settled side by side."""
        return bool(self.contests) and self.contest.deed.together

    @property
    def the_scene(self) -> Scene:
        assert self.scene is not None
        return self.scene

    @property
    def the_fight(self) -> Fight:
        assert self.fight is not None
        return self.fight

    @property
    def the_turn(self) -> CombatTurn:
        return self.the_fight.turns[-1]

    @property
    def moment(self) -> CombatTurn | Scene:
        """What a Spirit roll against Eira's ward holds for."""
        return self.current_turn or self.the_scene

    def turn_of(self, character: str) -> CombatTurn | None:
        turns = self.fight.turns if self.fight else ()
        return turns[-1] if turns and turns[-1].character == character else None

    def audience_for(self, *holders: str | None) -> Audience:
        """Who may see a result that depends on these characters' sheets or stones: only the GMs, for an enemy."""
        for holder in holders:
            if holder and (holder not in self.characters or self.characters[holder].side == "enemies"):
                return GMS
        return EVERYONE

    def stones_of(self, character: str) -> tuple[Stone, ...]:
        own = self.purses.get(character, ())
        return own + self.purses.get(GM, ()) if self.characters[character].side == "enemies" else own

    def with_character(self, character: str, **changes: Any) -> "Game":
        return replace(self, characters=put(self.characters, character, replace(self.characters[character], **changes)))

    def with_sheet(self, character: str, sheet: Sheet) -> "Game":
        return replace(self, sheets=put(self.sheets, character, sheet))

    def without_character(self, gone: str) -> "Game":
        others = without(self.characters, gone).items()
        left = {key: replace(each, aboard=None) if each.aboard == gone else each for key, each in others}
        game = replace(self, musters=without(self.musters, gone), pace_bonuses=without(self.pace_bonuses, gone))
        return replace(game, characters=left, sheets=without(self.sheets, gone), dealt=without(self.dealt, gone))

    def with_scene(self, **changes: Any) -> "Game":
        return replace(self, scene=replace(self.the_scene, **changes))

    def with_fight(self, **changes: Any) -> "Game":
        return replace(self, fight=replace(self.the_fight, **changes))

    def with_cards_drawn(self, *cards: ActionCard) -> "Game":
        return self.with_fight(deck=without_cards(self.the_fight.deck, cards))

    def with_turn(self, **changes: Any) -> "Game":
        turns = self.the_fight.turns
        return self.with_fight(turns=(*turns[:-1], replace(turns[-1], **changes)))

    def with_contest(self, **changes: Any) -> "Game":
        return replace(self, contests=(*self.contests[:-1], replace(self.contest, **changes)))

    def with_contest_opened(self, deed: Deed) -> "Game":
        game = self
        if self.fight is None:
            cast = (*filter(None, [deed.character]), *deed.targets)
            game = self.with_scene(involved=distinct(self.the_scene.involved + cast))
        return replace(game, contests=(*self.contests, Contest(deed)))

    def with_roll_of(self, character: str) -> "Game":
        """Of the contests that are settled side by side, makes this character's the current one."""
        *below, current = self.contests
        parked = (*below, replace(current, best_try=current.best_try or self.best_try))
        chosen = next(each for each in reversed(parked) if each.deed.concerns == character)
        rest = [each for each in parked if each is not chosen]
        return replace(self, contests=(*rest, replace(chosen, best_try=None)), best_try=chosen.best_try or BestTry())

    def without_contest(self) -> "Game":
        return replace(self, contests=self.contests[:-1])


def without_stones(stones: tuple[Stone, ...], gone: Iterable[Stone]) -> tuple[Stone, ...]:
    """Removes one of each, since a second set has twins. A stone may be missing from a player's fold of the log."""
    left = list(stones)
    for stone in gone:
        if stone in left:
            left.remove(stone)
    return tuple(left)

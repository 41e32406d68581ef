"""The pot: drawing stones, earning them, spending them and putting them back."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.hindrances import hindrances_of
from tablelog_domain.games.hellfrost.data.runes import KNACKS, stone_label, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game, without_stones
from tablelog_domain.games.hellfrost.model.terms import GM, Holder, RuneId, Stone
from tablelog_domain.games.hellfrost.rules import figures, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.rolls.dice import RollerSeat
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, subset
from tablelog_domain.kernel.odds import Sample, die_sample
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct, NoSession, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, put, without

HERO_STONES = 3
VILLAIN_STONES = 2
MAX_STONES = 128
NORNS_RETURN_ON = 5

PlainUse = Annotated[Literal["reroll", "soak", "clear-shaken"], Meta(description="What any benny can buy.")]
_PLAIN_USES: dict[PlainUse, str] = {"reroll": "to roll again", "soak": "to Soak", "clear-shaken": "to shake it off"}


class StoneNotHeld(Refusal):
    """The character has no such stone to spend."""


class RuneDoesNotApply(Refusal):
    """That rune does nothing for this roll or this purpose."""


class PowerBarred(Refusal):
    """The style allows no rune's power at this moment, or the character is not a Wild Card."""


def holder_name(names: Names, holder: str) -> str:
    return "The GM" if holder == GM else names[holder]


class StonesDrawn(AddressedEvent, tag="stones-drawn"):
    """Stones leave the pot. Everyone sees a hero's; only the GMs see their own and the villains'."""

    holder: Holder
    stones: tuple[Stone, ...]
    cause: Literal["dealt", "earned", "redrawn", "restored"]
    """The session's allowance, an award, Nauthiz's redraw, or a particular stone that is handed back."""

    def apply(self, game: Game) -> Game:
        purses = put(game.purses, self.holder, game.purses.get(self.holder, ()) + self.stones)
        dealt = game.dealt
        if self.cause == "dealt":
            dealt = put(dealt, self.holder, dealt.get(self.holder, 0) + len(self.stones))
        return replace(game, pot=without_stones(game.pot, self.stones), purses=purses, dealt=dealt)

    def characters_concerned(self) -> tuple[str, ...]:
        return minus((self.holder,), GM)

    def describe(self, names: Names) -> str:
        verb = {"earned": "earns a stone, and draws", "restored": "is handed"}.get(self.cause, "draws")
        return f"{holder_name(names, self.holder)} {verb} {listed(map(stone_name, self.stones))}."


class StonesReturned(AddressedEvent, tag="stones-returned"):
    """Stones go back into the pot. Everyone sees a hero's; only the GMs see their own and the villains'."""

    bookkeeping = True

    holder: Holder
    stones: tuple[Stone, ...]

    def apply(self, game: Game) -> Game:
        left = without_stones(game.purses[self.holder], self.stones)
        purses = put(game.purses, self.holder, left) if left else without(game.purses, self.holder)
        return replace(game, pot=(*game.pot, *[stone for stone in self.stones if stone != "plain"]), purses=purses)

    def characters_concerned(self) -> tuple[str, ...]:
        return minus((self.holder,), GM)

    def describe(self, names: Names) -> str:
        return f"{holder_name(names, self.holder)} puts back {listed(map(stone_name, self.stones))}."


class StonesGathered(PublicEvent, tag="stones-gathered"):
    """Every stone goes back into the pot. None is carried over to another session."""

    bookkeeping = True

    sets: Annotated[int, Meta(ge=1, le=2)]
    """How many sets of 24 the pot now holds."""
    runes: tuple[RuneId, ...] | None = None
    """The stones of one set. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return replace(game, sets=self.sets, pot=(self.runes or legacy.RUNE_SET) * self.sets, purses={}, dealt={})

    def describe(self, names: Names) -> str:
        return f"All {len(self.runes or legacy.RUNE_SET) * self.sets} stones are in the pot."


class BennySpent(PublicEvent, tag="benny-spent"):
    """A stone is spent as any benny could be."""

    character: CharacterId
    use: PlainUse
    stone: Stone | None
    """Null for an enemy, whose stone stays hidden."""

    def describe(self, names: Names) -> str:
        stone = stone_name(self.stone) if self.stone else "a stone"
        return f"{names[self.character]} spends {stone} {_PLAIN_USES[self.use]}."


class NornsConsulted(AddressedEvent, tag="norns-consulted"):
    """The Norns' stone was spent as a plain benny, and a d6 says whether it comes back. A villain's roll is secret."""

    character: CharacterId
    seat: RollerSeat
    face: int
    """What the d6 shows."""
    returns: bool
    """Whether the stone comes back."""

    def samples(self) -> Iterable[Sample]:
        return (die_sample(self.seat, 6, self.face),)

    def describe(self, names: Names) -> str:
        fate = "relent" if self.returns else "keep their stone"
        return f"{names[self.character]} rolls a {self.face}, and the Norns {fate}."


class RedrawBegan(PublicEvent, tag="redraw-began"):
    """Nauthiz's rune is spent to trade stones for new ones."""

    character: CharacterId
    stones: tuple[Stone, ...] = ()
    """The others that a hero puts back with it. Empty for a villain, whose stones stay hidden."""

    def describe(self, names: Names) -> str:
        also = f", puts back {listed(map(stone_name, self.stones))} with it" if self.stones else ""
        return f"{names[self.character]} invokes {stone_name(KNACKS['redraw'])}{also}, and tries the pot again."


def draw(turn: Turn[Game], holder: str, count: int, cause: Literal["dealt", "earned", "redrawn"]) -> Events:
    if count := min(count, MAX_STONES - len(turn.game.purses.get(holder, ()))):
        runes = turn.chance.take(turn.game.pot, count)
        plain: tuple[Stone, ...] = ("plain",)
        yield StonesDrawn(holder, runes + plain * (count - len(runes)), cause).shown_to(turn.game.audience_for(holder))


def deal_in(turn: Turn[Game]) -> Events:
    """Whoever has yet to draw this session does: the heroes, then the GM, then each villain on coming into a scene."""
    game = turn.game
    if not game.in_session:
        return
    players = set()
    for hero in game.characters.values():
        if hero.side == "heroes" and hero.wild_card:
            if hero.id not in game.dealt and not hero.is_gone:
                yield from _deal(turn, hero, HERO_STONES)
            if hero.seat and hero.id in turn.game.dealt:
                players.add(hero.seat)
    if (owed := len(players) - game.dealt.get(GM, 0)) > 0:
        yield from draw(turn, GM, owed, "dealt")
    for key in game.scene.cast if game.scene else ():
        if key not in game.dealt and (villain := game.characters[key]).side == "enemies" and _holds_stones(villain):
            yield from _deal(turn, villain, VILLAIN_STONES)


def _holds_stones(character: Character) -> bool:
    return character.wild_card and not character.is_gone


def _deal(turn: Turn[Game], character: Character, count: int) -> Events:
    fortune = sum([each.stones for each in hindrances_of(turn.game.sheets[character.id])])
    return draw(turn, character.id, count + fortune + figures.edge_level(turn.game, character.id, "luck"), "dealt")


def empty_purse(game: Game, character: str) -> Events:
    if stones := game.purses.get(character):
        yield StonesReturned(character, stones).shown_to(game.audience_for(character))


def require_held(game: Game, character: Character, stone: Stone) -> None:
    if stone not in game.stones_of(character.id):
        raise StoneNotHeld(f"{character.label} does not hold {stone_name(stone)}.")


def require_power(game: Game, character: Character, stone: Stone, triggered: bool = False) -> None:
    require_held(game, character, stone)
    if reason := styles.power_barred(game, character, triggered):
        raise PowerBarred(reason)


def purse_with(game: Game, character: str, stone: Stone) -> str:
    """A villain's own stones are spent before the GM's."""
    return character if stone in game.purses.get(character, ()) else GM


def return_to_pot(game: Game, character: str, stone: Stone) -> Events:
    yield StonesReturned(purse_with(game, character, stone), (stone,)).shown_to(game.audience_for(character))


def spend_plainly(turn: Turn[Game], character: Character, stone: Stone, use: PlainUse) -> Events:
    game = turn.game
    yield BennySpent(character.id, use, stone if character.side == "heroes" else None)
    yield from return_to_pot(game, character.id, stone)
    if stone == KNACKS["return"] and not styles.power_barred(game, character, triggered=True):
        face, audience = turn.chance.roll(6), game.audience_for(character.id)
        yield NornsConsulted(character.id, character.seat, face, face >= NORNS_RETURN_ON).shown_to(audience)
        if face >= NORNS_RETURN_ON:
            yield StonesDrawn(purse_with(game, character.id, stone), (stone,), "restored").shown_to(audience)


def require_purse(at: Situation[Game], holder: str) -> None:
    if not at.game.in_session:
        raise NoSession
    if holder != GM:
        character = known(at, holder)
        if not _holds_stones(character):
            raise CannotAct(f"Only a living Wild Card holds stones, and {character.label} is not one.")


def require_room(game: Game, holder: str) -> None:
    if len(game.purses.get(holder, ())) >= MAX_STONES:
        raise TooMany(f"Nobody holds more than {MAX_STONES} stones.")


def holder_label(at: Situation[Game], character: str | None) -> str:
    return at.name(character) if character else "The GM's pool"


StoneHolder = Annotated[CharacterId | None, Meta(description="A Wild Card, or null for the GM's pool.")]


class AwardStone(Command, tag="award-stone"):
    """Award a benny: a stone drawn at random from the pot, or a plain one if the pot is empty."""

    senders = GM_ONLY

    character: StoneHolder

    def check(self, at: Situation[Game]) -> None:
        require_purse(at, self.character or GM)
        require_room(at.game, self.character or GM)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from draw(turn, self.character or GM, 1, "earned")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [each for each in (*at.game.characters, None) if at.allows(cls(each))]:
            to = deliberate(choice("To", who, lambda each: holder_label(at, each)))
            yield cls(who[0]).offer("Award a stone", character=to)


class RedrawStones(Command, tag="redraw-stones"):
    """Nauthiz's power: put back that stone and any others that lie with it, then draw as many."""

    answers = ("acting", "finishing", "striking", "first-striking", "guarding", "bracing")

    character: CharacterId
    stones: Annotated[tuple[Stone, ...], Meta(max_length=MAX_STONES)] = ()
    """The others. For a villain, they come from the purse that Nauthiz is in: its own, or the GM's."""

    def check(self, at: Situation[Game]) -> None:
        character = guards.require_control(at, self.character)
        require_power(at.game, character, KNACKS["redraw"])
        guards.require_standing(character)
        if missing := Counter(self.stones) - Counter(self._others(at.game)):
            raise StoneNotHeld(f"{character.label} cannot put back {listed(map(stone_name, missing))} with Nauthiz.")

    def _others(self, game: Game) -> tuple[Stone, ...]:
        return without_stones(game.purses[purse_with(game, self.character, KNACKS["redraw"])], [KNACKS["redraw"]])

    def decide(self, turn: Turn[Game]) -> Events:
        holder, stones = purse_with(turn.game, self.character, KNACKS["redraw"]), (KNACKS["redraw"], *self.stones)
        yield RedrawBegan(self.character, self.stones if turn.game.characters[self.character].side == "heroes" else ())
        yield StonesReturned(holder, stones).shown_to(turn.game.audience_for(holder))
        yield from draw(turn, holder, len(stones), "redrawn")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game, nauthiz = at.game, KNACKS["redraw"]
        purses: dict[str, list[Character]] = {}
        for each in offering.playable(at, game.characters.values()):
            if nauthiz in game.stones_of(each.id):
                purses.setdefault(purse_with(game, each.id, nauthiz), []).append(each)
        for who in purses.values():
            others, label = cls(who[0].id)._others(game), f"invoke {stone_name(nauthiz)} to redraw"
            also = subset("Also put back", distinct(others), stone_label)
            actions = [*offering.offer_any(at, who, cls, f"{label} stones", False, stones=also)]
            if len(also.options) < len(others):
                actions += offering.offer_any(at, who, partial(cls, stones=others), f"{label} every stone", False)
            for action in actions:
                yield action.with_warning("The stones go back into the pot, Nauthiz among them.")

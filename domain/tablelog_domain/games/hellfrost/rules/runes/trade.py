"""Buying, as far as Var's rune needs it: the GM names prices, and the server does the sum."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost import legacy
from tablelog_domain.games.hellfrost.data.runes import KNACKS, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character, Money
from tablelog_domain.games.hellfrost.model.state import Game, Ware, WareId
from tablelog_domain.games.hellfrost.model.terms import RuneId
from tablelog_domain.games.hellfrost.rules import guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, IntegerInput, choice, deliberate, name_input
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import CannotAfford, Refusal, RoundOpen, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name

MAX_WARES = 32
MAX_PRICE = 1_000_000
MAX_MARKUP = 1_000
MAX_QUANTITY = 1_000


class NotOnSale(Refusal):
    """Nothing with that id is on sale in this scene."""


def cost_of(ware: Ware, quantity: int, halved: bool) -> int:
    """Marked up, then halved, and rounded up once."""
    return -(-ware.price * quantity * (100 + ware.markup) // (200 if halved else 100))


class WareOffered(PublicEvent, tag="ware-offered"):
    """Something is on sale until the scene ends."""

    retractable = True

    ware: Ware
    replaces: tuple[WareId, ...] | None = None
    """What it takes off sale, for having the same name. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        gone = legacy.wares_replaced(game, self.ware.name) if self.replaces is None else self.replaces
        return game.with_scene(wares=(*[ware for ware in game.the_scene.wares if ware.id not in gone], self.ware))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.ware.id, self.ware.name),)

    def describe(self, names: Names) -> str:
        markup = f", marked up by {self.ware.markup}%" if self.ware.markup else ""
        return f"On sale: {self.ware.name}, at {counted(self.ware.price, 'coin')}{markup}."


class OfferWare(Command, tag="offer-ware"):
    """Put something on sale for the rest of the scene. One of the same name is replaced."""

    senders = GM_ONLY

    name: Name
    price: Annotated[int, Meta(ge=1, le=MAX_PRICE)]
    """The standard cost of one."""
    markup: Annotated[int, Meta(ge=0, le=MAX_MARKUP)] = 0
    """What scarcity adds, in percent."""

    def _replaces(self, game: Game) -> tuple[str, ...]:
        return tuple([ware.id for ware in game.the_scene.wares if same_name(ware.name, self.name)])

    def check(self, at: Situation[Game]) -> None:
        guards.require_scene(at.game)
        if len(at.game.the_scene.wares) - len(self._replaces(at.game)) >= MAX_WARES:
            raise TooMany(f"A scene has {MAX_WARES} things on sale at most.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield WareOffered(Ware(turn.fresh_id("w"), self.name, self.price, self.markup), self._replaces(turn.game))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if scene := at.game.scene:
            inputs = {"price": IntegerInput("Price", 1, MAX_PRICE), "markup": IntegerInput("Mark-up, %", 0, MAX_MARKUP)}
            if len(scene.wares) < MAX_WARES:
                yield cls("Fur cloak", 20).offer("Put something on sale", name=name_input("What"), **inputs)
            else:
                names = [ware.name for ware in scene.wares]
                yield cls(names[0], 20).offer("Change a price", name=choice("What", names, str), **inputs)


class GoodsBought(AddressedEvent, tag="goods-bought"):
    """One lot of identical goods is paid for. Only the GMs see an enemy's purchase."""

    character: CharacterId
    ware: WareId
    quantity: int
    """How many."""
    cost: int
    """What is paid for the lot."""
    rune: RuneId | None
    """Var, if that rune halved it."""
    money: Money
    """What the buyer has left."""

    def apply(self, game: Game) -> Game:
        sheet = replace(game.sheets[self.character], money=self.money)
        return game.with_sheet(self.character, sheet)

    def describe(self, names: Names) -> str:
        bargain = f", half price by the favour of {stone_name(self.rune)}" if self.rune else ""
        lot = f"{self.quantity} × {names[self.ware]}" if self.quantity > 1 else names[self.ware]
        return f"{names[self.character]} buys {lot} for {counted(self.cost, 'coin')}{bargain}."


class Buy(Command, tag="buy"):
    """Outside a fight, buy one lot of identical goods. The money leaves the sheet; goods are the players' to note."""

    character: CharacterId
    ware: WareId
    quantity: Annotated[int, Meta(ge=1, le=MAX_QUANTITY)] = 1
    """How many."""
    stone: RuneId | None = None
    """Var, to halve the cost of the lot after mark-ups, rounding up."""

    def cost(self, game: Game) -> int:
        ware = next((ware for ware in game.the_scene.wares if ware.id == self.ware), None)
        if ware is None:
            raise NotOnSale
        return cost_of(ware, self.quantity, self.stone is not None)

    def check(self, at: Situation[Game]) -> None:
        game, buyer = at.game, guards.require_ready(at, self.character)
        if game.fight:
            raise RoundOpen("Nobody haggles in the middle of a fight.")
        if self.stone:
            pot.require_power(game, buyer, self.stone, triggered=True)
            if self.stone != KNACKS["discount"]:
                raise pot.RuneDoesNotApply("Only Var's rune lowers a price.")
        if (cost := self.cost(game)) > (money := game.sheets[buyer.id].money):
            raise CannotAfford(f"That costs {cost}, and {buyer.label} has {money}.")

    def decide(self, turn: Turn[Game]) -> Events:
        game, cost = turn.game, self.cost(turn.game)
        left = game.sheets[self.character].money - cost
        bought = GoodsBought(self.character, self.ware, self.quantity, cost, self.stone, left)
        yield bought.shown_to(game.audience_for(self.character))
        if self.stone:
            yield from pot.return_to_pot(game, self.character, self.stone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene and at.game.scene.wares and at.game.fight is None:
            for buyer in offering.actors(at):
                yield from cls._variants(at, buyer, None, "buy")
                var = KNACKS["discount"]
                yield from cls._variants(at, buyer, var, f"invoke {stone_name(var)} to buy at half price")

    @classmethod
    def _variants(cls, at: Situation[Game], buyer: Character, stone: RuneId | None, label: str) -> Actions:
        """One action for each limit on the quantity that the buyer can afford."""
        money, plenty = at.game.sheets[buyer.id].money, 20
        by_limit: dict[int, list[Ware]] = {}
        for ware in at.game.the_scene.wares:
            most = money * (200 if stone else 100) // (ware.price * (100 + ware.markup))
            by_limit.setdefault(min(most, plenty), []).append(ware)
        by_limit.pop(0, None)
        for most, wares in by_limit.items():
            prices = {ware.id: f"{ware.name} ({cost_of(ware, 1, stone is not None)})" for ware in wares}
            inputs: dict[str, Input] = {
                "ware": deliberate(choice("What", prices, prices.__getitem__)),
                "quantity": IntegerInput("How many", 1, most),
            }
            what = listed([ware.name for ware in wares], "or")
            yield offering.offer_for(at, buyer, cls(buyer.id, wares[0].id, 1, stone), f"{label} ({what})", **inputs)

"""What a character can pay for an aspect with, and spending a point with no roll."""

from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.model.bookkeeping import with_free_tag
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import AspectId
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.aspects.aspects import Located
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import STAND_IN, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own, runs
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import ChoiceInput, Input, choice, deliberate, text_input
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import CannotAfford
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Text

Payment = Annotated[
    Literal["free", "despair", "hope", "fate", "doom"],
    Meta(description="A free tag, a sorcerer's Despair or Hope, another's own fate point, or the GM's Doom."),
]
PAYMENTS: dict[Payment, str] = {
    "free": "A free tag",
    "despair": "Despair",
    "hope": "Hope",
    "fate": "Its own fate point",
    "doom": "Doom",
}


def for_the_players(game: Game, character: str) -> bool:
    found = game.characters[character]
    return any(game.characters[who].seat for who in (character, found.master, found.leader) if who)


def is_free(game: Game, character: str, opponent: str | None, found: Located) -> bool:
    """A consequence's free tag is any opponent's. Allies are opponents only while they roll against each other."""
    if not found.aspect.free_tag:
        return False
    if found.aspect.tagger:
        return found.aspect.tagger == character
    return found.bearer is not None and (found.bearer == opponent or are_foes(game, character, found.bearer))


def could_be_given_a_tag(game: Game, character: str) -> bool:
    """Whether someone on its side holds a free tag, which may be passed on even after the dice."""
    holders = {each.aspect.tagger for each in aspects.in_play(game)}
    return any(found.id in holders and not are_foes(game, character, found.id) for found in game.cast)


def are_foes(game: Game, character: str, other: str) -> bool:
    return for_the_players(game, other) != for_the_players(game, character)


def paid(game: Game, character: str, opponent: str | None = None) -> list[Payment]:
    """The points that a character could pay with, the default first. Doom is for the players' foes."""
    ways: list[Payment] = [point for point in ("despair", "hope", "fate") if points.spendable(game, character, point)]
    if game.doom and game.characters[character].seat is None:
        a_foe = for_the_players(game, opponent) if opponent else not for_the_players(game, character)
        return [*ways, "doom"] if a_foe else ways
    return ways


def pay_input(game: Game, character: str, ways: list[Payment]) -> ChoiceInput:
    def left(way: Payment) -> str | None:
        if way == "free":
            return None
        held = game.doom if way == "doom" else points.spendable(game, character, way)
        return f"1 of {held}" + (". It becomes the GM’s Doom" if way == "despair" else "")

    return deliberate(choice("Pay with", ways, PAYMENTS.__getitem__, hint=left))


def require_means(name: str, ways: list[Payment], chosen: Payment | None) -> None:
    if not ways:
        raise CannotAfford(f"{name} has no point to spend, and no free tag for that.")
    if chosen and chosen not in ways:
        raise CannotAfford(f"{name} cannot pay for that with “{chosen}” now.")


def pay(character: str, payment: Payment) -> Events:
    if payment == "doom":
        yield points.DoomSpent(1, "adversity")
    elif payment != "free":
        yield from points.spend(character, payment)


class DetailDeclared(PublicEvent, tag="detail-declared"):
    """A character pays to make something true, with no roll."""

    retractable = True

    character: CharacterId
    text: Text
    pay: Payment
    aspect: AspectId | None = None
    """The aspect that is invoked for effect, or null for a plain declaration."""
    name: Name | None = None
    """That aspect's name."""
    bearer: CharacterId | None = None
    """Whom that aspect is on, or null for the scene."""

    def apply(self, game: Game) -> Game:
        return with_free_tag(game, self.bearer, self.aspect, None) if self.aspect and self.pay == "free" else game

    def describe(self, names: Names) -> str:
        how = f"calls on “{self.name}”{' for free' if self.pay == 'free' else ''}" if self.name else "bends fate"
        return sentence(told_of(names, self.character, f"{how}: {self.text}"))


class DeclareDetail(Command, tag="declare-detail"):
    """Spend a point with no roll: on a small, convenient fact, or to invoke or tag an aspect for effect.

    It is true at once. A GM who will not have it sends `undo`, which gives the point back.
    """

    character: CharacterId
    """One of yours, in the scene."""
    text: Text
    """What is so."""
    aspect: AspectId | None = None
    """The aspect that makes it so: the scene's, or that of anyone in it. A foe gains a point for a paid tag."""
    pay: Payment | None = None
    """Left out: a free tag, Despair, Hope, a fate point or Doom, whichever is first to hand."""

    def _aspect(self, game: Game) -> Located | None:
        # Its own come first, since each of a crowd of demons is offered one of its own.
        among = chain(aspects.on(game, self.character), aspects.in_play(game))
        return aspects.find(among, self.aspect) if self.aspect else None

    def _payments(self, game: Game) -> list[Payment]:
        found, ways = self._aspect(game), paid(game, self.character)
        return ["free", *ways] if found and is_free(game, self.character, None, found) else ways

    def check(self, at: Situation[Game]) -> None:
        name = require_in_scene(at, require_own(at, self.character).id).label
        require_means(name, self._payments(at.game), self.pay)

    def decide(self, turn: Turn[Game]) -> Events:
        found, payment = self._aspect(turn.game), self.pay or self._payments(turn.game)[0]
        used = (found.aspect.id, found.aspect.name, found.bearer) if found else (None, None, None)
        yield DetailDeclared(self.character, self.text, payment, *used)
        yield from pay(self.character, payment)
        if found and found.bearer and payment != "free" and are_foes(turn.game, self.character, found.bearer):
            yield from points.award(turn, found.bearer, cause="tag")
        if found and found.aspect.kind == "fragile":
            yield aspects.removed(found)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        every, text = list(aspects.in_play(at.game)), text_input("What is so")
        tagged = [each for each in every if each.aspect.free_tag]
        for found in at.game.cast:
            if not runs(at, found):
                continue
            name, command = found.label, cls(found.id, STAND_IN)
            if ways := paid(at.game, found.id):
                inputs: dict[str, Input] = {"text": text, "pay": pay_input(at.game, found.id, ways)}
                command = replace(command, pay=ways[0])
                yield command.offer("spend a point to declare a detail", **inputs).under(name)
                if own := every if found.seat else list(aspects.on(at.game, None, found.id)):
                    action = replace(command, aspect=own[0].aspect.id).offer(
                        "invoke or tag for effect", aspect=aspects.aspect_input(at, own), **inputs
                    )
                    yield action.under(name)
            if free := [each for each in tagged if is_free(at.game, found.id, None, each)]:
                action = replace(command, aspect=free[0].aspect.id, pay="free").offer(
                    "use a free tag for effect", aspect=aspects.aspect_input(at, free), text=text
                )
                yield action.under(name)

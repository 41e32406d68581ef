"""What Doom buys, besides a foe's invokes and a demon's veil: fiat, and edits of the truth."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import AspectType
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, name_input, subset, text_input
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Text, Value, distinct

SPEND_DOOM = "Spend Doom"
Affected = Annotated[
    tuple[CharacterId, ...],
    Meta(max_length=128, description="The sorcerers whom it befalls. Each costs 1 Doom, and gains a fate point."),
]


class FiatDeclared(PublicEvent, tag="fiat-declared"):
    """The GM declares what befalls some sorcerers."""

    characters: tuple[CharacterId, ...]
    text: Text

    def describe(self, names: Names) -> str:
        return sentence(f"Doom overtakes {listed(names[character] for character in self.characters)}: {self.text}")


class TruthEdited(AddressedEvent, tag="truth-edited"):
    """The GM changes something that was established. Only the GMs see a secret edit."""

    text: Text

    def describe(self, names: Names) -> str:
        return sentence(f"The truth is otherwise: {self.text}")


def _cost(affected: tuple[str, ...]) -> int:
    return max(1, len(set(affected)))


def _require_affordable(at: Situation[Game], affected: tuple[str, ...]) -> None:
    for character in affected:
        guards.require_sorcerer(known(at, character))
    points.require_doom(at.game, _cost(affected))


def _repay(turn: Turn[Game], affected: tuple[str, ...]) -> Events:
    for character in distinct(affected):
        yield from points.award(turn, character)


class DeclareFiat(Command, tag="declare-fiat"):
    """Spend Doom on a sweeping declaration. Each sorcerer whom it befalls gains a point, as from a compel."""

    senders = GM_ONLY

    characters: Annotated[Affected, Meta(min_length=1)]
    text: Text

    def check(self, at: Situation[Game]) -> None:
        _require_affordable(at, self.characters)

    def decide(self, turn: Turn[Game]) -> Events:
        yield points.DoomSpent(_cost(self.characters), "fiat")
        yield FiatDeclared(distinct(self.characters), self.text)
        yield from _repay(turn, self.characters)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := guards.sorcerers(at.game):
            affected = deliberate(subset("It befalls", who, at.name, 1, min(at.game.doom, 128)))
            action = cls((who[0],), STAND_IN).offer(
                "declare a fiat", characters=affected, text=text_input("What happens")
            )
            yield action.under(SPEND_DOOM).with_warning("It spends 1 Doom for each sorcerer, who gains a point.")


class Motive(Value):
    """An aspect that one of the GM's characters turns out to have."""

    character: CharacterId
    name: Name
    type: AspectType | None = None


class EditTruth(Command, tag="edit-truth"):
    """Spend at least 1 Doom to change what was established. `recast-demon` does the same to a demon's sheet."""

    senders = GM_ONLY

    text: Text
    secret: bool = False
    """Whether the players see only the Doom that is spent."""
    motive: Motive | None = None
    characters: Affected = ()

    def check(self, at: Situation[Game]) -> None:
        _require_affordable(at, self.characters)
        if self.motive:
            if (bearer := guards.require_sheet(at, self.motive.character)).seat or bearer.sorcerer:
                raise BadTarget(f"{bearer.label} is not one of the GM's characters.")
            aspects.require_room(at.game, bearer.id)

    def decide(self, turn: Turn[Game]) -> Events:
        yield points.DoomSpent(_cost(self.characters), "truth")
        yield TruthEdited(self.text).shown_to(GMS if self.secret else EVERYONE)
        if motive := self.motive:
            aspect = Aspect(turn.fresh_id("v" if self.secret else "a"), motive.name, type=motive.type)
            yield aspects.placed(motive.character, aspect, self.secret)
        yield from _repay(turn, self.characters)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if not at.game.doom:
            return
        text = text_input("What is really so")
        secret = deliberate(choice("Who is told", (True, False), lambda hide: "Only the GMs" if hide else "Everyone"))
        affected = subset("It befalls", guards.sorcerers(at.game), at.name, 0, min(at.game.doom, 128))
        action = cls(STAND_IN).offer("edit the truth", text=text, secret=secret, characters=affected)
        yield action.under(SPEND_DOOM).with_warning("It spends 1 Doom, or 1 for each sorcerer whom it befalls.")
        if who := [c for c in at.game.characters if at.allows(cls(STAND_IN, motive=Motive(c, STAND_IN)))]:
            action = cls(STAND_IN, True, Motive(who[0], STAND_IN)).offer(
                "give someone an ulterior motive",
                motive__character=deliberate(choice("Who", who, at.name)),
                motive__name=name_input("Aspect"),
                motive__type=aspects.TYPE_INPUT,
                text=text,
                secret=secret,
            )
            yield action.under(SPEND_DOOM).with_warning("It spends 1 Doom.")

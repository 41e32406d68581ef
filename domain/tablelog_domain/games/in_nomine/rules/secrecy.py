"""Who is told of a secret, and how an event avoids revealing which seat caused it."""

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import UNSEEN
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names, capitalised, sentence
from tablelog_domain.kernel.seats import GMS, PrivateAudience, with_gms
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, minus


class AnonymousEvent(AddressedEvent):
    """Base class for events that must not reveal which seat caused them."""

    anonymous = True

    def characters_concerned(self) -> tuple[str, ...]:
        return minus(super().characters_concerned(), UNSEEN)


class CharacterEvent(AddressedEvent):
    """Base class for events about one character."""

    character: CharacterId


def private_id(turn: Turn[Game], prefix: str, character: str) -> str:
    """A fresh id, counted for one character alone, so that it does not tell how many others got one."""
    return turn.fresh_id(f"{prefix}-{character}-")


def quoting(lead: str, words: str) -> str:
    """A sentence that ends in a player's own words, if they gave any."""
    return f"{lead}: “{words}”" if words.strip() else f"{lead}."


class Instructed(AnonymousEvent, tag="instructed"):
    """A private word to a character's player: something to know, or to play out."""

    personal = True

    character: CharacterId
    text: str
    """The instruction."""

    def describe(self, names: Names) -> str:
        return sentence(f"For {names[self.character]} alone: {capitalised(self.text)}")


def audience_of(*seats: str | None) -> PrivateAudience:
    """The GMs and these seats. None stands for the GMs."""
    return with_gms(*filter(None, seats))


def instruct(game: Game, character: str, text: str) -> Events:
    yield Instructed(character, text).shown_to(game.players_of(character))


def seat_and_gms(seat: str | None) -> PrivateAudience:
    return PrivateAudience((seat,), gms=True) if seat else GMS

"""The bases that keep a secret's maker out of what others are shown."""

from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.kernel.events import AddressedEvent
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId


class Unsigned(AddressedEvent):
    """An event that can reach someone other than whoever acts. Its entry does not tell them who that was."""

    anonymous = True


def private_id(turn: Turn[Game], prefix: str, character: str) -> str:
    """A fresh id, counted for one character alone, so that it does not tell how many others got one."""
    return turn.fresh_id(f"{prefix}-{character}-")


def quoting(lead: str, words: str) -> str:
    """A sentence that ends in a player's own words, if they gave any."""
    return f"{lead}: “{words}”" if words.strip() else f"{lead}."


class Instructed(Unsigned, tag="instructed"):
    """A private word to a character's player: something to know, or to play out."""

    character: CharacterId
    text: str
    """The instruction."""

    def describe(self, names: Names) -> str:
        return sentence(f"For {names[self.character]} alone: {self.text}")

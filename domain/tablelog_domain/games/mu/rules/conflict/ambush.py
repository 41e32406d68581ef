"""Ambushes: who loses the first round, and who is caught off guard as well."""

from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.kernel.events import PublicEvent
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.values import CharacterId, minus


class AmbushSprung(PublicEvent, tag="ambush-sprung"):
    """A conflict opens with an ambush."""

    characters: tuple[CharacterId, ...]
    """Those who have no action in the first round."""
    surprised: tuple[CharacterId, ...]
    """Those of them whose first defence in that round counts their skill as Mediocre."""

    def apply(self, game: Game) -> Game:
        return game.with_conflict(surprised=self.surprised)

    def describe(self, names: Names) -> str:
        unaware = "" if not self.surprised else ", wholly off guard"
        if self.surprised and self.surprised != self.characters:
            unaware = f", and takes {listed(names[character] for character in self.surprised)} wholly off guard"
        return f"An ambush catches {listed(names[character] for character in self.characters)}{unaware}."


class SurpriseEnded(PublicEvent, tag="surprise-ended"):
    """Characters have defended once, or the first round is over, so they defend as usual again."""

    bookkeeping = True

    characters: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        return game.with_conflict(surprised=minus(game.the_conflict.surprised, *self.characters))

    def describe(self, names: Names) -> str:
        return f"The surprise wears off for {listed(names[character] for character in self.characters)}."

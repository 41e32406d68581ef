"""Superiors, Attunements and Distinctions, which the table writes for itself, in public or in secret."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.sheet import Lore
from tablelog_domain.games.in_nomine.model.state import Game, SecretLore
from tablelog_domain.games.in_nomine.model.terms import MAX_CHARACTERS, caption
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, quoting
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command, Correction
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, new_sheet, subset
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import Refusal, TooMany
from tablelog_domain.kernel.seats import GMS, PrivateAudience, runner_of, seated, with_gms
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, SeatId, distinct, minus, put, without

MAX_LORE = 200
_EXAMPLE = Lore("Scent of Rain", "choir-attunement", "You know what the weather will do.")
_SECRET_EXAMPLE = Lore("Borrowed Face", "superior-attunement", "Someone is sure that they have met you before.")


class UnknownLore(Refusal):
    """The table has written no entry of that name and kind."""


class LoreInUse(Refusal):
    """A character holds that entry, a contest turns on it, or everyone has read it."""


def _in_use(game: Game, name: str) -> bool:
    held = any(name in being.lore for being in game.beings.values())
    return held or any(stake.attunement == name for stake in game.stakes.values())


class LoreWritten(PublicEvent, tag="lore-written"):
    """The table gains a public entry, or one is rewritten or made public. Who holds it stays secret."""

    retractable = True

    entry: Lore

    def apply(self, game: Game) -> Game:
        name = self.entry.name
        return replace(game, lore=put(game.lore, name, self.entry), secret_lore=without(game.secret_lore, name))

    def describe(self, names: Names) -> str:
        return quoting(f"The table writes the {caption(self.entry.kind)} {self.entry.name}", self.entry.text)


class SecretLoreWritten(AnonymousEvent, tag="secret-lore-written"):
    """A secret entry is written, rewritten, or shown to one more player."""

    entry: Lore
    seat: SeatId | None = None
    """The player who is shown it now. With null it goes to the GMs, and to those who have read it before."""

    def apply(self, game: Game) -> Game:
        old = game.secret_lore.get(self.entry.name)
        seats = (*(old.seats if old else ()), *filter(None, (self.seat,)))
        return replace(game, secret_lore=put(game.secret_lore, self.entry.name, SecretLore(self.entry, seats)))

    def describe(self, names: Names) -> str:
        what = f"the secret {caption(self.entry.kind)} {self.entry.name}"
        return quoting(f"{names[self.seat]} is shown {what}" if self.seat else f"A GM writes {what}", self.entry.text)


def _readers(game: Game, name: str) -> PrivateAudience:
    return with_gms(*game.secret_lore[name].seats) if name in game.secret_lore else GMS


def confide(game: Game, names: Iterable[str], seats: Iterable[str]) -> Events:
    """Show players the secret entries among these that they have not read."""
    for secret in filter(None, map(game.secret_lore.get, distinct(names))):
        for seat in minus(distinct(seats), *secret.seats):
            yield SecretLoreWritten(secret.entry, seat).shown_to(with_gms(seat))


class WriteLore(Command, tag="write-lore"):
    """Write a Superior, an Attunement or a Distinction. It replaces any entry of the same name."""

    senders = GM_ONLY

    entry: Lore
    secret: bool | None = None
    """Whether only the GMs, `seats` and its holders' players read it. With null a new entry is public, and an old one
    stays as it is."""
    seats: Annotated[tuple[SeatId, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    """The players who are shown a secret entry now, so that they can put it on a sheet themselves."""

    def check(self, at: Situation[Game]) -> None:
        every = at.game.lore_for(None)
        old = every.get(self.entry.name)
        if old is None and len(every) >= MAX_LORE:
            raise TooMany(f"A table has at most {MAX_LORE} entries.")
        if old and old.kind != self.entry.kind and _in_use(at.game, old.name):
            raise LoreInUse(f"{old.name} is held as a {caption(old.kind)}, and must stay one.")
        if self.secret and self.entry.name in at.game.lore:
            raise LoreInUse(f"Everyone has read {self.entry.name}. Strike it out first, or choose another name.")
        for seat in self.seats:
            at.present(seat, "player")

    def decide(self, turn: Turn[Game]) -> Events:
        name = self.entry.name
        if name in turn.game.secret_lore if self.secret is None else self.secret:
            yield SecretLoreWritten(self.entry).shown_to(_readers(turn.game, name))
            yield from confide(turn.game, (name,), self.seats)
        else:
            yield LoreWritten(self.entry)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        form, example = new_sheet("Entry"), next(reversed(at.game.lore.values()), _EXAMPLE)
        yield cls(example).offer("Write a Superior, Attunement or Distinction", entry=form)
        hidden = next((each.entry for each in reversed(at.game.secret_lore.values())), _SECRET_EXAMPLE)
        seats = subset("Show it to", seated(at.seats, "player"), at.name)
        yield cls(hidden, secret=True).offer("Write one in secret", entry=form, seats=seats)


class LoreErased(PublicEvent, tag="lore-erased"):
    """An entry is struck out."""

    name: Name

    def apply(self, game: Game) -> Game:
        return replace(game, lore=without(game.lore, self.name))

    def describe(self, names: Names) -> str:
        return sentence(f"The table strikes out {self.name}")


class SecretLoreErased(AddressedEvent, tag="secret-lore-erased"):
    """A secret entry is struck out. Only those who had read it see this."""

    name: Name

    def apply(self, game: Game) -> Game:
        return replace(game, secret_lore=without(game.secret_lore, self.name))

    def describe(self, names: Names) -> str:
        return sentence(f"A GM strikes out {self.name}")


class EraseLore(Correction, tag="erase-lore"):
    """Strike out an entry that nobody holds."""

    name: Name

    def check(self, at: Situation[Game]) -> None:
        if self.name not in at.game.lore_for(None):
            raise UnknownLore(f"The table has written nothing called “{self.name}”.")
        if _in_use(at.game, self.name):
            raise LoreInUse(f"Someone holds {self.name}.")

    def decide(self, turn: Turn[Game]) -> Events:
        if self.name in turn.game.secret_lore:
            yield SecretLoreErased(self.name).shown_to(_readers(turn.game, self.name))
        else:
            yield LoreErased(self.name)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if unused := [name for name in at.game.lore_for(None) if not _in_use(at.game, name)]:
            yield cls(STAND_IN, unused[0]).offer("Strike out an entry", name=choice("Which", unused, str))


def lore_known(at: Situation[Game]) -> dict[str, Lore]:
    return at.game.lore_for(runner_of(at.seat))

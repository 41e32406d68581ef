"""From the deal to midnight: keeping a character, digging its grave, and laying out the graveyard."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model import terms
from tablelog_domain.games.erzulie.model.characters import Character, Pool, Slip
from tablelog_domain.games.erzulie.model.state import DEALING_PROMPT, Game
from tablelog_domain.games.erzulie.rules import guards, hours
from tablelog_domain.games.erzulie.rules.creation.characters import entrants, names_on, writers
from tablelog_domain.games.erzulie.rules.dice import some_dice
from tablelog_domain.games.erzulie.rules.figures import number_for, portrait
from tablelog_domain.games.erzulie.rules.guards import IllegalSquare
from tablelog_domain.games.erzulie.rules.passing import Step
from tablelog_domain.games.erzulie.rules.traversing import reach
from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.commands import GM_ONLY, PLAYERS_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.namesakes import Number, numbered
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import Refusal, UnknownCharacter
from tablelog_domain.kernel.seats import GMS, Seats, only, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, SeatId, minus, put

SUGGESTED_GRAVE = "f6"
Pile = tuple[str, ...]


class OwnCharacter(Refusal):
    """Nobody may keep a character that they wrote."""


class CharactersDealt(PublicEvent, tag="characters-dealt"):
    """Each player draws three characters from the pile, unseen. These are the game's players."""

    seats: tuple[SeatId, ...]
    """The players, in turn order."""
    redeals: int
    """How often the pile was dealt again, because a player drew only characters that they wrote."""
    undrawn: int
    """How many characters are left over, and become the Gravedigger's first discards."""

    def apply(self, game: Game) -> Game:
        slips = {slip.id: slip for slip in game.slips.values() if slip.author is None or slip.author in self.seats}
        written = {
            author: count for author, count in game.written.items() if author == terms.GM or author in self.seats
        }
        game = replace(game, slips=slips, written=written, sitting_out=(), discard_count=self.undrawn)
        return replace(game, dealt_to=self.seats, keeping=self.seats)

    def describe(self, names: Names) -> str:
        again = f", after {counted(self.redeals, 'false start')}" if self.redeals else ""
        return f"The pile is dealt to {listed(names[seat] for seat in self.seats)}{again}."


class CharactersDrawn(AddressedEvent, tag="characters-drawn"):
    """The three characters that a player drew. Only that player sees this."""

    seat: SeatId
    characters: tuple[Slip, ...]

    def apply(self, game: Game) -> Game:
        drawn = tuple(slip.id for slip in self.characters)
        return replace(game.with_slips(self.characters), draws=put(game.draws, self.seat, drawn))

    def named(self) -> Iterable[tuple[str, str]]:
        return names_on(self.characters)

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.seat]} draws {listed(slip.sheet.name for slip in self.characters)}")


class CharactersDiscarded(AddressedEvent, tag="characters-discarded"):
    """Characters that nobody keeps go to the Gravedigger, to appear in vignettes. Only the GMs see this."""

    characters: tuple[Slip, ...]

    def apply(self, game: Game) -> Game:
        discards = game.discards + tuple(slip.id for slip in self.characters)
        return replace(game.with_slips(self.characters), discards=discards)

    def named(self) -> Iterable[tuple[str, str]]:
        return names_on(self.characters)

    def describe(self, names: Names) -> str:
        return sentence(f"The Gravedigger is left with {listed(slip.sheet.name for slip in self.characters)}")


def discard(game: Game, characters: Iterable[str]) -> Events:
    yield CharactersDiscarded(tuple(game.slips[character] for character in characters)).shown_to(GMS)


def keepable(game: Game, seat: str, drawn: Iterable[str]) -> list[str]:
    return [character for character in drawn if game.slips[character].author != seat]


def _deal(pile: Pile, players: Iterable[str], chance: Chance) -> tuple[dict[str, Pile], list[str]]:
    draws = {}
    for seat in players:
        draws[seat] = chance.take(pile, terms.SLIPS_EACH)
        pile = minus(pile, *draws[seat])
    return draws, sorted(pile)


class Dealing(Step):
    """The Gravedigger deals, once everyone has written."""

    name, label = "dealing", "Deal the pile"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if not game.dealt_to and not game.ending:
            yield cls(DEALING_PROMPT, (None,))

    def awaited_seats(self, game: Game, seats: Seats) -> tuple[str, ...]:
        # Former players count, so that a table is not stranded when one of its two leaves.
        enough = sum(seat.role == "player" or seat.id in game.written for seat in seats.values()) >= terms.PLAYERS[0]
        return seated(seats, "gm") if enough and entrants(game, seats) and not writers(game, seats) else ()

    def default(self, at: Situation[Game]) -> Command:
        return DealCharacters(self.prompt)


class DealCharacters(Answer, tag="deal-characters"):
    """Deal the pile, once everyone has written. This settles who plays."""

    senders = GM_ONLY
    answers = ("dealing",)

    def decide(self, turn: Turn[Game]) -> Events:
        game, players, redeals = turn.game, tuple(entrants(turn.game, turn.seats)), 0
        pile = tuple(slip.id for slip in game.slips.values() if slip.author is None or slip.author in players)
        draws, undrawn = _deal(pile, players, turn.chance)
        while not all(keepable(game, seat, drawn) for seat, drawn in draws.items()):
            draws, undrawn = _deal(pile, players, turn.chance)
            redeals += 1
        yield CharactersDealt(players, redeals, len(undrawn))
        for seat, drawn in draws.items():
            yield CharactersDrawn(seat, tuple(game.slips[character] for character in drawn)).shown_to(only(seat))
        yield from discard(game, undrawn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Dealing.answerable(at):
            yield cls(step.prompt).offer(f"Deal to {counted(len(entrants(at.game, at.seats)), 'player')}").as_usual()


class CharacterKept(PublicEvent, tag="character-kept"):
    """A player keeps a character, whose sheet and author are public from now on."""

    seat: SeatId
    character: Slip
    reserved: terms.Reserved
    discarded: int
    """How many go to the Gravedigger."""
    number: Number = None

    def apply(self, game: Game) -> Game:
        kept = Character(self.character, self.seat, game.dealt_to.index(self.seat), self.reserved, self.number)
        cast = sorted((*game.characters.values(), kept), key=lambda character: character.place)
        game = game.without_draws(self.seat, self.discarded).with_known(self.character, self.number)
        return replace(game, characters={character.id: character for character in cast})

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character.id, numbered(self.character.sheet.name, self.number)),)

    def describe(self, names: Names) -> str:
        kept = portrait(self.character.sheet, self.number)
        return f"{names[self.seat]} will play {kept}, and sets a {self.reserved} aside."


class Keeping(Step):
    """Each player keeps one of three draws. An absent one keeps the first that is allowed."""

    name, label = "keeping", "Keep one of your three characters"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if game.keeping:
            yield cls(game.prompt, game.keeping)

    def default(self, at: Situation[Game]) -> Command:
        return next(KeepCharacter.offers(at)).command


class KeepCharacter(Answer, tag="keep-character"):
    """Keep one of your three draws, but not one that you wrote. The other two go to the Gravedigger."""

    senders = PLAYERS_ONLY
    answers = ("keeping",)

    character: CharacterId
    reserved: terms.Reserved = "rook"

    def check(self, at: Situation[Game]) -> None:
        if self.character not in at.game.draws[at.seat.id]:
            raise UnknownCharacter(f"You did not draw a character “{self.character}”.")
        if not keepable(at.game, at.seat.id, (self.character,)):
            raise OwnCharacter(f"You wrote {at.name(self.character)}, so you must keep another.")

    def decide(self, turn: Turn[Game]) -> Events:
        game, others = turn.game, minus(turn.game.draws[turn.seat.id], self.character)
        slip = game.slips[self.character]
        yield CharacterKept(turn.seat.id, slip, self.reserved, len(others), number_for(game, slip))
        yield from discard(game, others)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Keeping.answerable(at):
            allowed = keepable(at.game, at.seat.id, at.game.draws[at.seat.id])
            yield cls(step.prompt, allowed[0]).offer(
                "Keep a character",
                character=deliberate(
                    choice("Who", allowed, lambda character: portrait(at.game.slips[character].sheet))
                ),
                reserved=choice("Your piece as a hounsis", terms.RESERVED),
            )


class GravePlaced(PublicEvent, tag="grave-placed"):
    """A character starts on its grave, and returns to it after being Out."""

    retractable = True

    character: CharacterId
    square: terms.Square

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, grave=self.square, square=self.square)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} climbs out of a grave at {self.square}."


class GraveyardLaid(PublicEvent, tag="graveyard-laid"):
    """The horses are placed and the dice are shared out."""

    horses: tuple[terms.Square, ...]
    """Where the horses stand."""
    dice_each: int
    """How many dice each character takes."""
    gravedigger: int
    """How many the Gravedigger takes."""
    communal: int
    """How many are left in the communal pool."""

    def apply(self, game: Game) -> Game:
        for character in game.characters:
            game = game.with_character(character, dice=Pool(self.dice_each))
        game = replace(game, horses=self.horses, gravedigger=Pool(self.gravedigger), communal=self.communal)
        return replace(game, players_at_midnight=len(game.characters))

    def describe(self, names: Names) -> str:
        shares = f"each of the dead takes {some_dice(self.dice_each)} and the Gravedigger takes {self.gravedigger}"
        return f"As {len(self.horses)} horses gather by the Vévés, {shares}, leaving {self.communal} in the pool."


class Placing(Step):
    """Each player places a grave. Then the graveyard is laid out, and midnight strikes."""

    name, label = "placing", "Place your grave"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if not game.hour:
            yield cls.for_characters(game, [c for c in game.characters.values() if c.grave is None])

    def default(self, at: Situation[Game]) -> Command:
        return next(PlaceGrave.offers(at)).command

    def follow(self, turn: Turn[Game]) -> Events:
        players, occupied, horses = len(turn.game.characters), reach.occupied(turn.game), []
        for index in range(terms.HORSES_EACH * players):
            horses.append(board.nearest_free(board.VEVES[index % len(board.VEVES)], occupied))
            occupied.add(horses[-1])
        yield GraveyardLaid(tuple(horses), 1, players, terms.dice_for(players) - 2 * players)
        yield from hours.begin_hour(turn)


class PlaceGrave(Answer, tag="place-grave"):
    """Choose where your character starts: any free square but a gate."""

    senders = PLAYERS_ONLY
    answers = ("placing",)

    square: terms.Square

    def check(self, at: Situation[Game]) -> None:
        guards.require_free(at.game, self.square)
        if self.square in board.GATES:
            raise IllegalSquare(f"A grave may not lie on a gate, and {self.square} is one.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield GravePlaced(guards.own_character(turn).id, self.square)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Placing.answerable(at):
            squares = choice("Where", board.in_order(reach.grave_squares(at.game)), str)
            suggested = board.nearest_free(SUGGESTED_GRAVE, reach.occupied(at.game))
            yield cls(step.prompt, suggested).offer("Place your grave", square=deliberate(squares))

"""Players who leave the game, and characters that are handed to another player."""

from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model.state import Game, HourCall
from tablelog_domain.games.erzulie.model.terms import SoulId
from tablelog_domain.games.erzulie.rules import guards, politics, tasks
from tablelog_domain.games.erzulie.rules.creation import awakening
from tablelog_domain.games.erzulie.rules.dice import some_dice
from tablelog_domain.games.erzulie.rules.endings import GameAbandoned
from tablelog_domain.games.erzulie.rules.vignettes.scenes import end_scene
from tablelog_domain.kernel import common
from tablelog_domain.kernel.commands import PLAYERS_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NothingChanges, TooMany
from tablelog_domain.kernel.seats import only, seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import SeatId, minus, without


class PlayerWithdrew(PublicEvent, tag="player-withdrew"):
    """A player steps out before keeping a character. Before the deal, their slips leave the pile."""

    seat: SeatId
    discarded: int
    """How many characters they had drawn, which go to the Gravedigger."""

    def apply(self, game: Game) -> Game:
        if game.dealt_to:
            return game.without_draws(self.seat, self.discarded)
        slips = {slip.id: slip for slip in game.slips.values() if slip.author != self.seat}
        written = without(game.written, self.seat)
        return replace(game, slips=slips, written=written, sitting_out=(*game.sitting_out, self.seat))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} sits this night out."


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    """A character leaves the game for good, with its protected die. The game has one player fewer."""

    returned: int
    """How many of its other dice go to the communal pool."""
    horse_left: bool | None = None
    """Whether a horse that it rode stays on its square. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        horse_left = legacy.horse_left(game, self.character) if self.horse_left is None else self.horse_left
        game = game.off_the_board(self.character, horse_left)
        if call := game.call:
            answers = (minus(answer, self.character) for answer in (call.agreed, call.refused, call.abstained))
            game = replace(game, call=HourCall(call.character, *answers))
        remaining = without(game.characters, self.character)
        return replace(game, characters=remaining, communal=game.communal + self.returned)

    def describe(self, names: Names) -> str:
        dice = f", leaving {some_dice(self.returned)} to the communal pool" if self.returned else ""
        return f"{names[self.character]} lies down in the grave for good{dice}."


class SoulDeparted(PublicEvent, tag="soul-departed"):
    """A soul leaves because a player has, so that there are as many souls as players."""

    soul: SoulId

    def apply(self, game: Game) -> Game:
        return game.without_soul(self.soul)

    def describe(self, names: Names) -> str:
        return f"{names[self.soul]} slinks back into the dark."


def _weakest_idle_soul(game: Game) -> str:
    """The cheapest soul, and of those the farthest from the altar, that is not in a vignette."""
    idle = (soul for soul in game.souls.values() if not (game.scene and game.scene.soul == soul.id))
    return min(idle, key=lambda soul: (SOULS[soul.kind].cost, -board.FROM_ALTAR[soul.square])).id


def _retire(turn: Turn[Game], character: str) -> Events:
    if turn.game.scene and turn.game.scene.character == character:
        yield from end_scene(turn, "cancelled")
    if turn.game.task and turn.game.task.character == character:
        yield from tasks.end_task(turn.game)
    leaving = turn.game.characters[character]
    yield CharacterRetired(character, max(0, leaving.dice.size - 1), horse_left=leaving.riding)
    if turn.game.characters:
        if len(turn.game.souls) > len(turn.game.characters):
            yield SoulDeparted(_weakest_idle_soul(turn.game))
        # Asking again only those who had voted for the leaver would give their sealed votes away.
        if turn.game.ballot:
            yield from politics.open_vote(turn.game)
    yield from _close_if_empty(turn.game)


def _close_if_empty(game: Game) -> Events:
    if game.dealt_to and not game.characters and not game.keeping:
        yield GameAbandoned()


class LeaveGame(Command, tag="leave-game"):
    """Stop playing, and keep your seat to watch. Before the deal, writing a character brings you back in."""

    senders = PLAYERS_ONLY
    action_kind = "correction"

    def check(self, at: Situation[Game]) -> None:
        game, seat = at.game, at.seat.id
        guards.require_unended(game)
        playing = (seat in game.keeping or game.character_of(seat)) if game.dealt_to else seat not in game.sitting_out
        if not playing:
            raise NothingChanges("You are not in the game.")

    def decide(self, turn: Turn[Game]) -> Events:
        game, seat = turn.game, turn.seat.id
        if character := game.character_of(seat):
            yield from _retire(turn, character.id)
            return
        drawn = game.draws.get(seat, ())
        yield PlayerWithdrew(seat, len(drawn))
        if drawn:
            yield from awakening.discard(game, drawn)
        yield from _close_if_empty(turn.game)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Leave the game").with_warning("Once the pile is dealt, you cannot come back in.")


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    """Take a character out of the game for good, as if its player had left."""

    def check(self, at: Situation[Game]) -> None:
        guards.known(at, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from _retire(turn, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from cls.offer_among(list(at.game.characters), at.name)
        for character in at.game.characters.values():
            if character.seat not in seated(at.seats, "player"):
                action = cls(STAND_IN, character.id).offer(f"Retire {character.name}, whose player has gone", "open")
                yield action.with_warning(cls.warning)


class CharacterHandedOver(common.CharacterHandedOver, tag="character-handed-over"):
    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, seat=self.seat)


def _is_free(game: Game, seat: str) -> bool:
    return seat not in game.keeping and game.character_of(seat) is None


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to a player who has none, and who is told its sealed vote. The Gravedigger never runs one."""

    def check(self, at: Situation[Game]) -> None:
        character, seat = guards.known(at, self.character), at.present(self.seat, "player")
        if character.seat == seat.id:
            raise NothingChanges(f"{seat.name} runs {character.name} already.")
        if not _is_free(at.game, seat.id):
            raise TooMany(f"A player runs one character, and {seat.name} is in the game already.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterHandedOver(self.character, self.seat)
        if (ballot := turn.game.ballot) and not ballot.open and self.character in ballot.voted:
            yield politics.VoteSealed(self.character, ballot.votes[self.character]).shown_to(only(self.seat))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        cast, free = list(at.game.characters), [seat for seat in seated(at.seats, "player") if _is_free(at.game, seat)]
        if cast and free:
            yield (
                cls(STAND_IN, cast[0], free[0])
                .offer(
                    "Hand a character over", character=choice("Who", cast, at.name), seat=choice("To", free, at.name)
                )
                .with_warning("That seat is told the character’s sealed vote.")
            )

"""Illusions. One stands in the room where it was sung, and works on whoever is there or comes in."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game, Illusion
from tablelog_domain.games.in_nomine.rules.guards import effect_of
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, instruct, quoting
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, minus, put


class IllusionPlaced(AnonymousEvent, tag="illusion-placed"):
    """An illusion stands in a room, or more have now seen it. Only the GMs see this."""

    bookkeeping = True

    illusion: Illusion

    def apply(self, game: Game) -> Game:
        return replace(game, illusions=put(game.illusions, self.illusion.effect, self.illusion))

    def describe(self, names: Names) -> str:
        return quoting(f"An illusion stands in {names[self.illusion.room]}", self.illusion.text)


class IllusionSeen(CharacterEvent, AnonymousEvent, tag="illusion-seen"):
    """An illusionist sees how those in sight take the illusion."""

    deceived: tuple[CharacterId, ...]
    """Those who take it for real."""
    undeceived: tuple[CharacterId, ...]
    """Those who see through it."""

    def describe(self, names: Names) -> str:
        results = {"takes in": self.deceived, "does not fool": self.undeceived}
        told = [f"{verb} {listed(names[each] for each in whom)}" for verb, whom in results.items() if whom]
        return sentence(f"{names[self.character]}'s illusion {', but '.join(told) or 'has no audience yet'}")


def _onlookers(game: Game, illusion: Illusion) -> list[Person]:
    new = minus(game.present_in(illusion.room), illusion.singer, *illusion.seen_by)
    return [person for person in map(game.person, new) if not person.is_out and not person.lacks(("sight",))]


def show(turn: Turn[Game], illusion: Illusion) -> Events:
    game, singer = turn.game, turn.game.person(illusion.singer)
    song, onlookers = effect_of(singer, illusion.effect), _onlookers(game, illusion)
    deceived = [person.id for person in onlookers if person.force("ethereal") <= song.power]
    seen_by = (*illusion.seen_by, *(person.id for person in onlookers))
    yield IllusionPlaced(replace(illusion, seen_by=seen_by)).shown_to(GMS)
    assert song.ends is not None
    seconds = max(1, (song.ends - effects.reading(game.clock, turn.now)) // effects.SECOND)
    for person in onlookers:
        if person.id in deceived:
            figures = {"song": song.song, "power": song.power, "realm": "ethereal", "ends": song.ends}
            text = f"Take this for real: “{illusion.text}”"
            yield from effects.afflict(turn, person.id, "deceived", text, seconds, **figures)
        else:
            yield from instruct(game, person.id, f"You see through an illusion: “{illusion.text}”")
    watching = singer.body.room == illusion.room and not singer.is_out
    in_sight = [person.id for person in onlookers if watching and not person.effect("invisible")]
    if in_sight or illusion.effect not in game.illusions:
        fooled = tuple([each for each in in_sight if each in deceived])
        yield IllusionSeen(singer.id, fooled, minus(in_sight, *fooled)).shown_to(singer.audience)


def show_newcomers(turn: Turn[Game]) -> Events:
    for illusion in turn.game.illusions.values():
        if _onlookers(turn.game, illusion):
            yield from show(turn, illusion)

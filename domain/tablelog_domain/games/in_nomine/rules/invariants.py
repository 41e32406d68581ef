"""What must hold after every entry."""

from collections.abc import Iterator

from tablelog_domain.games.in_nomine.data.resources import RELIQUARY_ESSENCE
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.figures import LOWEST_HITS, full_hits
from tablelog_domain.games.in_nomine.rules.live import senses


def _personal_faults(game: Game, person: Person) -> Iterator[str]:
    being, body = person.being, person.body
    if not 0 <= being.essence <= being.sheet.forces.total:
        yield "has Essence beyond its pool"
    if any(not 0 <= reliquary.essence <= RELIQUARY_ESSENCE for reliquary in being.reliquaries):
        yield "has a Reliquary beyond its bounds"
    if not LOWEST_HITS <= body.hits <= full_hits(game, person):
        yield "has Hits beyond its bounds"
    if being.experience < 0 or being.dissonance < 0:
        yield "owes experience or Dissonance"
    if person.id not in being.hosts or len(being.hosts) > 1 + (being.sheet.choir == "kyriotate"):
        yield "is not its being's rightful host"
    if body.room is not None and not (game.in_session and body.room in game.rooms):
        yield "is in a room that is not open"
    if len({artifact.name for artifact in person.artifacts}) != len(person.artifacts):
        yield "has two Artifacts of one name"
    if len({effect.id for effect in body.effects}) != len(body.effects):
        yield "has two effects of one id"


def faults(game: Game) -> Iterator[str]:
    for person in game.people:
        for fault in _personal_faults(game, person):
            yield f"{person.name} {fault}"
    if set(game.beings) != {body.being for body in game.bodies.values()} | set(game.dormant.values()):
        yield "a being has no body"
    if set(game.contests) != set(game.stakes):
        yield "a contest and its stake are parted"
    if any(contest.awaiting is None and contest.kind != "attack" for contest in game.contests.values()):
        yield "a contest's bidding is over, and it is not settled"
    if set(game.questions) != set(game.inquiries):
        yield "a question and its asker are parted"
    if any(effect not in [e.id for e in game.bodies[zone.singer].effects] for effect, zone in game.zones.items()):
        yield "a zone outlasts its Song"
    if any(game.seen.get(other) != game.bodies[key].room for key, group in game.beside.items() for other in group):
        yield "someone stands near a character who is out of sight"
    if game.clock.since is not None and not (game.in_session and game.options.clock == "real"):
        yield "the clock runs when it should not"
    if next(senses.update_senses(game, game), None):
        yield "someone's senses are out of date"

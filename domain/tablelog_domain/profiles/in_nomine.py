from random import Random

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.choirs import ORDERS
from tablelog_domain.games.in_nomine.data.discords import DISCORDS
from tablelog_domain.games.in_nomine.data.skills import SKILLS
from tablelog_domain.games.in_nomine.data.songs import SONGS
from tablelog_domain.games.in_nomine.model.sheet import (
    Artifact,
    Discord,
    Forces,
    Opposition,
    Resources,
    Role,
    Servant,
    Sheet,
)
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import LEVELS, REALMS, Faculty
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter
from tablelog_domain.games.in_nomine.rules.creation.legality import discord_income
from tablelog_domain.games.in_nomine.rules.gm.npcs import CreateNpc
from tablelog_domain.games.in_nomine.rules.powers.lore import WriteLore
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.commands import Command
from tablelog_domain.profiles import in_nomine_tours as tours
from tablelog_domain.testing import Profile

FACULTIES: dict[str, Faculty] = {"damaged-sense": "sight", "crippled": "both-legs"}


def any_celestial(random: Random) -> Sheet:
    order = ORDERS[random.choice(list(ORDERS))]
    discords = tuple(Discord(kind, FACULTIES.get(kind)) for kind in random.sample(list(DISCORDS), 5))
    artifact, cost = random.choice(
        [
            (Artifact("the knife", "corporeal-artifact"), 1),
            (Artifact("the locket", "reliquary"), 3),
            (Artifact("the bell", "relic", song=random.choice(list(SONGS))), 3),
        ]
    )
    servants = (Servant("Imp", "creature"),) * (random.random() < 0.2)
    songs = random.sample(list(SONGS), 9 + discord_income(discords) - cost - len(servants) - 3)
    skill, role = random.choice(list(SKILLS)), Role("Nurse", "Care")
    resources = Resources(1, (skill,), tuple(songs), (artifact,), (role,), servants)
    forces = Forces(*random.sample(random.choice([(3, 3, 3), (2, 3, 4), (1, 3, 5)]), 3))
    return Sheet(f"{order.name} {random.randint(1, 99)}", order.nature, forces, resources, order.id, None, discords)


def improvise(command: Command, random: Random) -> Command:
    match command:
        case CreateCharacter() | CreateNpc() if random.random() < 0.8:
            return replace(command, sheet=any_celestial(random))
        case Sing():
            return replace(command, boost=random.randint(0, 1))
        case WriteLore(entry):
            contest = random.choice([None, Opposition(random.choice(REALMS), random.choice(REALMS))])
            kind, level = random.choice(["distinction", "distinction", "superior"]), random.choice(LEVELS)
            name = f"Gift {random.randint(1, 4)}"
            return replace(command, entry=replace(entry, name=name, kind=kind, contest=contest, disturbance=level))
    return command


def points(game: Game) -> dict[object, int]:
    return {
        (being.id, name): count
        for being in game.beings.values()
        for name, count in (("essence", being.essence), ("experience", being.experience), ("uses", -being.resonated))
    } | {
        "reliquaries": sum(
            each.essence
            for being in game.beings.values()
            for each in being.reliquaries
            if each.name not in being.held_by_others
        )
    }


PROFILE = Profile(
    players=(3, 4),
    moves=600,
    improvise=improvise,
    points=points,
    consents=("accept",),
    openings=(
        tours.an_evening_of_songs,
        tours.a_kyriotate_changes_hosts,
        tours.a_long_downtime,
        tours.a_theft,
        tours.songs_of_its_own,
    ),
    weights={
        "create-character": 0.2,
        "create-npc": 0.1,
        "end-session": 0.2,
        "add-room": 0.05,
        "pause-clock": 0.2,
        "write-lore": 0.2,
        "advance-clock": 0.2,
        "take-damage": 0.1,
        "search-room": 0.1,
        "attempt-task": 0.2,
        "summon-superior": 0.1,
        "gain-dissonance": 0.3,
        "ask-difficulty": 0.2,
        "trace-object": 0.1,
        "take-artifact": 0.1,
        "sing": 5,
    },
)

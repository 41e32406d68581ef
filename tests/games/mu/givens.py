"""Positions to start a test from, as the events that lead to them."""

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data.arms import kit_of
from tablelog_domain.games.mu.model.arms import NO_GEAR, Gear
from tablelog_domain.games.mu.model.characters import Character, Demon, Minions, Pools, Sorcerer
from tablelog_domain.games.mu.model.options import Options
from tablelog_domain.games.mu.model.state import Border, Modifier
from tablelog_domain.games.mu.model.traits import Aspect, Skills, Traits
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import ConflictStarted, Place, RoundStarted, TurnStarted
from tablelog_domain.games.mu.rules.conflict.stress import StressMarked
from tablelog_domain.games.mu.rules.creation.characters import BeginCharacter
from tablelog_domain.games.mu.rules.creation.drafts import DividePools, TellTale
from tablelog_domain.games.mu.rules.gm.tracks import DoomSet
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.contests import Defend
from tablelog_domain.games.mu.rules.scenes import CharactersEntered, NpcRevealed, SceneStarted
from tablelog_domain.games.mu.rules.sessions import SessionStarted
from tablelog_domain.games.mu.rules.sorcery.rites import SummonOutright
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.kernel.seats import EVERYONE
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

KORTO, ISHTAL, RAIDER, IMP, MOB = "korto", "ishtal", "raider", "imp", "mob"
ZONES = ("Gate", "Yard", "Wall", "Tower")
BORDERS = (Border(("Gate", "Yard")), Border(("Yard", "Wall"), 2), Border(("Wall", "Tower")))


def aspects_of(name, *kinds):
    """One aspect of each type. Korto's Will aspect has the id and the name `korto-will`."""
    return tuple(Aspect(f"{name}-{kind}", f"{name}-{kind}", type=kind) for kind in kinds)


def sorcerer(name, seat, gear=NO_GEAR, humanity=4, hope=4, despair=3, refresh=7, package=(), more=(), **skills):
    traits = Traits(
        Skills(**skills), aspects=aspects_of(name, "stamina", "will", "lore", "past", "hope", "despair") + more
    )
    sheet = Sorcerer(Pools(3, 3, 3, 3), "will", (), (), package, None, True, humanity, refresh, hope, despair)
    marked = ("mark-of-doom",) if humanity == 0 else ()
    return [NpcRevealed(Character(name, name.title(), seat, traits, kit_of(gear), sheet, conditions=marked))]


def korto(**sheet):
    return sorcerer(KORTO, ADA, **sheet)


def npc(name=RAIDER, gear=NO_GEAR, screened=False, fate=0, **skills):
    shown = Traits(Skills() if screened else Skills(**skills), aspects=aspects_of(name, "stamina"))
    found = Character(
        name, name.title(), None, shown, kit_of(gear), screened=screened, fate_points=fate, fate_per_scene=1
    )
    veil = Traits(Skills(**skills) if screened else Skills(), aspects=aspects_of(name, "will"))
    return [NpcRevealed(found), VeilSet(name, veil)]


def demon(*stunts, master=KORTO, power=3, veiled=None, **skills):
    bond = Demon(power, "bound" if master else "summoned", master, veil=9 if veiled else 0)
    traits = Traits(Skills(**skills), stunts=stunts)
    found = Character(IMP, "Imp", None, traits, demon=bond, screened=bool(veiled), fate_per_scene=1)
    return [NpcRevealed(found), *([VeilSet(IMP, veiled)] if veiled else [])]


def minions(count, quality, leader=None):
    group = Character(MOB, "Mob", None, minions=Minions(count, leader), screened=True)
    return [NpcRevealed(group), VeilSet(MOB, Traits(quality=quality))]


def scene(*cast, doom=0, **options):
    """Korto (Ada's), Ishtal (Bram's) and a raider with an open sheet, unless `cast` has others of those names."""
    table = Spec(RULESET, Options(**options)).given(korto(), sorcerer(ISHTAL, BRAM), npc(), *cast)
    everyone = CharactersEntered(tuple(table.game.characters))
    return table.given(SessionStarted(1, ""), SceneStarted("The well"), everyone, DoomSet(doom))


def fight(*cast, first=KORTO, places=None, **options):
    """Everyone at the gate, unless `places` says otherwise."""
    table = scene(*cast, **options)
    order = sorted(table.game.characters, key=lambda character: character != first)
    placed = tuple(Place(character, (places or {}).get(character, "Gate")) for character in order)
    return table.given(ConflictStarted(ZONES, BORDERS, placed), RoundStarted(1), TurnStarted("turn", first))


def dice(total):
    return tuple((1 if total > 0 else -1) if die < abs(total) else 0 for die in range(4))


def seat_of(table, character):
    return table.game.characters[character].seat or KEEPER


def duel(*cast, first=KORTO, **options):
    """A conflict on the default ground of one zone."""
    table = scene(*cast, **options)
    order = sorted(table.game.characters, key=lambda character: character != first)
    started = ConflictStarted(("The fray",), (), tuple(Place(character, "The fray") for character in order))
    return table.given(started, RoundStarted(1), TurnStarted("turn", first))


def stand(table, *then_chance):
    """Everyone stands. The last of them settles the roll."""
    table.chance_gives(*then_chance)
    while table.game.contest:
        table.play(table.prompts[0].seats[0], Pass(table.prompts[0].id))
    return table


def oppose(table, deed, roll=0, defence=0, **defending):
    """An opposed roll, left open. `roll` and `defence` are what the dice show."""
    table.play(seat_of(table, deed.character), deed).chance_gives(*dice(roll), *dice(defence))
    return table.play(seat_of(table, table.game.contest.target), Defend(table.prompt, **defending))


def attack(table, attacker, target, roll=0, defence=0, **how):
    return stand(oppose(table, Attack(attacker, target, **how), roll, defence))


def unopposed(table, deed, roll=0):
    return table.chance_gives(*dice(roll)).play(seat_of(table, deed.character), deed)


def turn_of(table, character):
    while (up := table.game.conflict.up) != character:
        table.play(seat_of(table, up), Pass(table.prompt))
    return table


def sheet(table, character, seat=KEEPER):
    return next(found for found in table.view(seat).characters if found.id == character)


def public(event):
    return event.shown_to(EVERYONE)


ARMED = Gear(("knife", "sword", "bow"))


def totals(table):
    return table.game.contest.totals


ORU = "c2-1"


def draft(*phases, pools=None, crucible="will"):
    table = Spec(RULESET).play(ADA, BeginCharacter("Oru"))
    if pools:
        table.play(ADA, DividePools(ORU, pools))
    for phase in phases:
        more = {"humanity": {"despair": "Dust"}, "crucible": {"pool": crucible}}.get(phase, {})
        table.play(ADA, TellTale(ORU, phase, f"Of {phase}", **more))
    return table


def faults(table):
    return [(fault.pointer, fault.detail) for fault in table.then_refused("illegal-sheet").refusal.errors]


NEW = "c3-1"


def rite(table, deed, roll, check=1):
    return stand(unopposed(table, deed, roll), *([check] if check is not None else []))


def summoned(shifts, **more):
    return rite(scene(korto(bind=4), **more), SummonOutright(KORTO, "Zaal", 4), shifts)


def hit(stress, marked=(), **options):
    """Korto, with three boxes of Health, faces a hit from the raider."""
    table = fight(korto(blood=2), npc(thews=stress), first=RAIDER, **options)
    return attack(table.given(StressMarked(KORTO, "health", marked)), RAIDER, KORTO)


STEEL = Modifier("skill", "Steel", 2)


def total(table, character=KORTO):
    return table.game.contest.totals[character]

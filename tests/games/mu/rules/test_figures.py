import pytest

from tablelog_domain.games.mu.model.stunts import (
    ArmourStunt,
    BonusStunt,
    ConferStunt,
    ConsequenceStunt,
    SkillStunt,
    WeaponStunt,
)
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.maneuvers import Maneuver
from tablelog_domain.games.mu.rules.conflict.stress import DamageCounted
from tablelog_domain.games.mu.rules.rolls.contests import Defend, Roll
from tablelog_domain.games.mu.rules.sorcery.rites import Banish
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import (
    IMP,
    ISHTAL,
    KORTO,
    RAIDER,
    attack,
    demon,
    fight,
    korto,
    npc,
    oppose,
    rite,
    scene,
    sheet,
    unopposed,
)


def rolled(table, deed):
    return unopposed(table, deed).game.contest.totals[deed.character]


@pytest.mark.parametrize(("own", "master", "rating"), [(1, KORTO, 4), (5, KORTO, 5), (1, ISHTAL, 1), (1, None, 1)])
def test_a_conferred_skill_serves_only_the_master(own, master, rating):
    table = scene(korto(steel=own), demon(ConferStunt("Guiding Hand", "steel"), master=master, steel=4))
    assert rolled(table, Roll(KORTO, "steel")) == rating


def test_an_invented_skill_is_the_demons_until_it_is_conferred():
    flight = SkillStunt("Flight", 3)
    assert rolled(scene(demon(flight)), Roll(IMP, "flight")) == 3
    scene(demon(flight)).when(ADA, Roll(KORTO, "Flight")).then_refused("unknown-skill")
    assert rolled(scene(demon(flight, ConferStunt("Wings", "Flight"))), Roll(KORTO, "Flight")) == 3


@pytest.mark.parametrize(("user", "wielder", "other"), [(True, KORTO, IMP), (False, IMP, KORTO)])
def test_weapon_stunts_stack_and_serve_the_user_or_the_demon(user, wielder, other):
    fangs = [WeaponStunt("Fangs", user=user)] * 2
    table = attack(fight(demon(*fangs), first=wielder), wielder, RAIDER, 1, weapon="Fangs")
    assert table.events(DamageCounted) == [DamageCounted(RAIDER, 1, 4, 0, 5)]
    fight(demon(*fangs), first=other).when(KEEPER, Attack(other, RAIDER, "Fangs")).then_refused("unknown-skill")


@pytest.mark.parametrize(("against", "armour"), [("blunt", 4), ("edged", 0)])
def test_armour_stunts_stack_against_their_kind_of_harm(against, armour):
    table = fight(npc(thews=5), demon(*[ArmourStunt("Hide", against, user=True)] * 2), first=RAIDER)
    assert attack(table, RAIDER, KORTO).events(DamageCounted) == [DamageCounted(KORTO, 5, 0, armour, 5 - armour)]


def test_a_bonus_stunt_adds_two_to_its_own_skill_outside_combat():
    nimble = demon(BonusStunt("Nimble", "sweat", "Climbing", user=True))
    assert rolled(scene(nimble), Roll(KORTO, "sweat", stunt="nimble")) == 2
    scene(nimble).when(ADA, Roll(KORTO, "steel", stunt="Nimble")).then_refused("unknown-skill")
    table = fight(nimble, first=RAIDER).play(KEEPER, Attack(RAIDER, KORTO))
    table.when(ADA, Defend(table.prompt, "sweat", stunt="Nimble")).then_refused("unknown-skill")


def test_consequence_stunts_add_two_mild_slots_or_one_major_and_go_with_the_demon():
    table = scene(demon(ConsequenceStunt("Tough", "mild", user=True), ConsequenceStunt("Tougher", "major", user=True)))
    assert [slot.total for slot in sheet(table, KORTO).consequences] == [3, 2, 1]
    assert [slot.total for slot in sheet(rite(table, Banish(KORTO, IMP), 3), KORTO).consequences] == [1, 1, 1]


def test_bind_punishes_only_ones_own_demon():
    fight(demon(master=ISHTAL)).when(ADA, Attack(KORTO, IMP, skill="bind")).then_refused("out-of-reach")
    assert attack(fight(korto(bind=2), demon()), KORTO, IMP, skill="bind").game.hit.track == "resolve"


def test_a_bonus_stunt_helps_a_maneuver_and_resists_one_only_outside_a_conflict():
    nimble = demon(BonusStunt("Nimble", "sweat", "Climbing", user=True))
    climb = Maneuver(KORTO, "sweat", "High Ground", stunt="Nimble")
    assert rolled(scene(nimble), climb) == 2
    assert [action.command.stunt for action in scene(nimble).actions(ADA, Maneuver)] == [None, "Nimble"]
    fight(nimble).when(ADA, climb).then_refused("unknown-skill")
    table = oppose(scene(nimble), Maneuver(RAIDER, "guile", "Cornered", KORTO), skill="sweat", stunt="Nimble")
    assert table.game.contest.totals[KORTO] == 2

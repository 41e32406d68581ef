import pytest

from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.model.stunts import ConferStunt, SkillStunt, WeaponStunt
from tablelog_domain.games.mu.model.traits import NewAspect, Parts, Skills, Traits, as_parts, skill_points
from tablelog_domain.games.mu.rules.fate_points.points import DoomSpent
from tablelog_domain.games.mu.rules.sorcery.demon_sheets import demon_faults, shifts_for
from tablelog_domain.games.mu.rules.sorcery.demons import CompleteDemon, DefineDemon, DemonCompleted, DemonDefined
from tablelog_domain.games.mu.rules.sorcery.recasting import RecastDemon
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import KORTO, NEW, sheet, summoned

SLY, CLAWS = NewAspect("Sly", "will"), WeaponStunt("Claws")


def test_a_shift_defines_an_aspect_a_stunt_or_five_skill_points():
    table = summoned(3)
    table.when(ADA, DefineDemon(table.prompt, Parts(Skills(thews=4, blood=2), (), (SLY,), (CLAWS,))))
    table.then_refused("illegal-sheet", "That takes 4 shifts, and the roll won 3.")
    table.play(ADA, DefineDemon(table.prompt, Parts(Skills(thews=4, blood=1), (), (SLY,), (CLAWS,))))
    table.when(KEEPER, CompleteDemon(table.prompt, DemonSheet(Parts(aspects=(SLY,) * 4))))
    table.then_refused("illegal-sheet", "A demon of Power 4 has 4 aspects, not 5.")
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(Parts(Skills(blood=3)))))
    seen = sheet(table, NEW, ADA)
    assert (seen.screened, seen.stunts, seen.health.capacity, seen.fate_points) == (False, (CLAWS,), 4, 1)


@pytest.mark.parametrize(
    "veiled",
    [
        Parts(aspects=(SLY,) * 4),
        Parts(Skills(4, 4, 4, 4, 4)),
        Parts(stunts=tuple(WeaponStunt(name) for name in ("Claws", "Horns", "Tail", "Teeth"))),
        Parts(Skills(4, 4, 2), (), (SLY,), (CLAWS,)),
    ],
)
def test_missing_by_four_veils_what_four_shifts_pay_for_and_doom_makes_up_a_shortfall(veiled):
    table = summoned(-4)
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=veiled)))
    assert table.events(DemonCompleted | DoomSpent) == [DemonCompleted(NEW, Traits(), 4, screened=True)]
    assert [as_parts(event.veiled) for event in table.events(VeilSet)] == [veiled]
    table = summoned(-3, doom=1)
    table.when(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=veiled))).then_refused("illegal-sheet")
    table.when(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=veiled), 2)).then_refused("cannot-afford")
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=veiled), 1))
    assert table.events(DoomSpent) == [DoomSpent(1, "veil")]


def test_doom_veils_a_demon_that_was_won_and_recasts_it_later():
    table = summoned(0, doom=2)
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=Parts(aspects=(SLY,))), 1))
    table.when(KEEPER, RecastDemon(NEW, DemonSheet(veiled=Parts(stunts=(CLAWS, WeaponStunt("Horns")))))).then_refused(
        "illegal-sheet"
    )
    table.play(KEEPER, RecastDemon(NEW, DemonSheet(veiled=Parts(stunts=(CLAWS,)))))
    assert table.told(ADA) == ["The GM spends 1 Doom to edit the truth."]
    assert (table.game.veil(NEW).stunts, table.game.veil(NEW).aspects) == ((CLAWS,), ())


@pytest.mark.parametrize("power", range(1, 11))
def test_the_example_demon_is_whole_and_legal_however_much_is_veiled(power):
    for shifts in range(3 * power + 1):
        veiled = samples.sample_parts(power, shifts=shifts)
        shown = samples.sample_parts(power, veiled)
        assert not list(demon_faults(shown, veiled, power, ""))
        stacked = len(veiled.stunts) - len(set(veiled.stunts))
        assert (shifts_for(veiled), skill_points(shown) + skill_points(veiled)) == (shifts - stacked, 5 * power)


def test_a_shown_stunt_may_not_name_a_veiled_skill():
    shown, veiled = Parts(stunts=(ConferStunt("Wings", "Flight"),)), Parts(stunts=(SkillStunt("Flight", 2),))
    assert [fault.pointer for fault in demon_faults(shown, veiled, 2, "")] == ["/shown/stunts/0/skill"]


def test_stacked_stunts_are_one_ability_to_veil_or_to_define():
    table, stacked = summoned(-1), Parts(stunts=(CLAWS, CLAWS))
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=stacked)))
    assert table.events(VeilSet) == [VeilSet(NEW, Traits(stunts=stacked.stunts))]
    table = summoned(1)
    table.when(ADA, DefineDemon(table.prompt, stacked))
    table.then(DemonDefined("p4-1", KORTO, NEW, Traits(stunts=stacked.stunts)))

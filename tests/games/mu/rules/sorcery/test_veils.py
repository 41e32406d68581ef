import pytest

from tablelog_domain.games.mu.data.samples import SAMPLE_NPC
from tablelog_domain.games.mu.model.characters import Demon
from tablelog_domain.games.mu.model.sheets import DemonSheet, LooseDemonSheet, NpcSheet
from tablelog_domain.games.mu.model.stunts import ArmourStunt, ConferStunt, SkillStunt, WeaponStunt
from tablelog_domain.games.mu.model.traits import Aspect, NewAspect, Parts, Skills, Traits
from tablelog_domain.games.mu.rules.aspects.invokes import AspectInvoked, Invoke
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.rounds import StartConflict
from tablelog_domain.games.mu.rules.conflict.stress import TakeHit
from tablelog_domain.games.mu.rules.gm.corrections import HandOver
from tablelog_domain.games.mu.rules.gm.npcs import PrepareDemon, PrepareNpc
from tablelog_domain.games.mu.rules.gm.tracks import SetSkill, SetStress
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.scenes import BringIn, EndScene, StartScene
from tablelog_domain.games.mu.rules.sorcery.demons import CompleteDemon
from tablelog_domain.games.mu.rules.sorcery.recasting import SetDemon
from tablelog_domain.games.mu.rules.sorcery.rites import Banish, SummonOutright
from tablelog_domain.games.mu.rules.sorcery.veils import (
    AspectRevealed,
    DemonUnmasked,
    RevealAbility,
    RevealAspect,
    RevealSheet,
    SheetRevealed,
    Unmask,
    VeilSet,
)
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import (
    IMP,
    KORTO,
    RAIDER,
    aspects_of,
    attack,
    demon,
    fight,
    korto,
    npc,
    oppose,
    scene,
    sheet,
    stand,
    unopposed,
)

NOTHING_MUCH = Traits(Skills(faces=1))


def as_ada_sees(table):
    events = [event.data for event in table.happened if event.audience == EVERYONE]
    refusal = table.refusal and (table.refusal.code, table.refusal.detail)
    return events, table.view(ADA), table.actions(ADA), table.prompts, refusal


def test_a_new_demon_looks_the_same_whatever_it_veils_or_if_it_veils_nothing():
    def summoned(veiled):
        table = stand(unopposed(scene(), SummonOutright(KORTO, "Zaal", 4)), 1)
        shown = Parts(Skills(blood=1), aspects=(NewAspect("Vain", "will"),))
        return table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(shown, veiled)))

    much = Parts(Skills(blood=4), (), (NewAspect("Traitor", "will"),) * 2, (WeaponStunt("Sting", user=True),))
    assert as_ada_sees(summoned(much)) == as_ada_sees(summoned(Parts()))


def test_a_total_shows_neither_the_dice_nor_the_skill():
    strong = unopposed(scene(demon(veiled=Traits(stunts=(SkillStunt("Flight", 3),)))), Roll(IMP, "Flight"), -1)
    lucky = unopposed(scene(demon(veiled=NOTHING_MUCH)), Roll(IMP, "thews"), 2)
    assert as_ada_sees(strong) == as_ada_sees(lucky)
    assert strong.told(ADA)[1:] == ["Behind the screen, Imp reaches Fair (+2)."]


def test_an_invoke_does_not_say_which_aspect_or_whether_it_matched():
    def invoked(kind, *reroll):
        table = scene(demon(master=None, veiled=Traits(aspects=aspects_of(IMP, kind))), doom=1)
        unopposed(table, Roll(IMP, "thews")).chance_gives(*reroll)
        return table.play(KEEPER, Invoke(table.prompt, f"imp-{kind}", tuple(range(len(reroll)))))

    assert as_ada_sees(invoked("stamina")) == as_ada_sees(invoked("will", 1, 1, 1, 0))


def test_a_hit_on_a_demon_measures_neither_its_armour_nor_its_track():
    armoured = Traits(Skills(blood=3), stunts=(ArmourStunt("Hide", "blunt"),))
    tables = [attack(fight(demon(veiled=veiled)), KORTO, IMP, 2) for veiled in (armoured, NOTHING_MUCH)]
    assert as_ada_sees(tables[0]) == as_ada_sees(tables[1])
    for table in tables:
        table.play(KEEPER, TakeHit(table.prompt))
    assert as_ada_sees(tables[0]) == as_ada_sees(tables[1])
    assert [sheet(table, IMP).health.marked for table in tables] == [(), (2,)]


def test_a_veiled_weapon_is_felt_as_one_figure_and_never_named():
    table = fight(demon(veiled=Traits(stunts=(WeaponStunt("Sting"),))), first=IMP)
    assert "Sting" not in repr(as_ada_sees(oppose(table, Attack(IMP, KORTO, "Sting"), 1)))
    assert "Sting" not in repr(as_ada_sees(stand(table)))
    assert table.told(ADA)[-2:] == ["Imp lands a hit on Korto.", "Korto faces 3 stress to Health."]


def test_veiled_points_count_toward_the_order():
    quick = scene(korto(sense=2), demon(veiled=Traits(Skills(sense=5)))).play(KEEPER, StartConflict((KORTO, IMP)))
    assert quick.game.conflict.order == (IMP, KORTO)


@pytest.mark.parametrize(
    "probe",
    [Attack(KORTO, RAIDER, "Sting"), Roll(KORTO, "Flight"), Roll(IMP, "Flight"), Attack(IMP, KORTO, "Sting")],
)
def test_a_refusal_does_not_confirm_a_guess(probe):
    stunts = (WeaponStunt("Sting", user=True), SkillStunt("Flight", 2), ConferStunt("Wings", "Flight"))
    tables = [fight(demon(veiled=veiled)).when(ADA, probe) for veiled in (Traits(stunts=stunts), NOTHING_MUCH)]
    assert tables[0].refusal is not None
    assert as_ada_sees(tables[0]) == as_ada_sees(tables[1])


def test_a_veiled_aspect_cannot_be_tagged_until_it_is_discovered_and_is_then_free_once():
    table = oppose(scene(npc(screened=True)), Roll(KORTO, "sense", target=RAIDER))
    table.when(ADA, Invoke(table.prompt, "raider-will")).then_refused("unknown-aspect")
    (revealed,) = table.play(KEEPER, RevealAspect("raider-will", finder=KORTO)).events(AspectRevealed)
    assert revealed.aspect.id == table.last_id("a")
    table.play(ADA, Invoke(table.prompt, revealed.aspect.id, pay="free"))
    assert table.events(AspectInvoked) == [AspectInvoked("p5-1", KORTO, "a4-1", "raider-will", RAIDER, "free")]


def test_a_veiled_user_stunt_and_veiled_points_serve_the_master_only_once_revealed():
    veiled = Traits(Skills(steel=3), stunts=(WeaponStunt("Sting", user=True),))
    table = scene(demon(ConferStunt("Hand", "steel"), steel=1, veiled=veiled))

    def has():
        seen = sheet(table, KORTO, ADA)
        return next(skill.rating for skill in seen.skills if skill.id == "steel"), seen.weapons[0].name

    assert has() == (1, "Fist")
    table.play(KEEPER, RevealAbility(IMP, "Steel"))
    assert has() == (4, "Fist")
    table.play(KEEPER, RevealAbility(IMP, "sting"))
    assert has() == (4, "Sting")


def test_a_revealed_sheet_rolls_in_the_open_and_only_then_can_go_to_a_player():
    table = scene(npc(screened=True, blood=4)).play(KEEPER, SetStress("Old wound", RAIDER, "health", (4,)))
    assert (table.told(ADA), sheet(table, RAIDER, ADA).health) == ([], None)
    table.when(KEEPER, HandOver("Guest", RAIDER, ADA)).then_refused("cannot-act")
    seen = sheet(table.play(KEEPER, RevealSheet(RAIDER, keep_aspects=True)), RAIDER, ADA)
    assert (seen.health.marked, [aspect.name for aspect in seen.aspects]) == ((4,), ["raider-stamina"])
    table.play(KEEPER, HandOver("Guest", RAIDER, ADA))
    assert (
        unopposed(table, Roll(RAIDER, "blood")).told(ADA)[1] == "Raider rolls [0 0 0 0], with +4 for Blood: Great (+4)."
    )


def test_a_correction_to_what_is_veiled_is_for_the_gms_alone():
    table = scene(demon(veiled=NOTHING_MUCH))
    assert table.play(KEEPER, SetSkill("Typo", IMP, "thews", 2)).told(ADA) == []
    assert table.play(KEEPER, SetDemon("Typo", IMP, DemonSheet(veiled=Parts(Skills(cool=3))))).told(ADA) == []
    assert table.game.veil(IMP) == Traits(Skills(cool=3))


def test_a_prepared_character_is_unknown_until_it_enters_and_its_sheet_even_then():
    table = scene().play(KEEPER, EndScene()).play(KEEPER, PrepareNpc(SAMPLE_NPC))
    assert "Vashti" not in repr(as_ada_sees(table))
    seen = sheet(table.play(KEEPER, StartScene("Court", npcs=("c3-1",))), "c3-1", ADA)
    assert (seen.skills, seen.veiled, len(seen.aspects), seen.kit.weapons[0].name) == ((), None, 1, "Sword")
    assert "Dying" not in repr(as_ada_sees(table))


def test_correcting_only_the_veiled_aspects_of_an_open_demon_tells_the_table_nothing():
    table = scene(demon())
    before = table.view(ADA)
    table.play(KEEPER, SetDemon("Its motive", IMP, DemonSheet(veiled=Parts(aspects=(NewAspect("Traitor", "will"),)))))
    assert (table.told(ADA), table.view(ADA)) == ([], before)
    assert [aspect.name for aspect in table.game.veil(IMP).aspects] == ["Traitor"]


@pytest.mark.parametrize(("value", "shown", "veiled"), [(5, 3, 2), (3, 3, 0), (2, 2, 0)])
def test_a_corrected_skill_is_the_whole_rating_however_much_of_it_is_shown(value, shown, veiled):
    table = scene(demon(steel=3, veiled=Traits(Skills(steel=1)))).play(KEEPER, SetSkill("Typo", IMP, "steel", value))
    assert (table.game.characters[IMP].traits.skills.steel, table.game.veil(IMP).skills.steel) == (shown, veiled)
    assert bool(table.told(ADA)) == (value < 3)


def test_nobody_wins_a_free_tag_by_discovering_their_own_aspect():
    table = scene().play(KEEPER, RevealAspect("raider-will", finder=RAIDER))
    assert table.events(AspectRevealed) == [AspectRevealed(RAIDER, Aspect("a2-1", "raider-will", type="will"))]


def test_the_gm_reads_a_screened_total_once():
    assert unopposed(scene(npc(screened=True, cool=2)), Roll(RAIDER, "cool")).told(KEEPER)[1:] == [
        "Raider rolls [0 0 0 0], with +2 for Cool.",
        "Behind the screen, Raider reaches Fair (+2).",
    ]


def test_a_revealed_demon_has_no_shifts_of_veil_left():
    table = scene(demon(veiled=NOTHING_MUCH)).play(KEEPER, RevealSheet(IMP))
    assert table.events(SheetRevealed) == [SheetRevealed(IMP, NOTHING_MUCH, veil=0)]


def stranger(preparing):
    return scene().play(KEEPER, preparing).play(KEEPER, BringIn(("c2-1",)))


def test_a_demon_that_passes_for_human_is_like_any_named_character_until_it_is_unmasked():
    shown = Parts(Skills(guile=2), stunts=(WeaponStunt("Claws"),))
    table = stranger(PrepareDemon(LooseDemonSheet(shown, name="Hask", power=2, passes_for_human=True)))
    human = stranger(PrepareNpc(NpcSheet("Hask")))
    assert (table.happened, table.view(ADA)) == (human.happened, human.view(ADA))
    table.when(ADA, Banish(KORTO, "c2-1")).then_refused("not-a-demon")
    human.when(KEEPER, Unmask("c2-1")).then_refused("nothing-changes")
    table.when(KEEPER, Unmask("c2-1")).then(
        DemonUnmasked("c2-1", Demon(2, "summoned", veil=6), 1),
        VeilSet("c2-1", Traits(shown.skills, stunts=shown.stunts)).shown_to(GMS),
    )
    assert table.play(ADA, Banish(KORTO, "c2-1")).view(ADA).contest.difficulty == 2

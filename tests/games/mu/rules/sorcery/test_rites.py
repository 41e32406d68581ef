import pytest

from tablelog_domain.games.mu.model.characters import Character, Demon
from tablelog_domain.games.mu.model.purposes import Parley
from tablelog_domain.games.mu.model.sheets import DemonSheet, LooseDemonSheet
from tablelog_domain.games.mu.model.state import Ritual
from tablelog_domain.games.mu.model.stunts import WeaponStunt
from tablelog_domain.games.mu.model.traits import Parts, Skills, Traits
from tablelog_domain.games.mu.rules.aspects.aspects import AddAspect
from tablelog_domain.games.mu.rules.aspects.invokes import Invoke, SidesStood
from tablelog_domain.games.mu.rules.conflict.rounds import RoundStarted, StartRound, TurnStarted
from tablelog_domain.games.mu.rules.conflict.zones import CharactersMoved
from tablelog_domain.games.mu.rules.fate_points.points import PointsGained
from tablelog_domain.games.mu.rules.gm.corrections import RetireCharacter, SetStanding
from tablelog_domain.games.mu.rules.gm.npcs import PrepareDemon
from tablelog_domain.games.mu.rules.humanity import HumanityChecked
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.actions import ContestOpened
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.rolls.outcomes import ContestSettled
from tablelog_domain.games.mu.rules.scenes import BringIn, EndScene, StartScene
from tablelog_domain.games.mu.rules.sorcery.demons import CompleteDemon, DemonCompleted
from tablelog_domain.games.mu.rules.sorcery.recasting import SetDemon
from tablelog_domain.games.mu.rules.sorcery.rites import (
    Banish,
    Bind,
    Contact,
    DemonAnswered,
    RitualAdvanced,
    StandingChanged,
    Summon,
    SummonOutright,
)
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import (
    IMP,
    ISHTAL,
    KORTO,
    NEW,
    RAIDER,
    demon,
    faults,
    fight,
    korto,
    npc,
    rite,
    scene,
    stand,
    summoned,
    turn_of,
    unopposed,
)


def test_a_failed_summoning_still_brings_the_demon_with_shifts_to_veil_itself():
    rite(scene(), SummonOutright(KORTO, "Zaal", 4), 1, check=-1).then(
        SidesStood((KORTO,)),
        ContestSettled(KORTO, None, "failure", -3, ends_block=True, ends_spin=True),
        DemonAnswered(Character(NEW, "Zaal", None, demon=Demon(4, "contacted", caller=KORTO), fate_per_scene=1)),
        StandingChanged(NEW, "summoned", caller=KORTO, leaves_scene=False),
        RitualAdvanced(Ritual("p3-1", KORTO, NEW, -3, "completing")),
        HumanityChecked(KORTO, ADA, "loss", "summoning Zaal", -1, -1, 3),
    )


@pytest.mark.parametrize(
    ("contact", "summon", "shifts", "stage"),
    [(4, -1, 2, "defining"), (-1, 3, 1, "defining"), (2, 0, 0, "completing"), (-2, 1, -1, "completing")],
)
def test_the_best_roll_of_the_ritual_counts(contact, summon, shifts, stage):
    table = rite(rite(scene(), Contact(KORTO, "Zaal", 2), contact), Summon(KORTO, NEW), summon)
    assert table.game.ritual == Ritual("p5-1", KORTO, NEW, shifts, stage)


def test_a_demon_that_is_only_contacted_stays_out_of_the_world_until_it_is_summoned():
    table = rite(scene(), Contact(KORTO, "Zaal", 2), 2)
    table.when(ADA, Pass(table.prompt)).then(RitualAdvanced(Ritual("p4-1", KORTO, NEW, 0, "completing"), True))
    assert table.told(BRAM) == ["The rite goes no further than contact. Zaal will be what it will."]
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    table.when(ADA, Bind(KORTO, NEW)).then_refused("not-in-scene")
    assert NEW in rite(table, Summon(KORTO, NEW), -4).game.scene.cast
    assert table.prompts == []


@pytest.mark.parametrize(("one_check", "checks"), [(False, [1, 1, 1, 1]), (True, [1, 0, 0, 1])])
def test_each_of_contact_summon_and_bind_calls_a_loss_check_unless_the_ritual_has_one(one_check, checks):
    table, counts = scene(one_check_a_ritual=one_check), []
    for deed in (Contact(KORTO, "Zaal", 1), Summon(KORTO, NEW), Bind(KORTO, NEW), Bind(KORTO, NEW)):
        stand(unopposed(table, deed, -1))
        counts.append(len(table.events(HumanityChecked)))
        if isinstance(deed, Summon):
            table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    assert counts == checks


def test_a_sorcerer_broken_by_contact_cannot_summon_and_faces_the_crisis_once_the_demon_is_written():
    table = rite(scene(korto(humanity=0)), Contact(KORTO, "Zaal", 2), 0, check=-1)
    table.when(ADA, Summon(KORTO, NEW)).then_refused("cannot-act")
    table.play(ADA, Pass(table.prompt)).play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    assert [prompt.label for prompt in table.prompts] == ["Korto faces a crisis of despair"]


@pytest.mark.parametrize(("roll", "master"), [(3, KORTO), (2, ISHTAL)])
def test_binding_takes_a_roll_against_power_even_from_another_master(roll, master):
    table = rite(scene(demon(master=ISHTAL)), Bind(KORTO, IMP), roll)
    assert (table.game.demon(IMP).master, [e.check for e in table.events(HumanityChecked)]) == (master, ["loss"])


def test_only_a_successful_banishing_calls_a_gain_check():
    assert rite(scene(demon()), Banish(KORTO, IMP), 2, check=None).events()[2:] == []
    table = rite(scene(demon()), Banish(KORTO, IMP), 3)
    gain = HumanityChecked(KORTO, ADA, "gain", "banishing Imp", 1, 1, 5)
    assert table.events()[2:] == [StandingChanged(IMP, "banished", leaves_scene=True), gain]
    assert IMP not in table.game.scene.cast


def test_a_paid_tag_on_the_demon_of_a_rite_gives_it_a_point():
    table = scene(demon(master=None)).play(KEEPER, AddAspect("Fears Salt", IMP))
    unopposed(table, Banish(KORTO, IMP), -4).play(ADA, Invoke(table.prompt, "a2-1"))
    assert stand(table).events(PointsGained) == [PointsGained(IMP, "fate", 1, "tag")]


def test_a_ritual_is_over_when_its_sorcerer_leaves_the_game():
    table = summoned(0)
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet())).play(KEEPER, RetireCharacter("Gone", KORTO))
    assert table.game.demon(NEW) == Demon(4, "summoned")


def test_a_conversation_with_a_contacted_demon_is_rolled_against_its_power():
    table = rite(scene(korto(befriend=2)), Contact(KORTO, "Zaal", 3), 4)
    contact = table.game.ritual
    unopposed(table, Roll(KORTO, "befriend", target=NEW), 1)
    assert table.events(ContestOpened) == [ContestOpened("p4-1", KORTO, None, Parley(NEW), "", 3, True)]
    stand(table).then(SidesStood((KORTO,)), ContestSettled(KORTO, None, "success", 0, True, True))
    table.when(BRAM, Roll(ISHTAL, "guile", target=NEW)).then_refused("not-in-scene")
    assert stand(unopposed(table, Roll(ISHTAL, "sense"))).game.ritual == contact


def test_a_demon_left_at_contact_can_still_be_spoken_with():
    table = rite(scene(), Contact(KORTO, "Zaal", 3), 3)
    table.play(ADA, Pass(table.prompt)).play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    table.play(ADA, Roll(KORTO, "guile", target=NEW))
    assert table.events(ContestOpened) == [ContestOpened("p6-1", KORTO, None, Parley(NEW), "", 3, True, NEW)]


def test_a_demon_invokes_against_its_banishing():
    table = scene(demon(master=None), doom=1).play(KEEPER, AddAspect("Rooted Here", IMP))
    unopposed(table, Banish(KORTO, IMP), 4).play(ADA, Pass(table.prompt))
    table.when(KEEPER, Invoke(table.prompt, "a2-1", (0, 1, 2, 3))).then_refused("no-match")
    table.play(KEEPER, Invoke(table.prompt, "a2-1"))
    assert table.told(ADA) == [
        "Imp invokes “Rooted Here”.",
        "The GM spends 1 Doom on a foe's behalf.",
        "“Rooted Here” adds 2, and Imp reaches Superb (+5).",
    ]
    table.when(ADA, Pass(table.prompt))
    table.then(SidesStood((KORTO,)), ContestSettled(KORTO, None, "failure", -1, True, True))


def test_a_demon_is_asked_only_once_it_has_the_means():
    table = unopposed(scene(demon(master=None)), Bind(KORTO, IMP))
    assert table.view(ADA).contest.waiting == (KORTO,)
    assert table.play(ADA, Invoke(table.prompt, "korto-lore", pay="despair")).view(ADA).contest.waiting == (KORTO, IMP)


def test_a_gms_sorcerer_works_rites_with_no_humanity_and_may_veil_the_whole_demon():
    table = scene().when(KEEPER, SummonOutright(RAIDER, "Zaal", 2))
    table.then_refused("not-a-sorcerer", "A rite takes a named character with a Lore skill, not Raider.")
    table = rite(scene(npc(screened=True, bind=3)), SummonOutright(RAIDER, "Zaal", 2), 0, check=None)
    assert table.events()[-1] == RitualAdvanced(Ritual("p3-1", RAIDER, NEW, 1, "completing"))
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=Parts(Skills(thews=2)))))
    assert table.events(DemonCompleted) == [DemonCompleted(NEW, Traits(), 6, True)]
    rite(table, Bind(RAIDER, NEW), 0, check=None)
    assert table.events()[-1] == StandingChanged(NEW, "bound", RAIDER, leaves_scene=False)


def test_a_rite_in_a_conflict_takes_a_turn_and_the_demon_joins_beside_its_caller():
    table = rite(fight(places={KORTO: "Yard"}), Contact(KORTO, "Zaal", 2), 0)
    rite(table, Summon(KORTO, NEW), 0).play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    assert table.events()[-2:] == [
        CharactersMoved((NEW,), "Yard", (NEW,), (KORTO, ISHTAL, RAIDER, NEW)),
        TurnStarted("p6-1", ISHTAL),
    ]


@pytest.mark.parametrize(("sense", "order"), [(5, (NEW, KORTO, ISHTAL, RAIDER)), (2, (KORTO, NEW, ISHTAL, RAIDER))])
def test_a_demon_that_joins_a_conflict_takes_its_place_by_sense_from_the_next_round(sense, order):
    table = rite(fight(korto(sense=2, bind=4)), SummonOutright(KORTO, "Zaal", 5), 0)
    table.play(KEEPER, CompleteDemon(table.prompt, DemonSheet(veiled=Parts(Skills(sense=sense)))))
    assert table.events(CharactersMoved) == [CharactersMoved((NEW,), "Gate", (NEW,), order)]
    turn_of(table, NEW).play(KEEPER, Pass(table.prompt)).when(KEEPER, StartRound())
    table.then(RoundStarted(2, order), TurnStarted(table.last_id("p"), order[0]))


def test_contact_ends_with_its_scene():
    table = rite(scene(), Contact(KORTO, "Zaal", 2), 2)
    table.play(ADA, Pass(table.prompt)).play(KEEPER, CompleteDemon(table.prompt, DemonSheet()))
    assert "Korto: speak with a demon" in [action.label for action in table.actions(ADA, Roll)]
    table.play(KEEPER, EndScene()).play(KEEPER, StartScene("Weeks later"))
    assert [action.label for action in table.actions(ADA, Roll)] == ["Korto: roll a skill"]
    table.when(ADA, Roll(KORTO, "befriend", target=NEW)).then_refused("not-in-scene")


@pytest.mark.parametrize(
    ("seat", "roll", "told"),
    [
        (ADA, Roll(KORTO, "befriend", target=NEW), "Korto speaks with Zaal across the void, against Fair (+2)."),
        (KEEPER, Roll(ISHTAL, "sense"), "Ishtal rolls [0 0 0 0], with +0 for Sense: Mediocre (+0)."),
    ],
)
def test_during_contact_in_a_conflict_only_the_conversation_and_called_rolls_go_on(seat, roll, told):
    table = rite(fight(), Contact(KORTO, "Zaal", 2), 2)
    table.when(BRAM, Roll(ISHTAL, "sense")).then_refused("contest-open")
    assert told in table.chance_gives(0, 0, 0, 0).play(seat, roll).told(BRAM)


def disguised(*cast):
    sheet = LooseDemonSheet(Parts(Skills(bind=2)), name="Hask", power=2, passes_for_human=True)
    return scene(*cast).play(KEEPER, PrepareDemon(sheet)).play(KEEPER, BringIn(("c2-1",)))


def test_a_demon_that_passes_for_human_is_no_master_either():
    table = disguised(demon(master=None))
    table.when(KEEPER, Bind("c2-1", IMP)).then_refused("not-a-sorcerer")
    table.when(KEEPER, SetStanding("Oops", IMP, "bound", "c2-1")).then_refused("bad-target")


def test_a_demon_that_passes_for_human_is_corrected_in_secret():
    table, parts = disguised(), Parts(Skills(guile=3), stunts=(WeaponStunt("Claws"),))
    assert [action.command.character for action in table.actions(KEEPER, SetDemon)] == ["c2-1"]
    table.when(KEEPER, SetDemon("Oops", "c2-1", DemonSheet(shown=parts)))
    assert faults(table) == [("/sheet/shown", "Hask passes for human, so only its veiled parts can change.")]
    table.play(KEEPER, SetDemon("Oops", "c2-1", DemonSheet(veiled=parts)))
    assert table.events(VeilSet) == [VeilSet("c2-1", Traits(parts.skills, stunts=parts.stunts, power=2))]
    assert table.told(ADA) == []

import pytest
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.songs import UNPLAYABLE
from tablelog_domain.games.in_nomine.model.characters import Effect
from tablelog_domain.games.in_nomine.model.pending import Casting, Cover
from tablelog_domain.games.in_nomine.model.sheet import Artifact
from tablelog_domain.games.in_nomine.model.state import Disturbance, Noise
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack, BlowStruck
from tablelog_domain.games.in_nomine.rules.combat.harm import HitsLost, TakeDamage
from tablelog_domain.games.in_nomine.rules.disturbance import DisturbanceCaused, DisturbanceHeard
from tablelog_domain.games.in_nomine.rules.live.effects import EffectBegan, EffectChanged
from tablelog_domain.games.in_nomine.rules.live.senses import RoomSearched, SearchRoom
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestSettled
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask, TaskResolved
from tablelog_domain.games.in_nomine.rules.powers.resonance import Resonate, SubjectTraced, Trace
from tablelog_domain.games.in_nomine.rules.secrecy import Instructed
from tablelog_domain.games.in_nomine.rules.sessions import EndSession
from tablelog_domain.games.in_nomine.rules.songs.ongoing import EffectResisted, Resist, SendThought, ThoughtReceived
from tablelog_domain.games.in_nomine.rules.songs.outcomes import AgeChanged
from tablelog_domain.games.in_nomine.rules.songs.singing import InvokeSong, Sing, SongSung
from tablelog_domain.games.in_nomine.rules.songs.zones import PowerBlocked
from tablelog_domain.kernel.seats import GMS, only
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BRAMS,
    CELLAR,
    EVERY_SONG,
    HALL,
    UNA,
    VIC,
    WES,
    check_in,
    mortal,
    private,
    session,
    sheet,
    singer,
)

AT_VIC = {"targets": (VIC,)}
# Sung with Corporeal 4, Ethereal 5 and Celestial 6: Essence, then feet, seconds, noise, and the effects left.
FIGURES = {
    "corporeal-attraction": (1, {}, None, None, "audible", "attuned", ""),
    "ethereal-attraction": (1, AT_VIC, 5, None, "audible", "", "in-love"),
    "celestial-attraction": (1, AT_VIC, 3, None, "audible", "attuned", ""),
    "corporeal-charm": (2, AT_VIC, 12, 240, "audible", "", "weakened"),
    "ethereal-charm": (3, AT_VIC | {"essence": 3}, 18, 18_000, "audible", "", "weakened"),
    "celestial-charm": (2, AT_VIC, 18, 30, "audible", "", "weakened"),
    "corporeal-entropy": (1, AT_VIC, None, None, "raucous", "", ""),
    "ethereal-entropy": (1, AT_VIC, None, None, "raucous", "", "terrified"),
    "celestial-entropy": (2, AT_VIC, None, 360, "raucous", "", "frozen"),
    "corporeal-form": (1, {}, None, 960, None, "armoured", ""),
    "ethereal-form": (1, {}, None, 1_500, None, "invisible", ""),
    "celestial-form": (1, {}, None, 2_160, None, "shapechanged", ""),
    "corporeal-harmony": (2, {"essence": 2}, 24, 40, "quiet", "weakened", "weakened"),
    "ethereal-harmony": (2, {"essence": 2}, 30, 300, "quiet", "", "subdued"),
    "celestial-harmony": (1, AT_VIC, 18, 360, "quiet", "", "soothed"),
    "corporeal-healing": (1, AT_VIC, 3, None, "audible", "", ""),
    "corporeal-light": (3, {"essence": 3}, 36, 480, "quiet", "glowing", ""),
    "ethereal-light": (2, {"essence": 2, "near": (VIC,)}, 10, 6_000, "quiet", "illusion", "deceived"),
    "celestial-light": (1, AT_VIC, None, 30, "quiet", "", "dazzled"),
    "corporeal-motion": (1, {}, None, 240, "audible", "flying", ""),
    "ethereal-motion": (2, {"essence": 2}, 15, 300, "audible", "telekinetic", ""),
    "celestial-motion": (2, {"room": CELLAR}, None, None, "audible", "", ""),
    "numinous-corpus": (1, {}, None, None, "quiet", "numinous", ""),
    "numinous-wings": (1, {}, None, 240, "quiet", "flying", ""),
    "corporeal-shields": (2, {"essence": 2}, 8, 40, "audible", "shielding", ""),
    "ethereal-shields": (1, {}, 5, 50, "audible", "shielding", ""),
    "celestial-shields": (3, {"essence": 3}, 18, 720, "audible", "shielding", ""),
    "thunder": (2, {"essence": 2}, 24, 60, "raucous", "thundering", "stunned"),
    "corporeal-tongues": (1, {}, None, None, "quiet", "all-tongues", ""),
    "ethereal-tongues": (2, {"essence": 2}, 30, 300, "quiet", "telepathic", ""),
    "celestial-tongues": (1, AT_VIC, None, None, "quiet", "", ""),
}


@pytest.mark.parametrize("song", EVERY_SONG)
def test_every_song_has_its_cost_range_duration_noise_and_effect(song):
    cost, how, feet, seconds, noise, on_the_singer, on_the_other = FIGURES[song]
    table = session(una=singer((4, 5, 6)), vic=mortal((2, 2, 1), "fear")).send(Sing(UNA, song, text="x", **how))
    (sung,) = table.events(SongSung)
    assert (15 - table[UNA].being.essence, sung.feet, sung.seconds) == (cost, feet, seconds)
    assert table.levels[:1] == ([noise] if noise else [])
    assert "Una" not in "".join(
        line for line in table.told(BRAM) if not line.startswith(("Una vanishes", "Una leaves"))
    )
    assert (table.all_pass().kinds(UNA), table.kinds(VIC)) == (on_the_singer.split(), on_the_other.split())
    if seconds and song != "thunder":
        assert table.time_passes(seconds=seconds - 1).kinds(UNA) + table.kinds(VIC)
        assert table.time_passes(seconds=1).kinds(UNA) + table.kinds(VIC) == []


@pytest.mark.parametrize("song", UNPLAYABLE)
def test_a_song_that_live_play_rules_out_is_refused_with_the_reason(song):
    table = session(una=singer()).when(ADA, Sing(UNA, song)).then_refused("unplayable-song")
    assert UNPLAYABLE[song] in table.refusal.detail


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Sing(UNA, "corporeal-charm", (VIC,), essence=1), "out-of-range"),
        (Sing(UNA, "corporeal-healing", (VIC,), essence=2), "out-of-range"),
        (Sing(UNA, "celestial-light", (VIC,), essence=2, boost=2), "out-of-range"),
        (Sing(UNA, "thunder", essence=5, boost=5), "cannot-afford"),
        (Sing(UNA, "thunder", (VIC,)), "bad-target"),
        (Sing(UNA, "corporeal-charm"), "bad-target"),
        (Sing(UNA, "corporeal-charm", (WES,)), "bad-target"),
        (Sing(UNA, "celestial-light", (UNA,)), "bad-target"),
        (Sing(UNA, "ethereal-attraction", (VIC,)), "needs-text"),
        (Sing(UNA, "celestial-tongues", (VIC,), text="word " * 16), "needs-text"),
        (Sing(UNA, "thunder", relic=True), "lacks-power"),
        (Sing(UNA, "thunder", role="Judge"), "lacks-power"),
        (Sing(UNA, "celestial-motion", room="attic"), "unknown-room"),
    ],
)
def test_a_casting_that_breaks_a_rule_is_refused(command, code):
    session(una=singer(), vic=mortal(), wes=mortal(), in_the_cellar=[WES]).when(ADA, command).then_refused(code)


def test_charm_needs_no_contest_and_its_target_is_told_the_effect_but_not_the_singer():
    table = session(una=singer((3, 3, 3)), vic=sheet("lilim", (4, 3, 2))).sing("corporeal-charm", VIC)
    casting = Casting(UNA, "corporeal-charm", 2, targets=(VIC,), cover=Cover((VIC,)), force=3, power=3)
    text = "Your Corporeal Forces are lower by 3."
    weakened = Effect(private(table, "e", VIC), "weakened", text, 180_000, 3, "corporeal", "corporeal-charm")
    noise = Noise("song", "audible", HALL, UNA, (VIC,))
    table.then(
        SongSung(casting, None, 9, "near", 180).shown_to(ADAS),
        EssenceSpent(UNA, 2, 7, (), spent=2).shown_to(ADAS),
        DisturbanceCaused(Disturbance(table.last_id("d"), noise, (UNA, VIC)), kept=20).shown_to(GMS),
        DisturbanceHeard("song", HALL).shown_to(only(ADA, BRAM)),
        EffectBegan(VIC, weakened, 180).shown_to(BRAMS),
    )
    vic = table.dossier(VIC)
    assert (vic.forces.corporeal, vic.body.hits, vic.max_hits, vic.max_essence) == (1, 5, 5, 9)


def test_charm_is_a_point_weaker_for_each_further_target_and_stronger_for_a_boost():
    table = session(una=singer(), vic=sheet(forces=(6, 2, 1)), wes=mortal()).sing("corporeal-charm", VIC, WES, boost=2)
    assert (table[VIC].force("corporeal"), table[WES].force("corporeal"), table[UNA].being.essence) == (2, 0, 5)


def test_with_the_house_rule_each_target_resists_charm_against_a_fixed_total():
    table = session({"charm_is_resisted": True}, una=singer(), vic=sheet(), wes=mortal())
    table.sing("corporeal-charm", VIC, WES, boost=1).reply(Bid, 2)
    assert table.events(ContestSettled)[0].winner == "target"
    assert (table.passes().kinds(VIC), table.kinds(WES)) == ([], ["weakened"])


def test_a_minute_of_invocation_adds_a_force_unless_something_else_is_done():
    def force(table):
        return table.sing("corporeal-healing", UNA).events(SongSung)[0].casting.force

    table, invoke = session(una=singer()), InvokeSong(UNA, "corporeal-healing")
    assert force(table.send(invoke).time_passes(seconds=59)) == 3
    assert force(table.send(invoke).time_passes(seconds=60)) == 4
    assert force(table) == 3
    assert force(table.send(invoke).time_passes(seconds=60).send(AttemptTask(UNA, "easy", realm="ethereal"))) == 3
    assert force(table.send(InvokeSong(UNA, "thunder")).time_passes(seconds=60)) == 3


def test_a_relic_pays_for_one_casting_a_session():
    table = session(una=mortal(artifacts=(Artifact("Bell", "relic", song="corporeal-charm"),)), vic=mortal())
    assert table.sing("corporeal-charm", VIC, relic=True)[UNA].being.essence == 5
    table.when(ADA, Sing(UNA, "corporeal-charm", (VIC,), relic=True)).then_refused("lacks-power")
    table.when(ADA, Sing(UNA, "corporeal-charm", (VIC,))).then_refused("all-or-nothing")
    check_in(table.play(KEEPER, EndSession())).sing("corporeal-charm", VIC, relic=True)
    assert ([sung.relic for sung in table.events(SongSung)], table.events(EssenceSpent)) == (["Bell"], [])


@pytest.mark.parametrize(("essence", "after"), [(1, []), (2, ["in-love"])])
def test_love_is_resisted_with_celestial_forces_and_for_another_essence_outlasts_the_session(essence, after):
    table = session(una=singer(), vic=mortal((1, 3, 1))).sing("ethereal-attraction", VIC, essence=essence, text="Wes")
    assert table.passes().told(BRAM)[-1] == "Vic is in love. Play out your desire for “Wes”"
    assert table.play(KEEPER, EndSession()).kinds(VIC) == after


def test_celestial_attraction_finds_its_subject_in_another_room():
    table = session(una=singer(), vic=mortal()).sing("celestial-attraction", VIC).send(EnterRoom(VIC, CELLAR))
    bond = table[UNA].effect("attuned")
    table.send(Trace(UNA, bond.id)).then(
        SubjectTraced(UNA, VIC, CELLAR).shown_to(ADAS), EffectChanged(UNA, replace(bond, uses=2)).shown_to(ADAS)
    )


def test_corporeal_entropy_is_bid_for_back_and_forth_and_counts_years_by_celestial_forces():
    table = session(una=singer((2, 3, 4)), vic=sheet()).sing("corporeal-entropy", VIC, essence=3, younger=True)
    table.reply(Bid, 1).reply(Bid, 3)
    assert table.told(BRAM) == ["The total to beat rises by 3 Essence, to 5."]
    assert table.view(BRAM).contests[0].stake is None
    assert table.passes().events(AgeChanged) == [AgeChanged(VIC, -12, -12)]


@pytest.mark.parametrize(("essence", "kinds"), [(1, ["terrified"]), (2, ["terrified", "fainted"])])
def test_ethereal_entropy_with_essence_to_match_the_mind_makes_it_faint_for_five_minutes(essence, kinds):
    table = session(una=singer(), vic=mortal()).sing("ethereal-entropy", VIC, essence=essence).passes()
    assert table.kinds(VIC) == kinds
    assert table.time_passes(minutes=5).kinds(VIC) == ["terrified"]


def test_only_a_celestial_may_meet_ethereal_entropy_with_celestial_forces():
    def total(table):
        return table.events(ContestSettled)[0].target_total

    table = session(una=singer(), vic=sheet("lilim", (2, 2, 5)), wes=sheet("soldier", (2, 1, 3)))
    assert total(table.sing("ethereal-entropy", VIC).passes()) == 5
    assert total(table.sing("ethereal-entropy", VIC).reply(Bid, 0, realm="ethereal")) == 2
    table.sing("ethereal-entropy", WES).when(CLEO, Bid(table.prompt, 0, realm="celestial")).then_refused("lacks-power")
    assert total(table.passes()) == 1


def test_celestial_entropy_freezes_and_a_celestial_resists_it_with_1_more():
    table = session(una=singer((2, 2, 5)), vic=sheet("lilim")).sing("celestial-entropy", VIC).passes()
    assert table.events(ContestSettled)[0].target_total == 4
    table.when(BRAM, EnterRoom(VIC, CELLAR)).then_refused("cannot-act", "Vic is frozen.")


def test_armour_is_lost_first_does_not_stack_and_vanishes_at_the_end():
    table = session(una=singer()).sing("corporeal-form")
    table.when(ADA, Sing(UNA, "corporeal-form")).then_refused("nothing-changes")
    assert table.send(TakeDamage(UNA, 2)).events(HitsLost) == [HitsLost(UNA, 0, 2, hits=4)]
    assert table.send(TakeDamage(UNA, 2)).events(HitsLost) == [HitsLost(UNA, 1, 1, hits=3, armour_spent=True)]
    table.time_passes(minutes=9).sing("corporeal-form").time_passes(minutes=9)
    assert table.send(TakeDamage(UNA, 1)).events(HitsLost) == [HitsLost(UNA, 1, 0, hits=2)]


def test_the_invisible_are_sensed_only_vaguely_and_only_by_greater_ethereal_forces():
    table = session(una=singer(), vic=sheet(forces=(3, 4, 2)), wes=sheet()).sing("ethereal-form")
    assert [(table.dossier(who).company, table[who].body.unseen) for who in (VIC, WES)] == [([WES], 1), ([VIC], 0)]
    table.when(BRAM, Attack(VIC, UNA)).then_refused("bad-target")
    assert table.send(SearchRoom(WES, 1)).events(RoomSearched) == [RoomSearched(WES, 1)]
    assert table.send(EnterRoom(UNA, CELLAR)).told(CLEO) == []
    assert table.send(EnterRoom(UNA, HALL)).time_passes(minutes=9).dossier(WES).company == [VIC, UNA]


@pytest.mark.parametrize(
    ("others", "level"), [(1, "quiet"), (2, "audible"), (4, "audible"), (5, "loud"), (7, "loud"), (8, "raucous")]
)
def test_corporeal_harmony_halves_by_the_singers_force_and_is_as_loud_as_its_crowd(others, level):
    table = session(una=singer((5, 2, 2)), **{f"m{number}": mortal((3, 1, 1)) for number in range(others)})
    assert table.sing("corporeal-harmony", essence=2).levels == [level]
    assert (table[UNA].force("corporeal"), table["m0"].force("corporeal")) == (3, 1)


@pytest.mark.parametrize(("essence", "reached"), [(1, [VIC]), (2, [VIC, WES]), (6, [VIC, WES]), (7, [VIC, WES, "xan"])])
def test_an_area_reaches_those_near_up_to_5_yards_the_room_up_to_30_and_then_the_venue(essence, reached):
    table = session(una=singer((2, 5, 2)), vic=mortal(), wes=mortal(), xan=mortal(), in_the_cellar=["xan"])
    table.sing("ethereal-harmony", essence=essence, near=(VIC,))
    assert [who for who in table.game.characters if table.kinds(who)] == reached


def test_the_subdued_are_violent_only_with_greater_celestial_forces_which_essence_can_give():
    table = session(una=singer(), vic=sheet(), wes=sheet(forces=(3, 2, 4))).sing("ethereal-harmony", essence=2)
    table.send(Attack(WES, UNA)).when(BRAM, Attack(VIC, UNA)).then_refused("cannot-act")
    calm = table[VIC].effect("subdued").id
    table.when(BRAM, Resist(VIC, calm)).then_refused("out-of-range")
    assert table.send(Resist(VIC, calm, 1)).events(EffectResisted) == [EffectResisted(VIC, "subdued", 4, 3)]
    assert table.send(Attack(VIC, UNA)).told(BRAM)[0] == "Vic attacks Una bare-handed, at 3 against Corporeal Forces."


def test_celestial_harmony_stills_one_discord():
    table = session(una=singer(), vic=sheet("lilim", (3, 3, 3), "greedy", "aura"))
    assert table[UNA].body.auras == (VIC,)
    assert table.sing("celestial-harmony", VIC, discord="aura")[UNA].body.auras == ()
    assert table.time_passes(minutes=3)[UNA].body.auras == (VIC,)


def test_healing_stops_at_full_hits_wakes_the_unconscious_and_does_not_raise_the_dead():
    table = session(una=singer(), vic=mortal(), wes=mortal()).send(TakeDamage(VIC, 2)).send(TakeDamage(WES, 3))
    table.sing("corporeal-healing", VIC).sing("corporeal-healing", WES)
    assert [(table[who].body.hits, table[who].hindrance) for who in (VIC, WES)] == [(2, None), (-1, "dead")]


def test_celestial_light_burns_for_its_essence_makes_a_noise_of_that_and_dazzles():
    def total(*uses):
        return table.send(AttemptTask(VIC, "easy", realm="ethereal", uses=uses)).events(TaskResolved)[0].total

    table = session(una=singer(), vic=sheet("lilim")).sing("celestial-light", VIC, essence=3)
    assert (table[VIC].body.hits, table.levels, table.prompts) == (1, ["quiet", "loud"], [])
    assert (total("sight"), total("hearing")) == (2, 3)


def test_telekinesis_lifts_force_times_essence_and_must_overcome_a_grip():
    table = session(una=singer(), vic=mortal()).sing("ethereal-motion", VIC, essence=2, text="The key").passes()
    assert table[UNA].effect("telekinetic").power == 6
    assert table.events(Instructed) == [Instructed(VIC, "An unseen force pulls something from your grasp: “The key”")]


def test_a_teleport_within_the_venue_is_free_and_one_outside_or_of_another_needs_leave():
    table = session(una=singer(), vic=mortal(), in_the_cellar=[VIC]).sing("celestial-motion", room=CELLAR)
    assert table.dossier(UNA).company == [VIC]
    assert table.sing("celestial-motion", VIC, room=HALL)[UNA].being.essence == 7
    assert table.accepts().passes()[VIC].body.room == HALL
    assert table.sing("celestial-motion").passes()[UNA].body.room == CELLAR
    assert table.sing("celestial-motion").accepts()[UNA].body.room is None


def test_a_corporeal_shield_stops_blows_inside_it_and_moves_with_its_singer():
    def shielded(target):
        return table.send(Attack("xan", target)).all_pass().events(BlowStruck)[0].shielded

    table = session(una=singer(), vic=mortal(), wes=mortal(), xan=sheet("soldier", (4, 1, 1)))
    table.sing("corporeal-shields", near=(VIC,))
    assert [shielded(who) for who in (UNA, VIC, WES)] == [True, True, False]
    assert not table.send(EnterRoom(UNA, CELLAR)).send(TakeDamage(UNA)).events(HitsLost)
    assert not shielded(VIC)


def test_an_ethereal_shield_stops_resonances_and_hostile_songs_but_not_healing():
    table = session(una=singer(), vic=singer()).send(TakeDamage(UNA)).sing("ethereal-shields")
    table.send(Resonate(VIC, UNA)).then(PowerBlocked(VIC, UNA).shown_to(BRAMS))
    assert table.send(Sing(VIC, "celestial-light", (UNA,))).events(PowerBlocked) == [PowerBlocked(VIC, UNA)]
    assert table.send(Sing(VIC, "corporeal-healing", (UNA,)))[UNA].body.hits == 4


def test_a_celestial_shield_stops_celestial_senses_across_it_but_not_within_it():
    table = session(una=singer((3, 3, 3), "aura"), vic=sheet(), wes=sheet()).sing("celestial-shields", near=(VIC,))
    assert (table[VIC].body.auras, table[WES].body.auras) == ((UNA,), ())
    assert table.send(Resonate(WES, UNA)).events(PowerBlocked)
    assert not table.send(Resonate(VIC, UNA)).events(PowerBlocked)


def test_thunder_spares_its_singer_and_stuns_those_who_do_not_overcome_it_for_a_minute():
    table = session(una=singer(), vic=sheet(), wes=sheet(forces=(3, 2, 4)), xan=sheet(forces=(4, 4, 1)))
    table.chance_gives(2).sing("thunder", essence=2)
    assert [table[who].hindrance for who in table.game.characters] == [None, "stunned", None, "stunned"]
    stun = table[VIC].effect("stunned").id
    table.when(BRAM, Resist(VIC, stun)).then_refused("out-of-range")
    assert table.send(Resist(VIC, stun, 1))[VIC].hindrance is None
    assert table.chance_gives(2).send(Resist("xan", table["xan"].effect("stunned").id, 2))["xan"].hindrance
    assert table.time_passes(seconds=60)["xan"].hindrance is None


def test_telepathy_carries_words_both_ways_until_the_target_shuts_it_out():
    table = session(una=singer(), vic=sheet(forces=(3, 2, 4))).sing("ethereal-tongues")
    assert table.send(SendThought(UNA, "Hello", VIC)).events(ThoughtReceived) == [ThoughtReceived(VIC, None, "Hello")]
    assert table.send(SendThought(VIC, "Who?")).events(ThoughtReceived) == [ThoughtReceived(UNA, VIC, "Who?")]
    table.send(Resist(VIC, table[VIC].effect("mind-touched").id))
    assert table.send(SendThought(UNA, "Hello", VIC)).told(BRAM) == []


def test_a_note_reaches_anyone_with_a_point_of_essence_that_does_not_overfill_them():
    table = session(una=singer(), vic=mortal(), in_the_cellar=[VIC])
    assert table.sing("celestial-tongues", VIC, text="Run.").told(BRAM) == [
        "Words come to Vic out of the Symphony: “Run.”"
    ]
    table.send(AttemptTask(VIC, "easy", realm="ethereal", essence=5))
    assert table.sing("celestial-tongues", VIC, text="word " * 15)[VIC].being.essence == 1

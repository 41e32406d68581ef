import pytest
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.samples import OWN_SKILLS, OWN_SONGS
from tablelog_domain.games.in_nomine.model.own import Formula, OwnSkill, OwnSong
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Resources
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack, BlowStruck
from tablelog_domain.games.in_nomine.rules.combat.harm import HitsLost, HitsRestored, TakeDamage
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter, SheetWritten
from tablelog_domain.games.in_nomine.rules.creation.lending import GiveArtifact
from tablelog_domain.games.in_nomine.rules.creation.portable import ImportCharacter
from tablelog_domain.games.in_nomine.rules.downtime import BuyResources, ResourcesBought
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetSheet, SetTrack
from tablelog_domain.games.in_nomine.rules.gm.npcs import CreateNpc
from tablelog_domain.games.in_nomine.rules.live.effects import EffectBegan, EffectEnded
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestSettled, PowerSettled
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask, Challenge, TaskResolved
from tablelog_domain.games.in_nomine.rules.powers.questions import AnswerQuestion, QuestionPut
from tablelog_domain.games.in_nomine.rules.secrecy import Instructed
from tablelog_domain.games.in_nomine.rules.songs.singing import InvokeSong, Sing, SongSung
from tablelog_domain.games.in_nomine.rules.songs.zones import PowerBlocked
from tablelog_domain.kernel.seats import OWNER
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import ADAS, UNA, VIC, WES, downtime, mortal, session, sheet, singer

PATTER = OwnSkill("Fast-Talk", ("ethereal",))
DUST = OwnSong(
    "Dust", "Grit stings your eyes", "ethereal", "loud", "one", 2, seconds=Formula(10, "force"), effect="dazzled"
)


def knowing(song, **others):
    return session(una=sheet(own_songs=(song,)), **{"vic": sheet()} | others)


def sing(table, *targets, **more):
    return table.send(Sing(UNA, targets=targets, own_song="dust", **more))


def test_a_sheet_with_them_pays_a_resource_for_each_and_waits_for_a_gm():
    written = sheet(name="Ivy", own_skills=(PATTER,), own_songs=(DUST,))
    table = downtime().play(ADA, CreateCharacter(written))
    assert table.told(KEEPER) == [
        "Ivy would join, with 1 Vessel level, the table's own Skill Fast-Talk (Ethereal) and "
        "the table's own Song Dust (2 Essence, Loud, dazzled), if a GM allows it."
    ]
    assert [each.being.sheet for each in table.accepts().events(SheetWritten)] == [written]
    assert table.told(BRAM) == ["Ivy joins the story, played by Ada."]
    budgets = CreateCharacter(written).budgets(table._situation(table.seats[ADA]))
    assert [(each.label, each.spent) for each in budgets] == [("Forces", 9), ("Resources", 3)]


def test_they_are_offered_and_bought_with_experience():
    table = downtime(una=sheet()).play(KEEPER, SetTrack("Earned", UNA, "experience", 8))
    bought = [each.command.resources for each in table.actions(ADA, BuyResources) if "table's own" in each.label]
    assert bought == [Resources(own_skills=OWN_SKILLS[:1]), Resources(own_songs=OWN_SONGS[:1])]
    both = Resources(own_skills=(PATTER,), own_songs=(DUST,))
    assert table.send(BuyResources(UNA, both)).accepts().events(ResourcesBought) == [ResourcesBought(UNA, both, 8)]


def relic(own, **more):
    return (Artifact("the bell", "relic", own_song=own, **more),)


@pytest.mark.parametrize(
    ("written", "pointer", "detail"),
    [
        (
            sheet(own_songs=(replace(DUST, name=" THUNDER"),)),
            "own_songs/0/name",
            "There is a Song called Thunder already.",
        ),
        (
            sheet(own_skills=(replace(PATTER, name="move-silently"),)),
            "own_skills/0/name",
            "a Skill called Move Silently already.",
        ),
        (sheet(artifacts=relic(replace(DUST, name="Ethereal Form"))), "artifacts/0/own_song/name", "There is a Song"),
        (
            sheet(own_songs=(DUST,), artifacts=relic(replace(DUST, cost=1))),
            "artifacts/0/own_song/name",
            "a different Song",
        ),
        (sheet(artifacts=relic(DUST, song="thunder")), "artifacts/0/song", "but not both"),
        (sheet(own_songs=(DUST, DUST)), "own_songs/1", "Dust is taken twice."),
        (sheet(songs=("own-song",)), "songs/0", "in `own_songs`"),
        (mortal(own_songs=(DUST,)), "own_songs", "An ordinary mortal cannot learn Songs."),
        (sheet(own_songs=(replace(DUST, cap=1),)), "own_songs/0/cap", "less than the cost"),
        (sheet(own_songs=(replace(DUST, effect="damage"),)), "own_songs/0/seconds", "over at once"),
        (
            sheet(own_songs=(replace(DUST, aim="area", resisted_with="ethereal"),)),
            "own_songs/0/resisted_with",
            "targets",
        ),
        (sheet(own_skills=(replace(PATTER, dodges=True),)), "own_skills/0/dodges", "Corporeal"),
    ],
)
def test_a_bad_one_is_refused_where_it_stands(written, pointer, detail):
    (fault,) = downtime().when(KEEPER, CreateNpc(written)).refusal.errors
    assert (fault.pointer, detail in fault.detail) == (f"/sheet/resources/{pointer}", True)


def test_a_table_may_work_out_a_song_that_live_play_leaves_out():
    written = sheet(own_songs=(replace(DUST, name="Ethereal Dreams"),))
    assert downtime().play(KEEPER, CreateNpc(written)).events(SheetWritten)[0].being.sheet == written


@pytest.mark.parametrize(("knows", "lent", "total"), [(1, 0, 6), (0, 1, 6), (1, 1, 9)])
def test_a_skill_doubles_a_force_and_with_its_artifact_triples_it(knows, lent, total):
    pen = Artifact("the pen", "ethereal-artifact", own_skill=PATTER)
    table = session(una=sheet(skills=("language",), own_skills=(PATTER,) * knows, artifacts=(pen,) * lent))
    assert [each.value for each in table.actions(ADA, AttemptTask)[1].inputs["/own_skill"].options] == [
        None,
        "Fast-Talk",
    ]
    table.send(AttemptTask(UNA, "hard", realm="ethereal", own_skill="fast-talk"))
    table.then(TaskResolved(UNA, "ethereal", None, 0, total, "hard", True, "", "Fast-Talk").shown_to(ADAS))
    assert table.told(ADA) == [f"Una succeeds at a Hard task, reaching {total} with Fast-Talk."]
    both = AttemptTask(UNA, "hard", realm="ethereal", skill="language", own_skill="Fast-Talk")
    assert table.send(both).events(TaskResolved)[0].total == total
    table.when(ADA, replace(both, skill=None, realm="celestial")).then_refused("lacks-power")
    table.when(ADA, replace(both, own_skill="Origami")).then_refused("lacks-power")


def test_a_skill_counts_on_both_sides_of_a_challenge_and_of_an_attack():
    skills = (PATTER, OwnSkill("Wrestling", ("corporeal",), weapon="unarmed", dodges=True))
    table = session(una=sheet(own_skills=skills), vic=sheet("seraph", (4, 4, 1), own_skills=skills))
    table.send(Challenge(UNA, VIC, realm="ethereal", own_skill="Fast-Talk")).reply(Bid, 0, own_skill="Fast-Talk")
    assert [(each.actor_total, each.target_total) for each in table.events(ContestSettled)] == [(6, 8)]
    assert [
        (each.actor_total, each.target_total) for each in table.send(Attack(UNA, VIC)).all_pass().events(BlowStruck)
    ] == [(6, 8)]


def test_a_song_costs_disturbs_and_takes_hold_without_naming_its_singer():
    table = sing(knowing(DUST, wes=sheet()), VIC, boost=1)
    assert (table.events(EssenceSpent)[0].amount, table.levels) == (3, ["loud"])
    assert table.told(ADA)[0] == "Una sings Dust to Vic with a Force of 4, for 3 Essence."
    assert table.told(CLEO) == ["The Symphony rings with a Song, from the hall."]
    assert table.told(BRAM)[1:] == [
        "Vic is dazzled for 40 seconds. Dust: Grit stings your eyes. "
        "You have 1 Force less for whatever needs your eyes."
    ]


@pytest.mark.parametrize(("bid", "learns"), [(0, True), (3, False)])
def test_one_who_resists_learns_the_songs_name_only_on_losing(bid, learns):
    table = sing(knowing(replace(DUST, resisted_with="corporeal")), VIC, boost=1)
    assert table.told(BRAM)[-1] == "Vic must resist a Song, at 4 against Corporeal Forces."
    assert "Dust" not in str((table.view(BRAM), table.actions(BRAM)))
    table.reply(Bid, bid).all_pass()
    assert table.events(PowerSettled) == [PowerSettled(UNA, VIC, "Dust", learns)]
    assert ("Dust" in str(table.view(BRAM))) == learns


@pytest.mark.parametrize("effect", ["enchanted", "weakened", "frozen", "subdued", "armoured", "invisible", "flying"])
def test_a_lasting_effect_has_the_singers_force_less_one_for_each_further_target(effect):
    table = sing(knowing(replace(DUST, aim="many", effect=effect), wes=sheet()), VIC, WES)
    began = [(each.character, each.effect.kind, each.effect.power, each.seconds) for each in table.events(EffectBegan)]
    assert began == [(VIC, effect, 2, 30), (WES, effect, 2, 30)]
    assert [each.kind for each in table.time_passes(seconds=30).events(EffectEnded)] == [effect] * 2


def test_damage_is_a_hit_for_each_essence_up_to_the_cap_and_an_ethereal_shield_stops_it():
    table = knowing(replace(DUST, effect="damage", seconds=None, cap=3), vic=singer())
    table.when(ADA, Sing(UNA, targets=(VIC,), essence=4, own_song="Dust")).then_refused("out-of-range")
    assert sing(table, VIC, essence=3).events(HitsLost) == [HitsLost(VIC, 3, 0, 1, "song")]
    assert sing(table.send(Sing(VIC, "ethereal-shields")), VIC).events(PowerBlocked | HitsLost) == [
        PowerBlocked(UNA, VIC)
    ]


def test_healing_over_an_area_does_not_show_the_singer_who_is_there_unseen():
    table = knowing(replace(DUST, aim="area", effect="healing", seconds=None), vic=singer())
    sing(table.send(TakeDamage(VIC, 2)).send(Sing(VIC, "ethereal-form")))
    assert (table.events(HitsRestored), "Vic" in str(table.told(ADA))) == ([HitsRestored(VIC, 4)], False)


@pytest.mark.parametrize(("aim", "targets"), [("one", (VIC,)), ("self", ()), ("area", ())])
def test_a_song_with_no_effect_is_left_to_a_gm(aim, targets):
    table = sing(knowing(replace(DUST, aim=aim, effect=None), wes=sheet()), *targets, text="From the urn")
    (put,) = table.events(QuestionPut)
    assert (put.question.seat, put.question.text) == (None, "Dust: Grit stings your eyes. From the urn.")
    table.reply(AnswerQuestion, "All is grey.")
    assert table.told(ADA) == ["An answer comes to Una: “All is grey.”"]
    assert table.events(Instructed) == [Instructed(each, "All is grey.") for each in targets]


def test_a_relic_of_one_works_once_a_session_for_whoever_has_it():
    table = session(una=mortal(), vic=sheet(artifacts=relic(DUST))).send(GiveArtifact(VIC, "the bell", UNA))
    assert "Songs: sing Dust from the Relic" in [each.label for each in table.actions(ADA, Sing)]
    assert (sing(table, VIC, relic=True).events(SongSung)[0].relic, table.events(EssenceSpent)) == ("the bell", [])
    table.when(ADA, Sing(UNA, targets=(VIC,), relic=True, own_song="Dust")).then_refused("lacks-power")


@pytest.mark.parametrize(("invoked", "force"), [("Dust", 4), ("Ash", 3)])
def test_an_invocation_helps_only_the_song_that_it_names(invoked, force):
    table = session(una=sheet(own_songs=(DUST, replace(DUST, name="Ash"))), vic=sheet())
    table.send(InvokeSong(UNA, own_song=invoked)).time_passes(minutes=1)
    assert sing(table, VIC).events(SongSung)[0].casting.force == force


@pytest.mark.parametrize("named", [{}, {"song": "thunder", "own_song": "Dust"}, {"own_song": "Ash"}])
def test_a_casting_names_one_song_that_the_singer_has(named):
    knowing(DUST).when(ADA, Sing(UNA, targets=(VIC,), **named)).then_refused("lacks-power")


def test_a_gms_correction_counts_from_the_next_casting():
    table = sing(knowing(replace(DUST, resisted_with="corporeal")), VIC, boost=1)
    table.play(KEEPER, SetSheet("Too weak", UNA, sheet(own_songs=(replace(DUST, effect="frozen"),))))
    assert [each.effect.kind for each in table.passes().events(EffectBegan)] == ["dazzled"]
    assert [each.effect.kind for each in sing(table, VIC).events(EffectBegan)] == ["frozen"]


def test_they_travel_with_a_portable_sheet():
    written = sheet(name="Una", own_skills=(PATTER,), own_songs=(DUST,), artifacts=relic(DUST))
    portable = ImportCharacter.sheet_of(downtime(una=written).game, UNA, OWNER)
    assert downtime().play(KEEPER, ImportCharacter(portable, BRAM)).events(SheetWritten)[0].being.sheet == written
    forged = replace(portable, character=sheet(own_songs=(replace(DUST, name="Thunder"),)))
    (fault,) = downtime().when(KEEPER, ImportCharacter(forged)).refusal.errors
    assert fault.pointer == "/sheet/character/resources/own_songs/0/name"

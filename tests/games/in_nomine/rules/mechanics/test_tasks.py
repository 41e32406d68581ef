import pytest

from tablelog_domain.games.in_nomine.model.characters import Reliquary
from tablelog_domain.games.in_nomine.model.pending import Contest, Stake
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord
from tablelog_domain.games.in_nomine.rules.creation.resources import SetCarried, TapReliquary
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import (
    BidMade,
    CoinFlipped,
    ContestOpened,
    ContestSettled,
    ContestStaked,
)
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask, Challenge, TaskResolved, TaskThwarted
from tablelog_domain.games.in_nomine.rules.passing import Pass, Passed
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BOTH,
    BRAMS,
    UNA,
    VIC,
    WES,
    downtime,
    mortal,
    private,
    session,
    sheet,
    singer,
)

PICKS = Artifact("Picks", "ethereal-artifact", "lockpicking")
LOCKET = Artifact("Locket", "reliquary")


def pick_a_lock(difficulty="very-hard", **how):
    return AttemptTask(UNA, difficulty, realm="ethereal", **how)


def total(table, **how):
    (resolved,) = table.send(pick_a_lock(**how)).events(TaskResolved)
    return resolved.total


def test_ethereal_4_with_lockpicking_opens_a_very_hard_lock():
    table = session(una=sheet(forces=(3, 4, 2), skills=("lockpicking",))).send(pick_a_lock(skill="lockpicking"))
    table.then(TaskResolved(UNA, "ethereal", "lockpicking", 0, 8, "very-hard", True, "").shown_to(ADAS))


def test_so_does_ethereal_4_with_4_essence():
    table = session(una=sheet(forces=(3, 4, 2))).send(pick_a_lock(essence=4))
    table.then(
        EssenceSpent(UNA, 4, 5, (), spent=4).shown_to(ADAS),
        TaskResolved(UNA, "ethereal", None, 4, 8, "very-hard", True, "").shown_to(ADAS),
    )


@pytest.mark.parametrize(
    ("difficulty", "number"),
    [("easy", 1), ("average", 2), ("above-average", 4), ("hard", 6), ("very-hard", 8), ("nigh-impossible", 10)],
)
def test_a_total_that_equals_the_difficulty_succeeds_and_one_less_fails(difficulty, number):
    for essence, success in ((number, True), (number - 1, False)):
        table = session(una=sheet(forces=(6, 0, 6))).send(pick_a_lock(difficulty, essence=essence))
        assert table.events(TaskResolved)[0].success == success


@pytest.mark.parametrize(
    ("owns", "expected"),
    [
        ({"skills": ("lockpicking",)}, 9),
        ({"artifacts": (PICKS,)}, 9),
        ({"skills": ("lockpicking",), "artifacts": (PICKS,)}, 13),
    ],
)
def test_a_skill_or_its_artifact_doubles_both_triple_and_essence_comes_last(owns, expected):
    assert total(session(una=sheet(forces=(3, 4, 2), **owns)), skill="lockpicking", essence=1) == expected


def test_a_force_is_lowered_to_no_less_than_0_before_it_is_doubled():
    table = session(una=sheet(forces=(3, 4, 2), skills=("lockpicking",)), vic=singer())
    assert total(table.send(Sing(VIC, "ethereal-charm", (UNA,))), skill="lockpicking") == 2
    assert total(table.send(Sing(VIC, "ethereal-charm", (UNA,))), skill="lockpicking", essence=1) == 1


def test_a_skill_must_be_had_and_fit_the_force():
    table = session(una=sheet(skills=("dodge", "escape"), artifacts=(PICKS,)))
    table.when(ADA, pick_a_lock(skill="dodge")).then_refused(
        "lacks-power", "Dodge goes with Corporeal Forces, not Ethereal."
    )
    for realm in ("ethereal", "corporeal"):
        table.send(AttemptTask(UNA, "easy", realm=realm, skill="escape"))
        table.then(TaskResolved(UNA, realm, "escape", 0, 6, "easy", True, "").shown_to(ADAS))
    table.send(SetCarried(UNA, "Picks", False)).when(ADA, pick_a_lock(skill="lockpicking")).then_refused("lacks-power")


def test_a_mortal_spends_all_their_essence_or_none_and_a_soldier_any():
    table = session(una=mortal()).when(ADA, pick_a_lock(essence=2))
    table.then_refused("all-or-nothing", "A mortal spends all their Essence or none, and Una has 5.")
    assert total(table, essence=5) == 7
    table.when(ADA, pick_a_lock(essence=1)).then_refused("cannot-afford")
    assert total(session(una=sheet("soldier", (2, 2, 2))), essence=2) == 4


def test_a_carried_reliquary_pays_once_the_pool_is_dry():
    table = session(una=sheet(artifacts=(LOCKET,))).send(SetCarried(UNA, "Locket", False))
    table.when(ADA, pick_a_lock(essence=10)).then_refused("cannot-afford")
    table.send(SetCarried(UNA, "Locket", True)).send(pick_a_lock(essence=10))
    assert table.events(EssenceSpent) == [EssenceSpent(UNA, 10, 0, (Reliquary("Locket", 2),), spent=9)]
    table.send(TapReliquary(UNA, "Locket"))
    assert (table[UNA].being.essence, table[UNA].being.reliquaries) == (2, (Reliquary("Locket", 0),))


def test_a_mortal_spends_from_a_reliquary_point_by_point():
    table = session(una=mortal(artifacts=(LOCKET,))).send(pick_a_lock(essence=2))
    assert table.events(EssenceSpent) == [EssenceSpent(UNA, 2, 5, (Reliquary("Locket", 1),), spent=0)]
    table.when(ADA, pick_a_lock(essence=2)).then_refused("all-or-nothing")


@pytest.mark.parametrize("flaw", [Discord("damaged-sense", "touch"), Discord("crippled", "both-arms")])
def test_a_missing_faculty_fails_a_task_and_costs_nothing(flaw):
    table = session(una=sheet("seraph", (3, 3, 3), flaw)).send(pick_a_lock("easy", essence=3, uses=(flaw.faculty,)))
    table.then(TaskThwarted(UNA, flaw.faculty, "").shown_to(ADAS))
    assert total(table, uses=("sight",)) == 3


def test_a_character_acts_only_in_a_session_and_a_room():
    table = downtime(una=sheet()).when(ADA, pick_a_lock()).then_refused("no-session")
    table = session(una=sheet(), vic=sheet(), in_the_cellar=[VIC])
    table.when(BRAM, pick_a_lock()).then_refused("not-your-character")
    table.when(ADA, Challenge(UNA, VIC, realm="ethereal")).then_refused(
        "bad-target", "Una does not see Vic in the room."
    )


def duel(options=None, essence=0, **cast):
    table = session(options, **{"una": sheet(), "vic": sheet("lilim"), "wes": sheet()} | cast)
    return table.send(Challenge(UNA, VIC, realm="corporeal", essence=essence))


def test_the_bid_goes_back_and_forth_until_one_side_refuses_and_all_of_it_is_lost():
    table = duel(essence=1)
    contest, prompt = private(table, "x", VIC), private(table, "p", VIC)
    table.then(
        EssenceSpent(UNA, 1, 8, (), spent=1).shown_to(ADAS),
        ContestOpened(Contest(contest, prompt, "task", UNA, VIC, "corporeal", 4, actor_bid=1)).shown_to(BOTH),
        ContestStaked(Stake(contest, UNA)).shown_to(ADAS),
    )
    table.when(ADA, Bid(prompt, 1)).then_refused("stale")
    table.when(BRAM, Bid(prompt, 2))
    table.then(
        EssenceSpent(VIC, 2, 7, (), spent=2).shown_to(BRAMS),
        BidMade(contest, "target", VIC, 2, 5, private(table, "p", VIC)).shown_to(BOTH),
    )
    table.when(BRAM, Bid(prompt, 2)).then_refused("stale")
    prompt = table.reply(Bid, 3).prompt
    table.when(BRAM, Pass(prompt)).then(
        Passed(prompt, BRAM).shown_to(BRAMS),
        BidMade(contest, "target", VIC, 0, 5, None).shown_to(BOTH),
        ContestSettled(contest, UNA, VIC, 7, 5, "actor").shown_to(BOTH),
    )
    assert (table[UNA].being.essence, table[VIC].being.essence, table.prompts) == (5, 7, [])


def test_the_defender_gets_a_reply_to_an_opening_of_0_and_may_bring_a_skill():
    table = duel(vic=sheet("lilim", skills=("dodge",))).reply(Bid, 0, "dodge")
    assert table.told(ADA) == ["Vic stands on a total of 6.", "Vic holds firm, 6 to 3."]


@pytest.mark.parametrize(("face", "winner"), [(1, "target"), (2, "actor")])
def test_a_coin_settles_a_tie(face, winner):
    table = duel().chance_gives(face).passes()
    assert table.events(CoinFlipped) == [CoinFlipped(VIC, BRAM, face == 1)]
    assert table.events(ContestSettled)[0].winner == winner


def test_or_a_tie_is_a_stand_off():
    table = duel({"tie_is_stand_off": True}).passes()
    assert (table.events(CoinFlipped), table.events(ContestSettled)[0].winner) == ([], None)


def test_essence_bid_in_one_contest_cannot_be_spent_in_another_and_neither_waits_for_the_other():
    table = duel().send(Challenge(WES, VIC, realm="celestial", essence=1))
    first, second = (prompt.id for prompt in table.prompts)
    table.play(BRAM, Bid(second, 6))
    table.when(BRAM, Bid(first, 4)).then_refused("cannot-afford", "That takes 4 Essence, and Vic has 3.")
    table.play(CLEO, Pass(table.prompts[1].id))
    assert [prompt.id for prompt in table.prompts] == [first]


def test_a_contest_is_known_to_its_parties_and_the_gms_alone():
    table = duel()
    assert (table.told(CLEO), table.view(CLEO).contests) == ([], [])
    assert [len(table.view(seat).contests) for seat in (ADA, BRAM, KEEPER)] == [1, 1, 1]
    assert table.view(ADA).contests[0].contest.target_total is None


def test_a_deaf_target_cannot_resist_by_ear():
    table = session(una=sheet(forces=(0, 3, 3)), vic=sheet("lilim", (3, 3, 3), Discord("damaged-sense", "hearing")))
    table.send(Challenge(UNA, VIC, "ethereal", ("hearing",), realm="corporeal"))
    table.when(BRAM, Bid(table.prompt, 1)).then_refused("cannot-act")
    assert table.passes().events(ContestSettled)[0].winner == "actor"


def test_a_gm_bids_for_a_player_whose_phone_died_or_skips_them():
    table = duel(essence=1)
    assert table.play(KEEPER, Bid(table.prompt, 2))[VIC].being.essence == 7
    assert table.play(KEEPER, SkipSeat(table.prompt, ADA)).events(ContestSettled)[0].winner == "target"


def test_a_character_opens_eight_contests_at_most():
    table = duel()
    for _ in range(7):
        table.send(Challenge(UNA, VIC, realm="corporeal"))
    table.when(ADA, Challenge(UNA, WES, realm="corporeal")).then_refused("too-many")

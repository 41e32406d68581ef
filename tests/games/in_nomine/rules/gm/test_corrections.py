from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack
from tablelog_domain.games.in_nomine.rules.combat.harm import ConditionGained
from tablelog_domain.games.in_nomine.rules.disturbance import DamageObject
from tablelog_domain.games.in_nomine.rules.gm.corrections import (
    CancelContest,
    HandOver,
    LiftEffect,
    RetireCharacter,
    SetCondition,
    SetOptions,
    SetSheet,
    SetTrack,
    TrackSet,
)
from tablelog_domain.games.in_nomine.rules.gm.focus import SetFocus
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom, RemoveRoom
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestCancelled
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceRegained
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BOTH,
    BRAMS,
    CELLAR,
    EVERY_SONG,
    HALL,
    UNA,
    VIC,
    mortal,
    private,
    session,
    sheet,
    singer,
)

CORRECTED = Corrected(KEEPER, "Oops")


def test_a_correction_is_as_secret_as_what_it_corrects_and_its_consequences_follow():
    table = session(una=sheet()).when(ADA, SetTrack("Oops", UNA, "hits", 0)).then_refused("wrong-role")
    table.when(KEEPER, SetTrack("Oops", UNA, "hits", 0))
    table.then(
        *(
            event.shown_to(ADAS)
            for event in (CORRECTED, TrackSet(UNA, "hits", 0), ConditionGained(UNA, "unconscious", False))
        )
    )
    table.when(KEEPER, SetTrack("Oops", UNA, "essence", 10)).then_refused(
        "out-of-range", "Essence runs from 0 to 9 for Una."
    )
    assert table.play(KEEPER, SetTrack("Oops", UNA, "dissonance", 4))[UNA].has("fallen")


def test_a_gm_kills_and_raises_and_flags():
    table = session(una=mortal()).play(KEEPER, SetCondition("Oops", UNA, "dead", True))
    assert (table[UNA].hindrance, table[UNA].body.hits) == ("dead", -1)
    table.play(KEEPER, SetCondition("Oops", UNA, "dead", False)).play(KEEPER, SetCondition("Oops", UNA, "trauma", True))
    assert (table[UNA].hindrance, table[UNA].body.hits, table[UNA].being.conditions) == (None, 0, ("trauma",))


def test_a_rewritten_sheet_keeps_its_numbers_within_bounds():
    table = session(una=sheet(vessel=4)).play(KEEPER, SetSheet("Oops", UNA, mortal()))
    assert (table[UNA].being.essence, table[UNA].body.hits) == (5, 2)
    table.when(KEEPER, SetSheet("Oops", UNA, replace(mortal(), name="Other"))).then_refused("illegal-sheet")


def test_a_cancelled_contest_gives_both_bids_back():
    table = session(una=sheet(), vic=sheet()).send(Attack(UNA, VIC, essence=2))
    contest = private(table, "x", VIC)
    table.reply(Bid, 3).when(KEEPER, RetireCharacter("Oops", VIC)).then_refused("contest-open")
    table.when(KEEPER, CancelContest("Oops", contest))
    assert table.happened[:4] == [
        CORRECTED.shown_to(BOTH),
        ContestCancelled(contest, UNA, VIC).shown_to(BOTH),
        EssenceRegained(UNA, 2, 9, (), refund=True, spent=0).shown_to(ADAS),
        EssenceRegained(VIC, 3, 9, (), refund=True, spent=0).shown_to(BRAMS),
    ]
    assert table.prompts == []
    table.when(KEEPER, CancelContest("Oops", contest)).then_refused("no-contest")


def test_a_lifted_shield_or_a_retired_singer_lets_its_noises_out():
    def shield():
        return session(una=singer(), vic=sheet()).sing("celestial-shields", near=(VIC,)).send(DamageObject(VIC))

    table = shield()
    assert table.play(KEEPER, LiftEffect("Oops", table[UNA].effect("shielding").id)).hearers == (VIC,)
    assert shield().play(KEEPER, RetireCharacter("Oops", UNA)).hearers == (VIC,)


def test_a_hand_over_moves_the_secrets_to_the_new_player():
    table = session(una=sheet("lilim"), vic=mortal()).play(KEEPER, HandOver("Oops", UNA, CLEO))
    assert (table.view(ADA).dossiers, table.dossier(UNA).company) == ([], [VIC])
    assert "Lilim" in "".join(table.told(CLEO))
    assert table.told(BRAM) == ["Keeper sets something right: Oops.", "Cleo takes over Una."]


def test_who_is_where_is_known_only_within_a_room():
    table = session(una=mortal(), vic=mortal(), wes=mortal(), in_the_cellar=["wes"]).send(EnterRoom(UNA, None))
    assert (table.told(BRAM), table.told(CLEO)) == (["Una leaves the hall."], [])
    assert table.send(EnterRoom(UNA, CELLAR)).told(BRAM) == []
    assert table.play(KEEPER, RemoveRoom("Oops", HALL))[VIC].body.room is None


def test_the_plane_changes_only_between_sessions():
    session(una=mortal()).when(KEEPER, SetOptions("Oops", Options(plane="ethereal"))).then_refused("session-open")


def test_a_gm_of_forty_is_offered_few_actions_and_all_of_the_character_in_focus():
    table = session(una=singer(), **{f"guest{number}": sheet(forces=(1 + number % 6, 2, 2)) for number in range(39)})
    assert len(table.actions(KEEPER, Sing)) == 1
    table.play(KEEPER, SetFocus(UNA))
    own = table.actions(ADA, Sing)
    assert [action.command for action in table.actions(KEEPER, Sing)] == [action.command for action in own]
    assert len(own) == len(EVERY_SONG)
    assert len(table.actions(KEEPER)) < 100

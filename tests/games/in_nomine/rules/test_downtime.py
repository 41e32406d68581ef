import pytest

from tablelog_domain.games.in_nomine.model.characters import GeasShare
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Forces, Resources, Servant
from tablelog_domain.games.in_nomine.rules.accepting import Accept
from tablelog_domain.games.in_nomine.rules.combat.harm import ConditionGained, HitsLost
from tablelog_domain.games.in_nomine.rules.creation.characters import SheetShown
from tablelog_domain.games.in_nomine.rules.dissonance import (
    DamageBinding,
    DissonanceGained,
    DutyFulfilled,
    Expose,
    Fulfil,
    GainDissonance,
)
from tablelog_domain.games.in_nomine.rules.downtime import (
    BuyResources,
    ConvertDissonance,
    PassDays,
    RaiseForce,
    RemoveDiscord,
)
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetSheet, SetTrack
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask
from tablelog_domain.games.in_nomine.rules.sessions import EndSession, GeasUnmet, NeedUnmet, StartSession
from tablelog_domain.games.in_nomine.rules.songs.ongoing import EndEffect
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import ADAS, HALL, UNA, VIC, WES, check_in, downtime, mortal, session, sheet, singer


def flawed(*discords, kind="seraph", **resources):
    return sheet(kind, (3, 3, 3), *discords, **resources)


def with_experience(written, points):
    return downtime(una=written).play(KEEPER, SetTrack("Earned", UNA, "experience", points))


def burn(table, essence):
    return table.send(AttemptTask(UNA, "easy", realm="ethereal", essence=essence))


@pytest.mark.parametrize("kind", ["seraph", "malakite", "impudite"])
def test_a_celestial_falls_with_more_dissonance_than_celestial_forces(kind):
    table = session(una=flawed(kind=kind), vic=mortal()).send(GainDissonance(UNA, 3))
    table.then(DissonanceGained(UNA, 3, 3, "").shown_to(ADAS))
    table.when(KEEPER, GainDissonance(UNA, text="A lie"))
    table.then(DissonanceGained(UNA, 1, 4, "A lie").shown_to(ADAS), ConditionGained(UNA, "fallen", True).shown_to(ADAS))
    table.when(BRAM, GainDissonance(VIC)).then_refused("not-celestial")


def test_charm_does_not_make_anyone_fall():
    table = session(una=flawed(), vic=singer()).send(Sing(VIC, "celestial-charm", (UNA,))).send(GainDissonance(UNA, 3))
    assert not table[UNA].has("fallen")


@pytest.mark.parametrize(
    ("discord", "kinds"),
    [
        ("vulnerable", "ofanite calabite"),
        ("angry", "elohite habbalite"),
        ("aura", "lilim"),
        ("berserk", "mercurian impudite"),
        ("cowardly", "malakite"),
        ("fear", "cherub djinn"),
        ("paranoia", "seraph balseraph"),
    ],
)
def test_a_linked_discord_is_a_permanent_point_that_counts_toward_falling(discord, kinds):
    for kind in (*kinds.split(), "kyriotate", "shedite"):
        table = downtime(una=flawed(discord, kind=kind)).send(GainDissonance(UNA, 3))
        linked = kind in kinds
        assert (table.dossier(UNA).dissonance, table[UNA].has("fallen")) == (3 + linked, linked)


def test_damage_to_a_binding_is_a_point_of_dissonance():
    table = downtime(una=flawed("bound"), vic=flawed()).send(DamageBinding(UNA))
    assert table[UNA].being.dissonance == 1
    table.when(BRAM, DamageBinding(VIC)).then_refused("lacks-power")


def test_the_vulnerable_lose_a_hit_for_each_minute_of_exposure():
    table = session(una=flawed("vulnerable")).send(Expose(UNA))
    assert table.time_passes(seconds=150)[UNA].body.hits == 2
    assert table.send(EndEffect(UNA, table[UNA].effect("exposed").id)).time_passes(hours=1)[UNA].body.hits == 2
    assert (table.send(Expose(UNA)).time_passes(hours=9)[UNA].hindrance, table.kinds(UNA)) == ("dead", [])


@pytest.mark.parametrize(("kinds", "left"), [("fear", 0), ("ugly obese", 0), ("ugly", 1)])
def test_a_discord_erases_all_dissonance_but_a_lone_cosmetic_one_erases_1(kinds, left):
    table = downtime(una=flawed("paranoia")).send(GainDissonance(UNA, 2))
    table.send(ConvertDissonance(UNA, tuple(map(Discord, kinds.split()))))
    assert table[UNA].being.dissonance == 2
    assert (table.accepts().dossier(UNA).dissonance, len(table[UNA].sheet.discords)) == (
        left + 1,
        1 + len(kinds.split()),
    )


def test_a_conversion_is_for_downtime_and_one_new_discord():
    table = (
        downtime(una=flawed("fear"))
        .when(ADA, ConvertDissonance(UNA, (Discord("aura"),)))
        .then_refused("nothing-changes")
    )
    table.send(GainDissonance(UNA)).when(ADA, ConvertDissonance(UNA, (Discord("fear"),))).then_refused("illegal-sheet")
    table.when(ADA, ConvertDissonance(UNA, (Discord("aura"), Discord("ugly")))).then_refused("out-of-range")
    table.send(ConvertDissonance(UNA, (Discord("aura"),))).play(KEEPER, StartSession())
    table.when(KEEPER, Accept(table.prompt)).then_refused("session-open")


def test_a_converted_discord_is_played_for_a_session_before_it_is_bought_off():
    table = with_experience(flawed(), 4).send(GainDissonance(UNA))
    table.play(KEEPER, ConvertDissonance(UNA, (Discord("paranoia"),)))
    table.play(KEEPER, StartSession()).play(KEEPER, EndSession())
    table.when(ADA, RemoveDiscord(UNA, "paranoia")).then_refused("discord-unserved")
    check_in(table).play(KEEPER, EndSession()).send(RemoveDiscord(UNA, "paranoia")).accepts()
    assert (table[UNA].sheet.discords, table.dossier(UNA).dissonance, table[UNA].being.experience) == ((), 0, 1)


def test_taking_part_earns_a_point_and_adding_to_the_fun_another():
    table = downtime(una=mortal(), vic=mortal(), wes=mortal(), xan=mortal()).play(KEEPER, StartSession())
    for who in (UNA, VIC, WES):
        table.send(EnterRoom(who, HALL))
    table.play(KEEPER, EndSession(idle=(WES,), outstanding=(UNA,)))
    assert [person.being.experience for person in table.game.people] == [2, 1, 0, 0]


def test_a_resource_costs_4_experience():
    table, locket = with_experience(flawed(skills=("dodge",)), 19), (Artifact("Locket", "reliquary"),)
    table.when(ADA, BuyResources(UNA, Resources(skills=("dodge",)))).then_refused(
        "illegal-sheet", "Dodge is taken twice."
    )
    table.when(ADA, BuyResources(UNA, Resources(2, artifacts=locket))).then_refused("cannot-afford")
    una = table.send(BuyResources(UNA, Resources(1, artifacts=locket))).dossier(UNA)
    assert (una.being.experience, una.body.hits, una.available_essence) == (3, 5, 12)


def test_a_request_is_checked_again_when_it_is_granted():
    table = with_experience(flawed(), 4).send(BuyResources(UNA, Resources(servants=(Servant("Imp", "creature"),))))
    table.send(BuyResources(UNA, Resources(1))).when(KEEPER, Accept(table.prompt)).then_refused("cannot-afford")


def test_a_force_costs_10_and_raises_essence_and_hits_up_to_6():
    table = with_experience(sheet("zombie", (5, 1, 0)), 29).send(RaiseForce(UNA, "corporeal"))
    una = table.dossier(UNA)
    assert (una.being.sheet.forces, una.being.experience, una.being.essence, una.body.hits) == (
        Forces(6, 1, 0),
        19,
        7,
        7,
    )
    table.when(ADA, RaiseForce(UNA, "corporeal")).then_refused("out-of-range")
    table.when(ADA, RaiseForce(UNA, "celestial")).then_refused("out-of-range")
    table.send(RaiseForce(UNA, "ethereal")).when(ADA, RaiseForce(UNA, "ethereal")).then_refused("cannot-afford")


@pytest.mark.parametrize(
    ("discord", "by_day"), [("fear", [1, 2, 3, 4]), ("greedy", [0, 1, 1, 2]), ("celestial-blindness", [0, 1, 1, 2])]
)
def test_essence_returns_at_1_a_day_or_half_that_and_a_reliquary_fills_to_3(discord, by_day):
    table = burn(session(una=flawed(discord, artifacts=(Artifact("Locket", "reliquary"),))), 12)
    table.when(KEEPER, PassDays()).then_refused("session-open").play(KEEPER, EndSession())
    days = [table.play(KEEPER, PassDays())[UNA].being for _ in range(4)]
    assert [being.essence for being in days] == by_day
    assert [being.reliquaries[0].essence for being in days] == [1, 2, 3, 3]
    assert table.play(KEEPER, PassDays(300))[UNA].being.essence == 9


def test_what_was_spent_with_a_need_unmet_does_not_return_in_that_downtime():
    table = burn(session(una=flawed("need")), 4).play(KEEPER, EndSession()).play(KEEPER, PassDays(30))
    assert table[UNA].being.essence == 5
    burn(check_in(table), 1).send(Fulfil(UNA, "need")).play(KEEPER, EndSession())
    assert table.play(KEEPER, PassDays(3))[UNA].being.essence == 7


def test_each_session_with_a_geas_undone_costs_a_hit_that_heals_only_once_it_is_done():
    table = session(una=singer((3, 3, 3), "geas"))
    for hits in (3, 2):
        assert check_in(table.play(KEEPER, EndSession())).sing("corporeal-healing", UNA)[UNA].body.hits == hits
    assert table.send(Fulfil(UNA, "geas"))[UNA].body.hits == 2
    assert check_in(table.play(KEEPER, EndSession()))[UNA].body.hits == 4


FIND, HIDE = Discord("geas", detail="Find it"), Discord("geas", detail="Hide it")


def test_each_of_two_geases_costs_its_hit_and_is_completed_by_itself():
    table = session(una=flawed(FIND, HIDE)).play(KEEPER, EndSession())
    assert table.events(HitsLost) == [HitsLost(UNA, 2, 0, hits=2, cause="geas")]
    check_in(table).send(Fulfil(UNA, "geas", "hide it")).then(
        DutyFulfilled(UNA, "geas", 1, "Hide it", 1).shown_to(ADAS)
    )
    table.when(ADA, Fulfil(UNA, "geas", "Hide it")).then_refused("nothing-changes")
    assert table.play(KEEPER, EndSession()).events(GeasUnmet) == [GeasUnmet(UNA, 2, (GeasShare("Find it", 2),))]
    check_in(table).send(Fulfil(UNA, "geas")).then(DutyFulfilled(UNA, "geas", 0, "Find it", 0).shown_to(ADAS))


def with_an_old_geas_and_a_new():
    table = session(una=sheet("seraph", (6, 2, 1), FIND))
    for _ in range(2):
        check_in(table.play(KEEPER, EndSession()))
    table.play(KEEPER, SetSheet("Cursed", UNA, sheet("seraph", (6, 2, 1), FIND, HIDE)))
    return check_in(table.play(KEEPER, EndSession()))


@pytest.mark.parametrize(("which", "left"), [("Find it", 1), ("Hide it", 3)])
def test_a_completed_geas_frees_the_hits_that_it_cost_and_no_others(which, left):
    table = with_an_old_geas_and_a_new().send(Fulfil(UNA, "geas", which))
    table.then(DutyFulfilled(UNA, "geas", left, which, 1).shown_to(ADAS))


def test_a_geas_that_is_taken_off_the_sheet_takes_its_damage_along():
    table = with_an_old_geas_and_a_new().play(KEEPER, SetSheet("Lifted", UNA, sheet("seraph", (6, 2, 1), HIDE)))
    (shown,) = table.events(SheetShown)
    assert (shown.being.geas_damage, shown.being.geas_shares) == (1, (GeasShare("Hide it", 1),))


def test_geas_damage_that_a_gm_sets_is_shared_evenly():
    table = with_an_old_geas_and_a_new().play(KEEPER, SetTrack("Mercy", UNA, "geas-damage", 2))
    table.send(Fulfil(UNA, "geas", "Find it")).then(DutyFulfilled(UNA, "geas", 1, "Find it", 1).shown_to(ADAS))


def test_one_of_two_needs_is_not_enough():
    table = burn(session(una=flawed(Discord("need", detail="Wine"), Discord("need", detail="Song"))), 2)
    assert table.send(Fulfil(UNA, "need")).play(KEEPER, EndSession()).events(NeedUnmet) == [NeedUnmet(UNA, 2)]
    check_in(table).send(Fulfil(UNA, "need")).send(Fulfil(UNA, "need"))
    assert table.play(KEEPER, EndSession()).events(NeedUnmet) == []


def test_a_new_geas_is_undone_though_the_last_was_done_and_only_the_old_one_can_be_bought_off_yet():
    table = check_in(with_experience(flawed(FIND), 4)).send(Fulfil(UNA, "geas")).play(KEEPER, EndSession())
    table.send(GainDissonance(UNA)).play(KEEPER, ConvertDissonance(UNA, (HIDE,)))
    assert table[UNA].unfulfilled("geas") == [HIDE]
    table.when(ADA, RemoveDiscord(UNA, "geas", "Hide it")).then_refused("discord-unserved")
    assert table.send(RemoveDiscord(UNA, "geas", "Find it")).accepts()[UNA].sheet.discords == (HIDE,)

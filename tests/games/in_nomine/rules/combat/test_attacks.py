import pytest

from tablelog_domain.games.in_nomine.model.sheet import Discord
from tablelog_domain.games.in_nomine.model.terms import UNSEEN
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack, BlowStruck, RiposteClosed, StrikeBack
from tablelog_domain.games.in_nomine.rules.combat.harm import AidGiven, ConditionGained, GiveAid, HitsLost, TakeDamage
from tablelog_domain.games.in_nomine.rules.live.venue import CharacterMoved, EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestSettled, PresenceAttacked
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import Challenge, TaskThwarted
from tablelog_domain.games.in_nomine.rules.passing import Pass, Passed
from tablelog_domain.games.in_nomine.rules.powers.resonance import Escape, Escaped
from tablelog_domain.games.in_nomine.rules.sessions import EndSession, StartSession
from tablelog_domain.games.in_nomine.rules.songs.ongoing import SwitchEffect
from tablelog_domain.kernel.commands import Answer
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BOTH,
    BRAMS,
    CELLAR,
    HALL,
    UNA,
    VIC,
    WES,
    mortal,
    private,
    session,
    sheet,
    singer,
)


def soldier(corporeal, ethereal=2, **resources):
    return sheet("soldier", (corporeal, ethereal, 1), **resources)


def blow(table, **how):
    (struck,) = table.send(Attack(UNA, VIC, **how)).all_pass().events(BlowStruck)
    return struck.actor_total, struck.target_total, struck.damage


def test_a_blow_lands_once_its_target_has_defended_and_declined_to_strike_back():
    table = session(una=soldier(3), vic=mortal()).send(Attack(UNA, VIC))
    contest = private(table, "x", VIC)
    riposte = table.passes().prompt
    table.when(BRAM, Pass(riposte)).then(
        Passed(riposte, BRAM).shown_to(BRAMS),
        RiposteClosed(riposte, VIC).shown_to(BRAMS),
        BlowStruck(contest, UNA, VIC, 3, 2, damage=1, shielded=False, weapon="unarmed").shown_to(BOTH),
        HitsLost(VIC, 1, 0, hits=1).shown_to(BRAMS),
    )


@pytest.mark.parametrize(("attack", "damage"), [(1, 0), (2, 0), (3, 1), (5, 1), (6, 2)])
def test_a_tie_does_no_damage_and_a_margin_of_4_does_2(attack, damage):
    assert blow(session(una=soldier(attack), vic=mortal())) == (attack, 2, damage)


def test_a_powerful_weapon_and_numinous_corpus_each_add_a_hit_for_4_at_most():
    table = session(una=singer((5, 2, 2), skills=("large-weapons",)), vic=sheet("lilim", vessel=9))
    assert blow(table, weapon="large-weapon", powerful=True) == (10, 3, 3)
    assert blow(table.sing("numinous-corpus"), weapon="large-weapon", powerful=True) == (12, 3, 4)
    assert blow(table.send(SwitchEffect(UNA, table[UNA].effect("numinous").id, False)), powerful=True) == (5, 3, 1)


@pytest.mark.parametrize(
    ("skill", "weapon", "options", "total"),
    [
        ("fighting", "unarmed", {}, 4),
        ("fighting", "large-weapon", {}, 2),
        ("small-weapons", "small-weapon", {}, 6),
        ("ranged-weapons", "ranged-weapon", {}, 6),
        ("ranged-weapons", "ranged-weapon", {"weapons_use_corporeal": True}, 4),
        ("fighting", "ranged-weapon", {}, 2),
        ("throwing", "thrown", {}, 6),
    ],
)
def test_each_weapon_has_its_skill_and_its_force(skill, weapon, options, total):
    assert blow(session(options, una=soldier(2, 3, skills=(skill,)), vic=mortal()), weapon=weapon)[0] == total


@pytest.mark.parametrize(
    ("skills", "weapon", "total"),
    [
        (("dodge",), "ranged-weapon", 4),
        (("acrobatics",), "unarmed", 4),
        (("acrobatics",), "ranged-weapon", 2),
        (("dodge", "acrobatics"), "unarmed", 4),
    ],
)
def test_dodge_always_helps_acrobatics_only_close_in_and_never_both(skills, weapon, total):
    assert blow(session(una=soldier(2), vic=mortal(skills=skills)), weapon=weapon)[1] == total


def test_two_fighters_can_fell_each_other():
    table = session(una=mortal((1, 3, 1), skills=("fighting",)), vic=mortal((1, 3, 1), skills=("fighting",)))
    table.send(Attack(UNA, VIC)).passes()
    assert table.reply(StrikeBack).events(HitsLost) == []
    assert table.passes().events(ConditionGained) == [
        ConditionGained(VIC, "unconscious", False),
        ConditionGained(UNA, "unconscious", False),
    ]


def test_each_attack_is_bid_for_on_its_own_and_a_fight_of_three_lands_together():
    table = session(una=soldier(3), vic=soldier(3), wes=soldier(2))
    table.send(Attack(UNA, VIC, essence=1)).send(Attack(WES, VIC, essence=5)).send(Attack(VIC, WES))
    table.when(ADA, Attack(UNA, WES)).then_refused("contest-open")
    table.reply(Bid, 2).passes().passes()
    assert table[VIC].body.hits == 3
    struck = [(each.actor, each.target, each.damage) for each in table.passes().events(BlowStruck)]
    assert struck == [(UNA, VIC, 0), (WES, VIC, 2), (VIC, WES, 1)]


def test_one_fight_does_not_wait_for_another():
    table = session(una=soldier(3), vic=mortal(), wes=soldier(3), xan=mortal())
    table.send(Attack(UNA, VIC)).send(Attack(WES, "xan"))
    for prompt in [prompt for prompt in table.prompts if BRAM not in prompt.seats]:
        table.play("xan-seat", Pass(prompt.id))
    assert (table["xan"].body.hits, table[VIC].body.hits, len(table.prompts)) == (1, 2, 2)


def test_the_unconscious_wake_five_minutes_after_aid_with_0_hits():
    table = session(una=soldier(3), vic=mortal()).send(TakeDamage(VIC, 2))
    table.when(BRAM, Attack(VIC, UNA)).then_refused("cannot-act", "Vic is unconscious.")
    assert table.time_passes(hours=1)[VIC].has("unconscious")
    assert table.send(GiveAid(UNA, VIC)).events(AidGiven) == [AidGiven(UNA, VIC, helps=True)]
    assert table.time_passes(seconds=299)[VIC].has("unconscious")
    assert (table.time_passes(seconds=1)[VIC].hindrance, table[VIC].body.hits) == (None, 0)
    assert table.send(GiveAid(UNA, VIC)).events(AidGiven) == [AidGiven(UNA, VIC, helps=False)]


def test_the_unconscious_cannot_defend_and_die_below_0():
    table = session(una=soldier(1), vic=mortal()).send(TakeDamage(VIC, 2)).send(Attack(UNA, VIC))
    assert (table.prompts, table.events(ConditionGained)) == ([], [ConditionGained(VIC, "dead", False)])


def test_next_session_the_living_and_dead_celestials_are_whole_and_dead_humans_stay_dead():
    table = session(una=sheet("malakite"), vic=mortal(), wes=mortal())
    table.send(TakeDamage(UNA, 9)).send(TakeDamage(VIC, 9)).send(TakeDamage(WES, 2))
    assert table.time_passes(hours=1)[UNA].has("dead")
    table.play(KEEPER, EndSession()).play(KEEPER, StartSession())
    assert [(table[who].body.hits, table[who].hindrance) for who in (UNA, VIC, WES)] == [
        (4, None),
        (-1, "dead"),
        (2, None),
    ]


def test_with_the_house_rule_a_malakite_is_back_in_five_minutes_with_half_its_hits():
    table = session({"malakim_return": True}, una=sheet("malakite"), vic=sheet("cherub"))
    table.send(TakeDamage(UNA, 9)).send(TakeDamage(VIC, 9)).time_passes(minutes=5)
    assert (table[UNA].body.hits, table[UNA].hindrance, table[VIC].hindrance) == (2, None, "dead")


@pytest.mark.parametrize("flight", ["corporeal-motion", "numinous-wings"])
def test_nobody_walks_out_of_a_fight_but_a_flyer_escapes_it(flight):
    table = session(una=singer(), vic=soldier(5)).send(Attack(VIC, UNA, essence=2))
    table.when(ADA, EnterRoom(UNA, CELLAR)).then_refused("contest-open")
    table.when(ADA, Escape(UNA, CELLAR)).then_refused("lacks-power")
    table.sing(flight).send(Escape(UNA, CELLAR))
    assert (table.prompts, table[UNA].body.room, table[UNA].body.hits, table[VIC].being.essence) == ([], CELLAR, 4, 6)


def test_a_weapon_skill_never_makes_an_attack_worse_than_plain_corporeal_forces():
    table = session(una=soldier(4, 1, skills=("ranged-weapons",)), vic=mortal())
    assert blow(table, weapon="ranged-weapon") == (4, 2, 1)


def test_the_unconscious_meet_a_challenge_with_0_and_a_song_with_their_forces():
    table = session(una=singer((1, 4, 4)), vic=mortal()).send(TakeDamage(VIC, 2))
    settled = table.send(Challenge(UNA, VIC, realm="corporeal")).events(ContestSettled)
    assert settled == [ContestSettled(private(table, "x", VIC), UNA, VIC, 1, 0, "actor")]
    settled = table.sing("corporeal-entropy", VIC).events(ContestSettled)
    assert settled == [ContestSettled(private(table, "x", VIC), None, VIC, 1, 2, "target")]


def test_an_escape_within_the_room_moves_nobody():
    table = session(una=singer(), vic=mortal()).sing("corporeal-motion").send(Attack(VIC, UNA))
    assert table.send(Escape(UNA, HALL)).events(Escaped) == [Escaped(UNA, by_flight=True)]
    assert (table.events(CharacterMoved), table.prompts) == ([], [])


def test_a_blind_soldier_who_shoots_by_sight_fails_and_spends_nothing():
    blind = sheet("soldier", (3, 2, 1), Discord("damaged-sense", "sight"))
    table = session(una=blind, vic=mortal()).send(Attack(UNA, VIC, "ranged-weapon", essence=2, uses=("sight",)))
    table.then(TaskThwarted(UNA, "sight", "").shown_to(ADAS))
    riposte = table.send(Attack(VIC, UNA)).passes().prompt
    assert table.reply(StrikeBack, uses=("sight",)).events()[:2] == [
        RiposteClosed(riposte, UNA),
        TaskThwarted(UNA, "sight", ""),
    ]


def test_a_blow_names_its_weapon():
    table = session(una=soldier(3), vic=mortal()).send(Attack(UNA, VIC, "small-weapon", weapon_name="a corkscrew"))
    assert table.all_pass().told(ADA) == ["Una strikes Vic with a corkscrew for 1 Hit, 3 to 2."]


def never_names_una(table, *seats):
    known = [(table.view(seat).contests, table.actions(seat, Answer)) for seat in seats]
    seen = [event.data for event in table.happened if set(seats) & set(event.audience.seats)]
    return UNA not in str([known, seen, [table.told(seat) for seat in seats]]).lower().replace("unarmed", "")


def test_an_invisible_challenger_is_not_named():
    table = session(una=singer(), vic=mortal()).sing("ethereal-form").send(Challenge(UNA, VIC, realm="corporeal"))
    assert table.told(BRAM) == ["Vic is challenged from nowhere, at 3 against Corporeal Forces."]
    assert table.told(ADA)[-1] == "Unseen, Una moves against Vic."
    assert [never_names_una(table, BRAM), never_names_una(table.reply(Bid, 5), BRAM)] == [True, True]
    assert never_names_una(table.passes(), BRAM)


def test_an_invisible_attacker_is_struck_back_at_and_never_named():
    table = session(una=singer(), vic=soldier(4)).sing("ethereal-form").send(Attack(UNA, VIC, essence=2))
    assert never_names_una(table, BRAM)
    table.when(BRAM, Attack(VIC, UNA)).then_refused("bad-target")
    assert never_names_una(table.passes().reply(StrikeBack), BRAM)
    assert table.passes().told(BRAM)[1:3] == [
        "An unseen hand strikes Vic for 1 Hit, 5 to 4.",
        "Vic strikes the unseen presence for 1 Hit, 4 to 3.",
    ]
    assert (never_names_una(table, BRAM), table[UNA].body.hits) == (True, 3)


def test_a_presence_is_attacked_only_by_one_who_senses_it():
    table = session(una=singer(), vic=soldier(4, 4), wes=soldier(4)).sing("ethereal-form")
    table.when(CLEO, Attack(WES, UNSEEN)).then_refused("bad-target", "Wes senses no unseen presence.")
    contest = private(table.send(Attack(VIC, UNSEEN)), "x", UNSEEN)
    assert (table.happened[0], never_names_una(table, BRAM)) == (PresenceAttacked(UNA, contest).shown_to(ADAS), True)
    table.when(ADA, EnterRoom(UNA, CELLAR)).then_refused("contest-open")
    assert table.all_pass().events(HitsLost) == [HitsLost(UNA, 1, 0, hits=3)]

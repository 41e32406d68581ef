from random import Random

import msgspec
import pytest

from tablelog_domain.games.in_nomine.model.sheet import Artifact, Role
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack
from tablelog_domain.games.in_nomine.rules.combat.harm import TakeDamage
from tablelog_domain.games.in_nomine.rules.disturbance import (
    AddHearers,
    CauseDisturbance,
    DamageObject,
    DisturbanceCaused,
    DisturbanceHeard,
)
from tablelog_domain.games.in_nomine.rules.live.senses import CharacterAppeared, CharacterDisappeared
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom, RoomSeen, StandNear, StoodNear
from tablelog_domain.games.in_nomine.rules.powers.attunements import SummonSuperior
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.profiles.in_nomine_tours import Tour
from tablelog_domain.simulation.bots import fill
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import BRAMS, CELLAR, EVERY_SONG, HALL, UNA, VIC, WES, mortal, session, sheet, singer

OFFICER, SWORD = Role("Police Officer", "Arrests"), Artifact("Sword", "corporeal-artifact")
SIGHTINGS = CharacterAppeared | CharacterDisappeared | RoomSeen
KEEN, PLAIN = sheet(forces=(3, 2, 4)), sheet(forces=(3, 3, 3))


@pytest.mark.parametrize(
    ("level", "hearers"),
    [
        ("quiet", "keen_near"),
        ("audible", "keen_near near keen_room"),
        ("loud", "keen_near near keen_room room keen_far zombie"),
        ("raucous", "keen_near near keen_room room keen_far far blind zombie"),
    ],
)
def test_who_hears_goes_by_place_and_celestial_forces(level, hearers):
    table = session(
        keen_near=KEEN,
        near=PLAIN,
        keen_room=KEEN,
        room=PLAIN,
        keen_far=KEEN,
        far=PLAIN,
        blind=sheet("seraph", (2, 2, 5), "celestial-blindness"),
        human=mortal((1, 0, 4)),
        zombie=sheet("zombie", (3, 2, 0)),
        fallen=KEEN,
        absent=KEEN,
        in_the_cellar=["keen_far", "far"],
    )
    table.send(TakeDamage("fallen", 4)).send(EnterRoom("absent", None))
    table.play(KEEPER, CauseDisturbance(HALL, level, near=("keen_near", "near", "blind", "human", "fallen")))
    assert table.hearers == tuple(hearers.split())


@pytest.mark.parametrize(
    ("cover", "levels"),
    [
        ({}, ["audible"]),
        ({"role": "Police Officer"}, ["quiet"]),
        ({"artifact": "Sword"}, ["quiet"]),
        ({"role": "Police Officer", "artifact": "Sword"}, []),
    ],
)
def test_a_role_or_an_artifact_turns_an_audible_blow_into_a_quiet_one_and_both_silence_it(cover, levels):
    table = session(una=sheet(roles=(OFFICER,), artifacts=(SWORD,)), vic=mortal())
    assert table.send(Attack(UNA, VIC, **cover)).all_pass().levels == levels


@pytest.mark.parametrize(
    ("attacker", "victim", "levels"),
    [
        (sheet(forces=(2, 3, 4)), mortal(), []),
        (sheet(forces=(6, 2, 1)), mortal(), ["loud"]),
        (sheet(forces=(6, 2, 1)), mortal((1, 3, 1)), ["raucous"]),
        (sheet(forces=(6, 2, 1)), sheet("soldier", (1, 3, 1)), ["raucous"]),
        (sheet(forces=(6, 2, 1)), sheet("vampire", (1, 3, 1), vessel=0), ["loud"]),
        (sheet("soldier", (6, 1, 1)), mortal((1, 3, 1)), []),
    ],
    ids=["a miss", "two hits", "a mortal killed", "a soldier killed", "a vampire killed", "a human killer"],
)
def test_how_loud_violence_is(attacker, victim, levels):
    assert session(una=attacker, vic=victim).send(Attack(UNA, VIC)).all_pass().levels == levels


def test_damaging_a_thing_is_audible_destroying_it_loud_and_a_summoning_raucous():
    table = session(una=PLAIN, vic=mortal())
    assert table.send(DamageObject(UNA)).levels == ["audible"]
    assert table.send(DamageObject(UNA, "destroyed")).levels == ["loud"]
    assert table.send(DamageObject(VIC, "destroyed")).levels == []
    assert table.send(SummonSuperior(UNA)).levels == []
    assert table.accepts().levels == ["raucous"]


def test_form_is_heard_when_it_ends_and_where_its_singer_then_is():
    table = session(una=singer(), vic=KEEN, wes=KEEN, in_the_cellar=[WES]).sing("corporeal-form")
    assert table.levels == []
    assert table.send(EnterRoom(UNA, CELLAR)).time_passes(minutes=9).hearers == (UNA, WES)
    assert table.told(CLEO) == ["The Symphony rings with a Song, from the cellar."]


@pytest.mark.parametrize(
    ("deeds", "levels"),
    [
        ([DamageObject(UNA)], ["audible"]),
        ([DamageObject(UNA), Sing(UNA, "corporeal-tongues")], ["loud", "audible"]),
        ([Sing(UNA, "corporeal-entropy", (UNA,)), DamageObject(UNA, "destroyed")], ["raucous", "raucous"]),
    ],
)
def test_a_celestial_shield_holds_noises_until_it_falls_and_several_are_each_a_level_louder(deeds, levels):
    table = session(una=singer()).sing("celestial-shields")
    assert table.levels == ["audible"]
    assert [table.send(deed).levels for deed in deeds] == [[]] * len(deeds)
    assert table.time_passes(minutes=6).levels == levels


def test_a_celestial_shield_stays_where_it_was_sung():
    table = session(una=singer((2, 1, 6)), vic=PLAIN).sing("celestial-shields", essence=3).send(EnterRoom(UNA, CELLAR))
    assert (table.send(DamageObject(UNA)).levels, table.send(DamageObject(VIC)).levels) == (["audible"], [])


def test_thunder_is_heard_and_then_drowns_its_area_for_essence_times_total_forces_minutes():
    table = session(una=singer(), vic=KEEN, in_the_cellar=[VIC]).sing("thunder", essence=2)
    assert table.levels == ["raucous"]
    assert table.send(DamageObject(VIC)).levels == ["audible"]
    assert table.time_passes(minutes=17, seconds=59).send(DamageObject(UNA, "destroyed")).levels == []
    assert table.time_passes(seconds=1).levels == []
    assert table.send(DamageObject(UNA)).levels == ["audible"]


def test_a_gm_adds_hearers_and_only_they_are_told():
    table = session(una=PLAIN, vic=PLAIN).send(DamageObject(UNA))
    table.play(KEEPER, AddHearers(table.last_id("d"), (UNA, VIC)))
    assert (table.told(ADA), table.told(BRAM)) == ([], ["The Symphony rings with destruction, from the hall."])
    table.when(KEEPER, AddHearers("d1-1", (VIC,))).then_refused("unknown-disturbance")


def test_an_aura_is_perceived_in_the_room_by_the_aware_with_3_celestial_forces():
    watchers = {"vic": PLAIN, "dim": sheet(forces=(4, 3, 2)), "human": mortal((1, 1, 3)), "far": PLAIN}
    table = session(una=sheet("lilim", (3, 3, 3), "aura"), **watchers, in_the_cellar=["far"])
    assert [who for who in table.game.characters if table[who].body.auras] == [VIC]


@pytest.mark.parametrize("song", EVERY_SONG)
def test_no_hearer_or_target_learns_who_sang_from_an_entry_a_prompt_or_an_action(song):
    tour = Tour(3)
    ada, *others = tour.players
    una = tour.create(ada, "Una", "angel", (3, 3, 3), "seraph", songs=[song])
    near = [tour.create(seat, f"Hearer {seat[-1]}", "demon", (3, 2, 4), "djinn") for seat in others]
    tour.begin()
    table, start = tour.table, tour.table.state.version
    (action,) = (action for action in table.actions(ada) if isinstance(action.command, Sing))
    table.send(ada, msgspec.structs.replace(fill(action, Random(song)), near=tuple(near)))
    if tour.game.petitions:
        tour.answer("accept")
    for _ in range(9):
        for seat in others:
            view = table.view(seat)
            awaited = [action for action in table.actions(seat) if action.kind == "awaited"]
            for secret in (una, ada, "Una", "Ada"):
                assert (
                    f'{secret}"'
                    not in msgspec.json.encode([view.table.waiting_on, view.game.contests, awaited]).decode()
                )
                assert secret not in "".join(waiting.label for waiting in view.table.waiting_on)
        if tour.game.contests:
            tour.answer("pass")
    table.wait(100_000)

    assert any(isinstance(event.data, DisturbanceCaused) for entry in table.log[start:] for event in entry.events)
    for seat in others:
        shown = [show_entry(entry, table.viewer(seat), table.state) for entry in table.log[start:]]
        assert any(isinstance(event.data, DisturbanceHeard) for entry in shown for event in entry.events)
        assert {entry.seat for entry in shown} <= {None, seat}
        # Someone who vanishes or appears before a hearer's eyes is, of course, seen to.
        unseen = [e for entry in shown for e in entry.events if not isinstance(e.data, SIGHTINGS)]
        told = msgspec.json.encode(unseen).decode()
        assert not [secret for secret in (f'"{una}', f"-{una}-", ada, "Una", "Ada") if secret in told]


@pytest.mark.parametrize(
    ("damage", "levels"),
    [
        (TakeDamage(VIC, 1, by=UNA), ["audible"]),
        (TakeDamage(VIC, 2, by=UNA), ["loud"]),
        (TakeDamage(VIC, 3, by=UNA), ["raucous"]),
        (TakeDamage(VIC, 1, by=UNA, role="Police Officer"), ["quiet"]),
        (TakeDamage(VIC, 1, by=UNA, role="Nurse"), ["audible"]),
        (TakeDamage(UNA, 1, by=VIC), []),
        (TakeDamage(VIC, 1), []),
    ],
)
def test_agreed_damage_disturbs_as_a_blow_would(damage, levels):
    assert session(una=sheet(roles=(OFFICER,)), vic=mortal()).send(damage).levels == levels


def test_whoever_is_said_to_have_dealt_it_is_told():
    table = session(una=mortal(), vic=mortal()).send(TakeDamage(VIC, 1, by=UNA))
    assert table.told(ADA) == ["For Una alone: Vic puts 1 Hit of agreed damage down to you."]


def test_one_who_stands_near_hears_without_the_makers_word_until_either_leaves():
    table = session(una=PLAIN, vic=PLAIN).send(StandNear(VIC, (UNA,))).then(StoodNear(VIC, (UNA,)).shown_to(BRAMS))
    assert (table.send(DamageObject(UNA)).hearers, table.send(DamageObject(VIC)).hearers) == ((UNA, VIC),) * 2
    table.send(EnterRoom(UNA, CELLAR)).send(EnterRoom(UNA, HALL))
    assert (table.dossier(VIC).near, table.send(DamageObject(UNA)).hearers) == ((), (UNA,))


def test_a_song_with_a_small_area_reaches_those_who_stand_near():
    table = session(una=singer(), vic=mortal(), wes=mortal()).send(StandNear(VIC, (UNA,))).sing("thunder")
    assert (table.kinds(VIC), table.kinds(WES)) == (["stunned"], [])


def test_those_inside_a_celestial_shield_hear_nothing_from_outside():
    table = session(una=singer(), vic=sheet(), wes=sheet()).sing("celestial-shields", near=(VIC,))
    assert table.play(KEEPER, CauseDisturbance(CELLAR, "raucous")).hearers == (WES,)
    assert table.time_passes(minutes=6).events(DisturbanceCaused) == []
    assert table.play(KEEPER, CauseDisturbance(CELLAR, "raucous")).hearers == (UNA, VIC, WES)

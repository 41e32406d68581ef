"""Events record their outcomes, so a corrected rule changes what happens next and never what happened."""

import pytest

from tablelog_domain.games.in_nomine.rules import disturbance, sessions
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.combat.harm import ConditionLost
from tablelog_domain.games.in_nomine.rules.dissonance import DutyFulfilled, Fulfil
from tablelog_domain.games.in_nomine.rules.disturbance import CauseDisturbance, DisturbanceMasked
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetCondition, SetTrack
from tablelog_domain.games.in_nomine.rules.live.venue import CharacterMoved, EnterRoom, RemoveRoom, RoomEntered
from tablelog_domain.games.in_nomine.rules.mechanics import essence
from tablelog_domain.games.in_nomine.rules.powers.kyriotates import InviteHost
from tablelog_domain.games.in_nomine.rules.powers.resonance import Attune, Resonate
from tablelog_domain.games.in_nomine.rules.sessions import (
    CountersReset,
    EffectsLapsed,
    EndSession,
    ExperienceGained,
    PromptLapsed,
    SessionEnded,
    SessionStarted,
    StartSession,
)
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.testing import KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BOTH,
    BRAMS,
    CELLAR,
    HALL,
    UNA,
    VIC,
    downtime,
    mortal,
    private,
    session,
    sheet,
    singer,
)
from tests.release import recordings
from tests.release.replaying import StoredGame, folding_failures


def correct_the_rules(monkeypatch):
    monkeypatch.setattr(sessions, "RESET_EACH_SESSION", ("attended",))
    monkeypatch.setattr(essence, "MAX_SPENT", 1)
    monkeypatch.setattr(harm, "OF_THE_BEING", ())
    monkeypatch.setattr(disturbance, "RECENT", 1)
    monkeypatch.setattr(disturbance, "MAX_HELD", 1)


def views(table):
    return [table.view(seat) for seat in table.seats]


def test_the_releases_campaigns_keep_every_view_when_rules_change(monkeypatch):
    correct_the_rules(monkeypatch)
    assert folding_failures([StoredGame("in-nomine", game) for game in recordings.load("in-nomine").games]) == []


def test_todays_campaign_keeps_every_view_and_goes_on_by_the_changed_rules(monkeypatch):
    evening = (
        StartSession(),
        EnterRoom(UNA, HALL),
        Sing(UNA, "corporeal-motion", boost=2),
        CauseDisturbance(HALL, "loud"),
        SetCondition("The plot", UNA, "trauma", True),
        EndSession(),
        StartSession(),
    )
    table = downtime(una=singer())
    past = [(table.play(KEEPER, command).happened, views(table)) for command in evening]
    correct_the_rules(monkeypatch)
    replayed = downtime(una=singer())
    for events, seen in past:
        assert views(replayed.given(events)) == seen

    for command in (EnterRoom(UNA, HALL), Sing(UNA, "corporeal-motion", boost=2), EndSession(), StartSession()):
        table.play(KEEPER, command)
    assert (past[2][1][0].dossiers[0].being.spent, past[-1][1][0].dossiers[0].being.spent) == (3, 0)
    assert table[UNA].being.spent == 1


def test_a_session_starts_by_telling_each_player_in_private_what_is_reset():
    table = session({"clock": "manual"}, una=singer(), vic=mortal())
    table.sing("corporeal-motion").play(KEEPER, EndSession()).play(KEEPER, StartSession()).then(
        SessionStarted(2, "", outcomes_follow=True),
        CountersReset(UNA, "una-being", ("attended", "spent")).shown_to(ADAS),
        CountersReset(VIC, "vic-being", ("attended",)).shown_to(BRAMS),
    )


def test_only_the_gms_learn_what_is_reset_on_a_sleeping_sheet():
    table = session(una=sheet("kyriotate"), vic=mortal()).send(InviteHost(UNA, VIC)).accepts()
    table.play(KEEPER, EndSession()).play(KEEPER, StartSession())
    assert [event for event in table.happened if isinstance(event.data, CountersReset)] == [
        CountersReset(UNA, "una-being", ("attended",)).shown_to(BOTH),
        CountersReset(VIC, "vic-being", ("attended",)).shown_to(GMS),
    ]


def test_a_session_ends_by_naming_the_effects_and_prompts_that_lapse():
    table = session({"clock": "manual"}, una=singer(), vic=sheet("cherub")).sing("corporeal-motion")
    flight = private(table, "e", UNA)
    question = table.send(Attune(VIC, UNA)).send(Resonate(UNA, VIC)).prompt
    table.play(KEEPER, EndSession()).then(
        SessionEnded(outcomes_follow=True),
        EffectsLapsed(UNA, (flight,)).shown_to(ADAS),
        PromptLapsed(question).shown_to(BOTH),
        ExperienceGained(UNA, 1, 1, served=()).shown_to(ADAS),
        ExperienceGained(VIC, 1, 1, served=()).shown_to(BRAMS),
    )
    assert (table.kinds(UNA), table.kinds(VIC), table.prompts) == ([], ["guarding"], [])


def test_experience_names_the_discords_that_have_been_played():
    table = session(una=sheet("seraph", (3, 3, 3), "angry"))
    table.game = table.game.with_being(UNA, unserved=("angry",))
    assert table.play(KEEPER, EndSession()).events(ExperienceGained) == [ExperienceGained(UNA, 1, 1, ("angry",))]


@pytest.mark.parametrize(("duty", "damage"), [("need", 2), ("geas", 0)])
def test_a_fulfilled_duty_says_what_is_left_of_a_geas(duty, damage):
    table = session(una=sheet("seraph", (3, 3, 3), "need", "geas"))
    table.play(KEEPER, SetTrack("Two sessions", UNA, "geas-damage", 2))
    table.send(Fulfil(UNA, duty)).then(DutyFulfilled(UNA, duty, geas_damage=damage).shown_to(ADAS))


def test_a_move_says_whether_the_character_has_attended():
    table = downtime(una=mortal()).play(KEEPER, StartSession())
    assert table.send(EnterRoom(UNA, CELLAR)).events(RoomEntered) == [
        RoomEntered(UNA, CELLAR, attended=True, seen=True)
    ]
    table.play(KEEPER, RemoveRoom("Flooded", CELLAR))
    assert table.events(CharacterMoved) == [CharacterMoved(UNA, None, attended=True)]


def test_a_lost_condition_says_where_it_was_held():
    table = session(una=singer()).play(KEEPER, SetCondition("The plot", UNA, "trauma", True))
    table.play(KEEPER, SetCondition("It passes", UNA, "trauma", False))
    assert table.events(ConditionLost) == [ConditionLost(UNA, "trauma", of_the_being=True)]


def test_a_masked_noise_says_how_many_a_shield_holds():
    table = session(una=singer()).sing("celestial-shields").sing("corporeal-motion")
    assert [(masked.held, masked.kept) for masked in table.events(DisturbanceMasked)] == [(True, 50)]

from datetime import timedelta

import pytest

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetOptions
from tablelog_domain.games.in_nomine.rules.live.clock import (
    AdvanceClock,
    ClockAdvanced,
    ClockPaused,
    PauseClock,
    ResumeClock,
)
from tablelog_domain.games.in_nomine.rules.live.effects import EffectEnded
from tablelog_domain.games.in_nomine.rules.sessions import EndSession
from tablelog_domain.kernel.engine import submitting
from tablelog_domain.kernel.table.lifecycle import Close, Fork, Import
from tablelog_domain.profiles.in_nomine_tours import Tour
from tablelog_domain.simulation.memory import START
from tablelog_domain.testing import ADA, KEEPER
from tests.games.in_nomine.givens import ADAS, UNA, session, singer


def flying(**options):
    """Una can fly for three minutes."""
    return session(options, una=singer()).sing("corporeal-motion")


def deadlines(table):
    return [deadline.at for deadline in table.dossier(UNA).deadlines]


def test_an_effect_ends_at_its_deadline():
    table = flying()
    effect = table[UNA].effect("flying").id
    assert deadlines(table) == [RULESET.clock.due(table.game)] == [START + timedelta(minutes=3)]
    table.time_passes(milliseconds=179_999).then()
    table.time_passes(milliseconds=1).then(EffectEnded(UNA, effect, "flying").shown_to(ADAS))
    assert RULESET.clock.due(table.game) is None


def test_a_pause_moves_every_deadline_by_its_length():
    table = flying().time_passes(seconds=100).when(ADA, PauseClock()).then_refused("wrong-role")
    table.when(KEEPER, PauseClock()).then(ClockPaused(100_000))
    assert (deadlines(table), table.time_passes(hours=1).kinds(UNA)) == ([], ["flying"])
    assert deadlines(table.play(KEEPER, ResumeClock())) == [table.now + timedelta(seconds=80)]


def test_a_manual_clock_moves_only_when_a_gm_advances_it():
    table = flying(clock="manual").time_passes(days=1).when(KEEPER, ResumeClock()).then_refused("manual-clock")
    effect = table[UNA].effect("flying").id
    table.when(KEEPER, AdvanceClock(179)).then(ClockAdvanced(179))
    table.when(KEEPER, AdvanceClock(1)).then(ClockAdvanced(1), EffectEnded(UNA, effect, "flying").shown_to(ADAS))


def test_a_running_clock_can_be_advanced_and_made_manual_and_real_again():
    table = flying().time_passes(seconds=30).play(KEEPER, AdvanceClock(60))
    table.play(KEEPER, SetOptions("Slower", Options(clock="manual"))).time_passes(hours=1)
    assert deadlines(table.play(KEEPER, SetOptions("Faster", Options()))) == [table.now + timedelta(seconds=90)]


@pytest.mark.parametrize(("celestial", "levels"), [(1, ["audible", "quiet"]), (6, ["loud", "audible"])])
def test_a_late_tick_ends_things_in_the_order_in_which_they_ran_out(celestial, levels):
    # Form lasts 4 minutes. A shield of 2 has fallen by then; one of 12 holds its noise back with the other.
    table = session(una=singer((2, 2, celestial))).sing("corporeal-form").sing("celestial-shields")
    assert sorted(table.sing("corporeal-tongues").time_passes(days=1).levels) == sorted(levels)


def test_the_end_of_a_session_stops_the_clock_and_ends_effects_unheard():
    table = flying().sing("corporeal-form").play(KEEPER, EndSession())
    assert (table.levels, table.kinds(UNA), RULESET.clock.running(table.game)) == ([], [], False)


@pytest.fixture
def tour():
    """Una took flight, for 180 seconds, 10 seconds into the session; 50 seconds later she tried a task."""
    tour = Tour(1)
    tour.una = tour.create(tour.players[0], "Una", "angel", (3, 3, 3), "seraph", songs=["corporeal-motion"])
    tour.begin()
    tour.table.wait(10)
    tour.do(tour.una, "sing", song="corporeal-motion")
    tour.table.wait(50)
    tour.do(tour.una, "attempt-task", realm="ethereal", difficulty="easy")
    return tour


def paused_at(tour):
    entry = tour.table.log[-1]
    (told,) = entry.events
    assert (entry.kind, entry.seat, submitting.due(RULESET, tour.table.state)) == ("clock", None, None)
    return told.data.elapsed // 1_000


def test_an_undo_pauses_the_clock_as_it_stood_and_brings_back_what_has_ended_since(tour):
    tour.table.wait(500)
    assert not tour.game.person(tour.una).effect("flying")
    tour.rule("undo")
    assert paused_at(tour) == 10
    tour.table.wait(500)
    tour.rule("resume-clock")
    assert submitting.due(RULESET, tour.table.state) == tour.table.now + timedelta(seconds=180)


def test_the_pause_does_not_bar_a_redo_which_pauses_again(tour):
    tour.table.wait(20)
    tour.rule("undo")
    tour.rule("undo")
    assert paused_at(tour) == 0
    tour.rule("redo")
    assert tour.game.clock.elapsed == 10_000
    tour.rule("redo")
    assert paused_at(tour) == 60


def test_a_rewind_of_a_paused_game_needs_no_clock_entry(tour):
    tour.rule("pause-clock")
    tour.rule("narrate", text="Hush.")
    tour.rule("undo")
    assert tour.table.log[-1].kind == "rewind"


@pytest.mark.parametrize("copy", [Fork("Elsewhere"), Import()])
def test_a_copy_made_much_later_is_paused_as_of_its_last_entry(tour, copy):
    tour.table.now += timedelta(days=30)
    tour.table.send(None, copy)
    assert paused_at(tour) == 60
    assert tour.game.person(tour.una).effect("flying")


def test_nothing_is_due_in_a_closed_campaign(tour):
    tour.table.send(None, Close())
    assert submitting.due(RULESET, tour.table.state) is None


def test_a_player_cannot_stop_the_rooms_clock_by_undoing_a_harmless_move(tour):
    tour.send(tour.players[0], "narrate", text="I hum.")
    tour.send(tour.players[0], "undo")
    assert (len(tour.table.state.table.proposals), RULESET.clock.running(tour.game)) == (1, True)


def test_a_clock_that_stops_before_it_has_run_names_no_span():
    assert [ClockPaused(elapsed).describe({}) for elapsed in (0, 60_000)] == [
        "The clock stops.",
        "The clock stops, after 1 minute of play.",
    ]

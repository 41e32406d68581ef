"""Today's code reads and plays the release's recorded games as the release did.

A rule that was corrected on purpose is listed in `tests/release/corrections/<package>.py`:

    def a_tie_goes_to_the_defender(before, command, entry):
        '''The release gave a tie to the attacker.'''
        return isinstance(command, Defend) and ...

    CORRECTIONS = (a_tie_goes_to_the_defender,)

`before` is the `Campaign` before the entry, `command` is None for the clock, and `entry` is the release's `Entry`.
The docstring is the reason. A correction excuses a different decision, never a different reading of a stored entry.
"""

import pytest

from tests.release import recordings
from tests.release.replaying import corrections_of, deciding_failures, folding_failures, stored_games

MOST_SHOWN = 5
# How many recorded decisions the corrections excuse, and how many of those commands are refused today. With these
# fixed, a correction that is drawn too widely cannot hide a later change.
EXCUSED = {"cthulu": (37, 7), "erzulie": (5, 0), "hellfrost": (75, 0), "in-nomine": (112, 27), "mu": (41, 0)}
# What differs only after today's own entries, because they record something that the release's did not.
CONSEQUENCES = {
    ("in-nomine", "conformance-1", 511): "An Artifact is picked up only in the room where it was put down.",
    ("in-nomine", "long-1", 813): "An Artifact is picked up only in the room where it was put down.",
    ("in-nomine", "long-2", 219): "A sentence tells namesakes apart by a number.",
}


@pytest.fixture(params=[pytest.param(s, marks=pytest.mark.xdist_group(s)) for s in recordings.recorded_systems()])
def system(request):
    return request.param


def fail_on(failures):
    if failures:
        pytest.fail("\n\n".join([f"{len(failures)} differences from the release", *failures[:MOST_SHOWN]]), False)


def test_the_recordings_hold_every_event_and_command_type_of_the_release(system):
    recording = recordings.load(system)
    entries = [game.stored(entry.version) for game in stored_games(system) for entry in game.log]
    events = {event["data"]["type"] for entry in entries for event in entry["events"]}
    commands = {entry["command"]["type"] for entry in entries if entry["command"]}
    assert set(recording.event_types) - events == set()
    assert set(recording.command_types) - commands == set()


def test_folding_the_stored_entries_gives_every_recorded_view(system):
    fail_on(folding_failures(stored_games(system)))


def test_each_recorded_command_is_decided_as_the_release_decided_it(system):
    excused = []
    fail_on(deciding_failures(stored_games(system), corrections_of(system), excused.append))
    assert (len(excused), sum("\nrefused today" in each for each in excused)) == EXCUSED[system]


def test_the_recorded_commands_give_the_releases_events_when_sent_one_after_another(system):
    found = {
        (system, game.recorded.name, version): f"{game.where(version)}\n{difference}"
        for game in stored_games(system)
        for version, difference in game.differences_when_played_on(corrections_of(system)).items()
    }
    fail_on([difference for place, difference in found.items() if place not in CONSEQUENCES])
    assert found.keys() == {place for place in CONSEQUENCES if place[0] == system}

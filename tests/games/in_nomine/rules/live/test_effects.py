import pytest

from tablelog_domain.games.in_nomine.model.sheet import Artifact
from tablelog_domain.games.in_nomine.rules.creation.resources import SetCarried, TraceArtifact
from tablelog_domain.games.in_nomine.rules.live.effects import MAX_EFFECTS
from tablelog_domain.games.in_nomine.rules.powers.resonance import Attune, Trace
from tablelog_domain.games.in_nomine.rules.songs.ongoing import Resist, SendThought, ThoughtReceived
from tablelog_domain.games.in_nomine.rules.songs.singing import InvokeSong, Sing
from tablelog_domain.games.in_nomine.rules.songs.zones import PowerBlocked
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import ADAS, UNA, VIC, WES, session, sheet, singer


def test_a_cherub_with_all_the_attunements_it_can_hold_is_not_immune_to_songs():
    table = session(una=singer(), vic=sheet("cherub"))
    for number in range(MAX_EFFECTS):
        table.send(Attune(VIC, text=f"Pebble {number}"))
    table.when(BRAM, Attune(VIC, text="One more")).then_refused("too-many")
    assert table.sing("corporeal-charm", VIC)[VIC].force("corporeal") == 0


@pytest.mark.parametrize(
    ("song", "kinds"),
    [
        (Sing(UNA, "thunder", near=(VIC,)), ["stunned"]),
        (Sing(UNA, "celestial-entropy", (VIC,)), ["frozen"]),
        (Sing(UNA, "ethereal-entropy", (VIC,)), ["terrified", "fainted"]),
        (Sing(UNA, "corporeal-charm", (VIC,)), ["invoking", "weakened"]),
    ],
)
def test_a_song_that_keeps_someone_from_acting_breaks_their_invocation(song, kinds):
    table = session(una=singer(), vic=singer((6, 1, 1))).send(InvokeSong(VIC, "thunder"))
    assert table.send(song).all_pass().kinds(VIC) == kinds


def test_an_answer_does_not_reach_a_telepath_who_was_shut_out():
    table = session(una=singer(), vic=sheet(forces=(3, 2, 4)), wes=singer((2, 5, 2)))
    # Both Songs end at the same instant.
    table.send(Sing(WES, "ethereal-tongues")).time_passes(minutes=2)
    table.sing("ethereal-tongues").send(SendThought(UNA, "Hello", VIC))
    table.send(Resist(VIC, table[VIC].effect("mind-touched").id))
    table.send(SendThought(WES, "Hello", VIC))
    assert table.send(SendThought(VIC, "Yes?")).events(ThoughtReceived) == [ThoughtReceived(WES, VIC, "Yes?")]


def test_an_ethereal_shield_stops_the_sense_of_an_artifact():
    table = session(una=singer(artifacts=(Artifact("Key", "corporeal-artifact"),))).send(SetCarried(UNA, "Key", False))
    table.sing("ethereal-shields").when(ADA, TraceArtifact(UNA, "Key")).then(PowerBlocked(UNA, None).shown_to(ADAS))


@pytest.mark.parametrize("bond", [Attune(UNA, text="the key"), Sing(UNA, "celestial-attraction", text="the key")])
def test_a_gm_is_asked_for_the_thing_that_an_attunement_follows(bond):
    table = session(una=sheet("cherub", songs=("celestial-attraction",))).send(bond)
    (action,) = table.actions(ADA, Trace)
    assert action.label == "Powers: trace “the key”"
    assert "An attunement seeks its object at level 3: “the key”" in table.send(action.command).told(KEEPER)


@pytest.mark.parametrize(
    ("song", "text"),
    [
        ("corporeal-form", "The armour takes damage first, up to 1 Hit in all."),
        ("corporeal-light", "The light reaches 1 yard."),
        ("ethereal-light", "It fills up to 1 cubic foot, within 1 foot: “A cat”"),
        ("ethereal-motion", "You can lift 1 pound, up to 1 yard away."),
    ],
)
def test_an_instruction_counts_one_of_a_thing_in_the_singular(song, text):
    assert session(una=singer((1, 1, 6))).sing(song, text="A cat")[UNA].body.effects[0].text == text

"""What the offers and events tell a frontend, so that nothing is spent by default and no secret word is missed."""

from tablelog_domain.games.in_nomine.data.samples import SAMPLES
from tablelog_domain.games.in_nomine.rules.accepting import Accept
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter
from tablelog_domain.games.in_nomine.rules.gm.corrections import SetTrack
from tablelog_domain.games.in_nomine.rules.gm.focus import SetFocus
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import Challenge
from tablelog_domain.games.in_nomine.rules.passing import Pass
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import UNA, VIC, WES, mortal, session, sheet, singer


def test_an_attack_is_in_sight_and_asks_only_for_a_target_and_a_weapon():
    [attack] = session(una=sheet(), vic=sheet()).brisk().actions(ADA, Attack)

    assert attack.group is None
    assert {at: blank.deliberate for at, blank in attack.inputs.items() if not blank.secondary} == {
        "/target": True,
        "/weapon": False,
    }


def test_each_open_contest_has_its_own_heading_and_a_pass_says_what_comes_of_it():
    table = session(una=sheet(forces=(4, 3, 2)), vic=sheet(), wes=mortal())
    for challenger, realm in ((UNA, "corporeal"), (UNA, "ethereal"), (WES, "corporeal")):
        table.send(Challenge(challenger, VIC, realm=realm))

    assert [(each.group, each.short_label, each.usual) for each in table.actions(BRAM, Pass)] == [
        ("Una challenges Vic", "Bid nothing, and lose", False),
        ("Una challenges Vic (2)", "Bid nothing, and tie", False),
        ("Wes challenges Vic", "Bid nothing, and win", True),
    ]
    essence = table.actions(BRAM, Bid)[0].inputs["/essence"]
    assert (essence.label, essence.deliberate) == ("Essence (2 to lead)", True)


def test_only_the_target_is_shown_its_defence_before_it_replies():
    table = session(una=sheet(), vic=sheet(skills=("dodge",))).send(Attack(UNA, VIC))

    assert [table.view(seat).contests[0].defence for seat in (ADA, BRAM, KEEPER)] == [None, 6, 6]


def test_a_song_says_what_it_costs_and_how_loud_it_is():
    songs = {each.command.song: each.warning for each in session(una=singer(), vic=sheet()).actions(ADA, Sing)}

    assert songs["thunder"] == "It spends at least 1 Essence, and is Raucous."
    assert songs["ethereal-form"] == "It spends at least 1 Essence, and is Audible when it ends."


def test_what_a_gm_may_do_for_a_character_is_grouped_by_topic():
    table = session(una=singer(), vic=sheet()).play(KEEPER, SetFocus(UNA))
    groups = {each.group for each in table.actions(KEEPER) if each.label.startswith("For ")}

    topics = ("Songs", "Tasks", "Powers", "Artifacts", "Harm")
    assert groups == {"For Una", *(f"For Una · {topic}" for topic in topics)}


def test_a_long_request_is_asked_in_a_few_words_and_refusing_it_warns():
    table = session(una=sheet()).play(BRAM, CreateCharacter(SAMPLES[-1]))

    assert [(each.label, each.usual, bool(each.warning)) for each in table.actions(KEEPER, (Accept, Pass))] == [
        ("Doctor Amsel would join the story: allow", True, False),
        ("Doctor Amsel would join the story: refuse", False, True),
    ]


def test_a_correction_shows_the_value_that_it_replaces():
    table = session(una=sheet(), vic=sheet()).play(KEEPER, SetTrack("A slip", UNA, "essence", 2))
    action = next(each for each in table.actions(KEEPER, SetTrack) if each.command.track == "essence")

    assert [option.hint for option in action.inputs["/character"].options] == ["Now 2", "Now 9"]

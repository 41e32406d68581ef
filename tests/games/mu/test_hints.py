"""What the offers tell a frontend, so that nothing is harmed or spent by default."""

from tablelog_domain.games.mu.data.samples import SAMPLE_NPC
from tablelog_domain.games.mu.rules.aspects.compels import BuyOff, Compel
from tablelog_domain.games.mu.rules.aspects.invokes import Invoke
from tablelog_domain.games.mu.rules.conflict.attacks import Attack
from tablelog_domain.games.mu.rules.conflict.stress import TakeConsequence, TakeHit
from tablelog_domain.games.mu.rules.creation.drafts import TellTale
from tablelog_domain.games.mu.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.mu.rules.gm.tracks import SetTrack
from tablelog_domain.games.mu.rules.passing import Pass
from tablelog_domain.games.mu.rules.rolls.contests import Roll
from tablelog_domain.games.mu.rules.scenes import BringIn
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.mu.givens import ARMED, KORTO, ORU, RAIDER, draft, duel, hit, korto, scene, unopposed


def hints(blank):
    return [(option.label, option.hint) for option in blank.options]


def test_the_best_attack_comes_first_and_its_target_is_chosen_with_foes_before_friends():
    attack = duel(korto(gear=ARMED, steel=3)).actions(ADA, Attack)[0]

    assert (attack.group, attack.command.weapon, attack.command.target) == ("Korto", "Sword", RAIDER)
    assert attack.inputs["/target"].deliberate
    assert hints(attack.inputs["/target"]) == [("Raider", "Foe"), ("Ishtal", "Ally")]


def test_standing_is_usual_and_an_invoke_has_its_aspect_and_its_point_chosen():
    table = unopposed(scene(), Roll(KORTO, "sweat"))
    invoke = table.actions(ADA, Invoke)[0]

    assert [action.command for action in table.actions(ADA) if action.usual] == [Pass(table.prompt, KORTO)]
    assert [blank.deliberate for blank in invoke.inputs.values()] == [True, True]
    assert hints(invoke.inputs["/pay"]) == [("Despair", "1 of 3. It becomes the GM’s Doom"), ("Hope", "1 of 4")]


def test_a_hit_is_the_usual_answer_unless_it_takes_out():
    [light], [heavy] = (hit(stress).actions(ADA, TakeHit) for stress in (2, 6))
    [consequence] = hit(6).actions(ADA, TakeConsequence)

    assert (light.usual, light.warning) == (True, None)
    assert (heavy.usual, heavy.warning) == (False, "They are out of the scene, and beaten.")
    assert hints(consequence.inputs["/severity"])[:2] == [
        ("Mild", "Absorbs 2, leaving 4 stress, still too much"),
        ("Major", "Absorbs 4, leaving 2 stress"),
    ]


def test_a_buy_off_has_its_point_chosen_or_says_which_it_spends():
    [either], [hope] = (
        scene().play(KEEPER, Compel(KORTO, aspect, "Trouble")).actions(ADA, BuyOff)
        for aspect in ("korto-will", "korto-hope")
    )

    assert (either.inputs["/despair"].deliberate, either.warning) == (True, None)
    assert hope.warning == "It spends 1 Hope."


def test_a_prepared_character_is_brought_in_only_on_purpose():
    [action] = scene().play(KEEPER, PrepareNpc(SAMPLE_NPC)).actions(KEEPER, BringIn)

    assert action.inputs["/characters"].deliberate
    assert hints(action.inputs["/characters"]) == [(SAMPLE_NPC.name, "The table has not met them yet")]


def test_a_correction_shows_the_value_that_it_replaces():
    action = next(each for each in scene(korto(hope=1)).actions(KEEPER, SetTrack) if each.command.track == "hope")

    assert hints(action.inputs["/character"]) == [("Korto", "Now 1"), ("Ishtal", "Now 4")]


def test_the_view_has_the_last_telling_of_each_tale():
    table = draft("lore")
    for text in ("Born in a well.", "Born on a dune."):
        table.play(ADA, TellTale(ORU, "past", "Nomad", text))

    assert [(tale.character, tale.phase, tale.text) for tale in table.view(BRAM).tales] == [
        (ORU, "past", "Born on a dune.")
    ]

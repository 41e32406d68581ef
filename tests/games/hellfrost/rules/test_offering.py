from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.gm.corrections import SetTrack
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.scenes import BringIn
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, JARL, PLAIN, fight, scene


def hints(blank):
    return {option.value: option.hint for option in blank.options}


def test_an_attack_asks_only_for_its_target_and_says_whose_side_each_is_on():
    attack = fight().play(KEEPER, SetTrack("Hurt", JARL, "wounds", 2)).actions(ADA, Attack)[0]
    assert (attack.group, attack.short_label) == ("Asta", "Attack with Sword")
    assert [pointer for pointer, blank in attack.inputs.items() if not blank.secondary] == ["/target"]
    assert attack.inputs["/target"].deliberate
    assert hints(attack.inputs["/target"]) == {"jarl": "Foe · 2 wounds", "orc": "Foe", "bjorn": "On your side"}


def test_keeping_a_roll_is_usual_only_after_a_success():
    tables = [scene("tiw").dice(face, 2).does(RollTrait(ASTA, "fighting")) for face in (4, 3)]
    assert [table.actions(ADA, Pass)[0].usual for table in tables] == [True, False]


def test_a_plain_reroll_picks_no_stone_and_says_which_would_lose_its_bonus():
    table = scene("tiw var").dice(2, 2).does(RollTrait(ASTA, "fighting"))
    (reroll,), (bonus,) = table.actions(ADA, Reroll), table.actions(ADA, TakeBonus)
    assert reroll.inputs["/stone"].deliberate
    assert hints(reroll.inputs["/stone"]) == {"tiw": "Without its +2", "var": None}
    assert bonus.warning == "This spends the stone of Tiw ᚺ."


def test_a_power_is_not_invoked_without_a_warning():
    (invoke,) = fight("ertha").actions(ADA, InvokeRune)
    assert invoke.warning == "This spends the stone of Ertha ᚷ."


def test_no_hidden_enemy_is_chosen_for_the_gm():
    (bring,) = scene().play(KEEPER, PrepareNpc(PLAIN)).actions(KEEPER, BringIn)
    assert bring.inputs["/characters"].deliberate
    assert list(hints(bring.inputs["/characters"]).values()) == ["Hidden until now"]


def test_a_fight_is_usual_to_start_and_an_ambush_is_not():
    assert [action.usual for action in scene().actions(KEEPER, StartRound)] == [True, False]

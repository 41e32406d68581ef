from tablelog_domain.games.hellfrost.rules.combat.rounds import FightEnded
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, ConditionLost, EffectEnded
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune, PassTime, TimePassed
from tablelog_domain.games.hellfrost.rules.scenes import CharacterLeft, Dismiss, EndScene, SceneEnded
from tablelog_domain.testing import KEEPER
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight, scene


def test_when_a_scene_ends_the_shaken_recover_and_the_fallen_wake_unless_they_bleed():
    table = fight().given(ConditionGained(ASTA, "shaken"), ConditionGained(JARL, "bleeding-out"))
    table.given([ConditionGained(each, "incapacitated") for each in (BJORN, JARL, ORC)])
    table.when(KEEPER, EndScene()).then(
        FightEnded(), ConditionLost(ASTA, "shaken"), ConditionLost(BJORN, "incapacitated"), SceneEnded((ORC,))
    )


def test_the_drop_on_one_who_leaves_ends():
    table = scene("niht").does(InvokeRune(ASTA, "niht", target=ORC))
    (drop,) = table.of(ASTA).effects
    table.when(KEEPER, Dismiss(ORC)).then(EffectEnded(ASTA, drop), CharacterLeft(ORC))


def test_a_power_that_no_roll_has_used_ends_when_time_passes():
    table = scene("ertha").does(InvokeRune(ASTA, "ertha"))
    (armour,) = table.of(ASTA).effects
    table.when(KEEPER, PassTime()).then(TimePassed(), EffectEnded(ASTA, armour))
    table.when(KEEPER, PassTime()).then_refused("nothing-changes")

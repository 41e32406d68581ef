"""What the chronicle must not lose."""

from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.bennies.pot import RedrawStones
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, Interrupt
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.testing import ADA
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, scene


def test_a_run_that_the_ground_forbids_is_told_so():
    table = scene().does(Move(ASTA, run=True, circumstances=Circumstances(no_running=True)))
    assert "Asta finds no footing for a run, and covers 6 inches." in table.told(ADA)


def test_a_redraw_names_a_heros_stones_and_hides_a_villains():
    hero = scene("nauthiz var").does(RedrawStones(ASTA, ("var",)))
    assert hero.told(ADA)[0] == "Asta invokes Nauthiz ᛈ, puts back Var ᚠ with it, and tries the pot again."
    villain = scene(gm="nauthiz var").does(RedrawStones(JARL, ("var",)))
    assert villain.told(ADA) == ["Jarl invokes Nauthiz ᛈ, and tries the pot again."]


def test_rigr_is_named_when_it_meets_rigr_and_must_be_rolled_for():
    table = scene("rigr", "rigr", second_set=True).round_of(ASTA, JARL, BJORN).answer(Hold).answer(Hold)
    table.does(Interrupt(JARL, "rigr")).does(Interrupt(ASTA, "rigr"))
    assert "Asta invokes Rigr ᛉ to get in before Jarl, who has foreseen that too." in table.told(ADA)

from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.rounds import RoundEnded, StartRound
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, enemy, open_floor


def test_every_enemy_has_an_action_of_its_own():
    table = open_floor(enemy("cultist")).play(ADA, Pass("p")).play(BRAM, Pass("p")).play(KEEPER, Pass("p", GHOUL))
    assert table.view(ADA).round.up == ("cultist",)


def test_a_stun_costs_this_rounds_action_if_it_is_still_to_come():
    table = open_floor().given(ConditionGained(OBED, "stunned"))
    assert table.prompts[0].seats == (BRAM, KEEPER)
    assert all_pass(table).events(RoundEnded) == [RoundEnded((OBED,), shrunk=())]


def test_a_stun_after_acting_costs_the_next_rounds_action_unless_it_lasts_the_round():
    for lasts_round, up in ((False, (VERA, GHOUL)), (True, (OBED, VERA, GHOUL))):
        table = open_floor(stun_lasts_round=lasts_round).play(ADA, Pass("p")).given(ConditionGained(OBED, "stunned"))
        assert all_pass(table).play(KEEPER, StartRound()).view(ADA).round.up == up

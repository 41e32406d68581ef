from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.games.cthulu.rules.passing import Pass, StopPassing
from tablelog_domain.games.cthulu.rules.reactions import Oppose
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, all_pass, enemy, lead, open_floor, round_begun


def test_a_seat_may_pass_on_the_rest_of_the_action():
    table = lead(open_floor(), ADA, OBED, "4C").play(BRAM, Pass("p3-1", on="action")).play(KEEPER, Oppose("p3-1", "6H"))
    assert table.prompts[0].seats == (ADA,)
    all_pass(table).play(KEEPER, NarrateOutcome(table.prompt, "No."))
    assert lead(table, KEEPER, GHOUL, "2H").prompts[0].seats == (ADA, BRAM)


def test_a_seat_may_pass_on_the_rest_of_the_round_and_think_better_of_it():
    table = open_floor(enemy("cultist")).play(BRAM, Pass("p", on="round"))
    assert lead(table, KEEPER, GHOUL, "2H").prompts[0].seats == (ADA,)
    all_pass(table).play(KEEPER, NarrateOutcome(table.prompt, "It snarls.")).play(BRAM, StopPassing())
    assert lead(table, KEEPER, "cultist", "3H").prompts[0].seats == (ADA, BRAM)


def test_a_late_answer_misses():
    all_pass(round_begun()).when(ADA, Pass("p")).then_refused("stale")

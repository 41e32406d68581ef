from tablelog_domain.kernel.seats import only
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, Spec
from tablelog_hunch import RULESET
from tablelog_hunch.events import Guessed, GuessSealed, RoundEnded, RoundStarted, Score
from tablelog_hunch.rules import Guess, Pass, StartRound


def test_a_guess_is_shown_only_to_its_player():
    table = Spec(RULESET).given(RoundStarted("p1", (ADA, BRAM)))
    table.when(ADA, Guess("p1", 4))
    table.then(Guessed(ADA), GuessSealed(ADA, 4).shown_to(only(ADA)))
    assert [table.view(seat).players[0].guess for seat in (ADA, BRAM, KEEPER)] == [4, None, None]


def test_the_last_answer_rolls_the_die_and_a_right_guess_scores():
    table = Spec(RULESET).play(KEEPER, StartRound())
    table.play(ADA, Guess(table.prompt, 4)).play(BRAM, Guess(table.prompt, 5))
    table.chance_gives(4).when(CLEO, Pass(table.prompt))
    table.then(Guessed(CLEO), RoundEnded(4, (ADA,), (Score(ADA, 1),)))


def test_one_round_is_played_at_a_time():
    Spec(RULESET).play(KEEPER, StartRound()).when(KEEPER, StartRound()).then_refused("round-open")

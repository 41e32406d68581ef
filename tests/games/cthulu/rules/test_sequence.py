from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.initiative import ClaimInitiative
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome, UpholdNarration
from tablelog_domain.games.cthulu.rules.sequence import STEPS
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, VERA, all_pass, round_begun


def awaited(table):
    (step,) = (step for step in STEPS.find(table.game) if step.awaits)
    return step.name, step.awaits, step.characters


def test_each_step_of_a_round_names_the_seats_and_the_characters_that_it_awaits():
    table = round_begun(ada="2C 3C 4C 5C 6C")
    assert awaited(table) == ("initiative", (ADA, BRAM, None), (OBED, VERA, GHOUL))
    all_pass(table.play(ADA, ClaimInitiative("p", OBED, "2C")))
    assert awaited(table) == ("acting", (ADA,), (OBED,))
    assert awaited(table.play(ADA, Act(table.prompt, OBED, "smart"))) == ("playing", (ADA,), (OBED,))
    assert awaited(table.play(ADA, PlayCard(table.prompt, "6C"))) == ("reacting", (BRAM, None), (VERA, GHOUL))
    assert awaited(all_pass(table)) == ("narrating", (ADA,), (OBED,))
    assert awaited(table.play(ADA, NarrateOutcome(table.prompt, "It works."))) == ("reviewing", (None,), ())
    assert awaited(all_pass(table.play(KEEPER, UpholdNarration(table.prompt)))) == ("discarding", (ADA,), ())

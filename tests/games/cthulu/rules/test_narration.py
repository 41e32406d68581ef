from tablelog_domain.games.cthulu.model.state import Narration
from tablelog_domain.games.cthulu.rules.narration import (
    ActionEnded,
    NarrateOutcome,
    NarrationVetoed,
    OutcomeNarrated,
    UpholdNarration,
    VetoNarration,
)
from tests.games.cthulu.givens import GHOUL, OBED, open_floor, win
from tests.support.spec import ADA, KEEPER


def test_a_veto_strikes_the_narration_and_its_effect_and_moves_no_card():
    table = win(open_floor(ada="KC"), ADA, OBED, "KC", aim="kill", target=GHOUL)
    hands = table.game.hands
    table.when(ADA, NarrateOutcome(table.prompt, "The moon falls on it.", "kill"))
    table.then(OutcomeNarrated("p6-1", ADA, Narration("The moon falls on it.", "kill", GHOUL)))
    table.when(KEEPER, VetoNarration("p6-1", "Too much")).then(NarrationVetoed("p7-1", "Too much", narrator=ADA))
    assert (table.game.hands, table.prompts[0].seats) == (hands, (ADA,))
    table.play(ADA, NarrateOutcome("p7-1", "He slips, and misses."))
    table.when(KEEPER, UpholdNarration("p8-1")).then(ActionEnded("p9-1"))
    assert table.game.characters[GHOUL].conditions == ()

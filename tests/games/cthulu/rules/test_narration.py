from tablelog_domain.games.cthulu.model.state import Narration
from tablelog_domain.games.cthulu.rules.narration import (
    ActionEnded,
    NarrateOutcome,
    NarrationDeclined,
    NarrationVetoed,
    NarrationYielded,
    OutcomeNarrated,
    UpholdNarration,
    VetoNarration,
    YieldNarration,
)
from tablelog_domain.kernel.engine.skipping import SeatSkipped, SkipSeat
from tablelog_domain.kernel.seats import EVERYONE
from tablelog_domain.testing import ADA, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, open_floor, win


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


def test_the_gm_is_told_what_a_narration_would_do():
    table = win(open_floor(ada="KC"), ADA, OBED, "KC", aim="kill", target=GHOUL)
    table.play(ADA, NarrateOutcome(table.prompt, "Down it goes.", "take-out"))
    assert table.prompts[0].label == "Let the narration stand, or veto it: it would take out Ghoul"


def test_a_skipped_narrator_is_given_no_words_and_the_gm_narrates():
    table = win(open_floor(ada="KC"), ADA, OBED, "KC", aim="kill", target=GHOUL)
    table.when(KEEPER, SkipSeat("p5-1", ADA))
    table.then(SeatSkipped("p5-1", ADA).shown_to(EVERYONE), NarrationYielded("p6-1", ADA, narrator="gm"))
    table.play(KEEPER, NarrateOutcome("p6-1", "Obed finishes it.", "kill"))
    assert table.game.characters[GHOUL].conditions == ("dead",)


def test_a_gm_who_says_nothing_ends_the_action_with_no_effect():
    table = win(open_floor(gm="KH"), KEEPER, GHOUL, "KH", aim="kill", target=OBED)
    table.when(KEEPER, YieldNarration(table.prompt)).then(NarrationDeclined(), ActionEnded("p6-1"))

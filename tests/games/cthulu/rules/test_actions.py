from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.state import Approach, Play
from tablelog_domain.games.cthulu.model.terms import GM
from tablelog_domain.games.cthulu.rules.actions import (
    Act,
    ActionDeclared,
    ActionFailed,
    CardPlayed,
    LeadTaken,
    PlayCard,
)
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, drew, hero, open_floor


def test_an_action_draws_for_stat_drive_and_occupation():
    table = open_floor(hero(OBED, ADA, stats=Stats(0, 0, 0, 3, 0))).chance_gives("2S", "3S", "4S", "5S", "6S", "7S")
    table.when(ADA, Act("p", OBED, "forceful", "Haul the net", drive="revenge", occupation=True))
    approach = Approach(OBED, "forceful", "revenge", occupation=True)
    table.then(ActionDeclared("p2-1", "Haul the net", approach), *drew(ADA, "2S 3S 4S 5S 6S 7S"))


def test_an_enemy_has_no_drive_or_occupation():
    open_floor().when(KEEPER, Act("p", GHOUL, "smart", occupation=True)).then_refused("not-a-hero")


def test_the_gm_cannot_play_a_heros_hand():
    open_floor().when(KEEPER, Act("p", OBED, "smart")).then_refused("not-your-character")


def test_the_played_card_leads_and_everyone_else_is_asked():
    table = open_floor().play(ADA, Act("p", OBED, "smart"))
    table.when(ADA, PlayCard("p2-1", "AS")).then_refused("card-not-held")
    table.when(ADA, PlayCard("p2-1", "3C"))
    table.then(CardPlayed(ADA, OBED, "3C"), LeadTaken("p3-1", Play(ADA, OBED, "3C"), (BRAM, GM)))


def test_with_no_card_and_no_draw_the_action_fails_and_the_gm_narrates():
    table = open_floor(ada="").when(ADA, Act("p", OBED, "smart", aim="kill", target=GHOUL))
    approach = Approach(OBED, "smart", aim="kill", target=GHOUL)
    table.then(ActionDeclared("p2-1", "", approach), ActionFailed("p2-2", OBED, narrator=GM))
    table.when(KEEPER, NarrateOutcome("p2-2", "It dies.", "kill")).then_refused("effect-too-strong")

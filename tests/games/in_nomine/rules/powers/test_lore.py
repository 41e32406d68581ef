from msgspec.structs import replace

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.sheet import Lore
from tablelog_domain.games.in_nomine.rules.creation.characters import CreateCharacter
from tablelog_domain.games.in_nomine.rules.gm.corrections import HandOver
from tablelog_domain.games.in_nomine.rules.powers.attunements import BestowDistinction
from tablelog_domain.games.in_nomine.rules.powers.lore import (
    EraseLore,
    LoreWritten,
    SecretLoreErased,
    SecretLoreWritten,
    WriteLore,
)
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, WATCHER, Spec
from tests.games.in_nomine.givens import ADAS, UNA, session, sheet

LUST = Lore("Impudite of Lust", "choir-attunement", "They cannot look away.")
LOVER = sheet("impudite", name="Felix", attunements=(LUST.name,))


def written(**more):
    return Spec(RULESET).play(KEEPER, WriteLore(LUST, secret=True, **more))


def test_a_secret_entry_reaches_only_the_player_whose_sheet_gets_it():
    table = written().then(SecretLoreWritten(LUST).shown_to(GMS)).play(KEEPER, CreateCharacter(LOVER, ADA))
    assert SecretLoreWritten(LUST, ADA).shown_to(ADAS) in table.happened
    assert table.told(BRAM) == ["Felix joins the story, played by Ada."]
    assert [table.view(seat).lore for seat in (KEEPER, ADA, BRAM, WATCHER)] == [[LUST], [LUST], [], []]
    assert table.view(ADA).secret_lore == [LUST.name]


def test_a_player_buys_only_an_entry_that_they_were_shown():
    table = written(seats=(ADA,)).when(BRAM, CreateCharacter(LOVER))
    table.then_refused("illegal-sheet", "You have read of no Attunement called “Impudite of Lust”.")
    assert table.play(ADA, CreateCharacter(LOVER)).view(ADA).dossiers[0].being.lore == (LUST.name,)


def test_rewriting_keeps_it_secret_unless_the_gm_says_otherwise_and_nothing_is_unread():
    table, better = written(seats=(ADA,)), replace(LUST, essence=1)
    table.when(KEEPER, WriteLore(better)).then(SecretLoreWritten(better).shown_to(ADAS))
    table.when(KEEPER, WriteLore(better, secret=False)).then(LoreWritten(better))
    assert (table.view(ADA).lore, table.view(ADA).secret_lore) == ([better], [])
    table.when(KEEPER, WriteLore(LUST, secret=True)).then_refused("lore-in-use")


def test_it_is_struck_out_as_secretly():
    table = written().when(KEEPER, EraseLore("Oops", LUST.name))
    table.then(Corrected(KEEPER, "Oops").shown_to(GMS), SecretLoreErased(LUST.name).shown_to(GMS))


def test_a_secret_distinction_goes_with_its_holder_to_a_new_player():
    vassal = Lore("Vassal", "distinction", "Kneel.")
    table = (
        session(una=sheet()).play(KEEPER, WriteLore(vassal, secret=True)).play(KEEPER, BestowDistinction(UNA, "Vassal"))
    )
    table.play(KEEPER, HandOver("Tired", UNA, CLEO))
    assert [table.view(seat).lore for seat in (ADA, BRAM, CLEO)] == [[vassal], [], [vassal]]

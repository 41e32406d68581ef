from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.characters import Slip
from tablelog_domain.games.erzulie.rules.creation.awakening import CharactersDiscarded, DealCharacters
from tablelog_domain.games.erzulie.rules.creation.characters import CharacterCreated, SlipAdded
from tablelog_domain.games.erzulie.rules.creation.portable import DiscardAdded, ImportCharacter
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.kernel.seats import GMS, only, viewer_of
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, Spec

SHEET = ImportCharacter.example()


def test_before_the_deal_it_is_one_of_a_seats_three_and_only_that_seat_sees_it():
    table = Spec(RULESET).when(KEEPER, ImportCharacter(SHEET, ADA))
    table.then(SlipAdded(ADA), CharacterCreated(Slip("c2-1", ADA, SHEET.character)).shown_to(only(ADA)))
    known = [seat.id for seat in table.seats.values() if ImportCharacter.sheet_of(table.game, "c2-1", viewer_of(seat))]
    assert known == [ADA]
    table.play(ADA, Pass(table.prompt)).when(KEEPER, ImportCharacter(SHEET, ADA)).then_refused("too-many")


def test_after_the_deal_it_joins_the_discards():
    table = Spec(RULESET)
    for seat in (ADA, BRAM, CLEO, KEEPER):
        table.play(seat, Pass(table.prompt))
    table.play(KEEPER, DealCharacters(table.prompt))
    table.when(KEEPER, ImportCharacter(SHEET, ADA)).then_refused("already-dealt")
    slip = Slip(table.next_id("c"), None, SHEET.character)
    table.when(KEEPER, ImportCharacter(SHEET)).then(DiscardAdded(4), CharactersDiscarded((slip,)).shown_to(GMS))

from tablelog_domain.games.hellfrost.rules.runes.trade import Buy, OfferWare
from tablelog_domain.testing import ADA, KEEPER
from tests.games.hellfrost.givens import ASTA, scene


def test_buying_needs_the_money_and_no_fight():
    table = scene("var").play(KEEPER, OfferWare("Mail", 150))
    mail = table.last_id("w")
    table.tries(Buy(ASTA, mail)).then_refused("cannot-afford", "That costs 150, and Asta has 100.")
    assert [action.command for action in table.actions(ADA, Buy)] == [Buy(ASTA, mail, 1, "var")]
    table.round_of(ASTA).tries(Buy(ASTA, mail, 1, "var")).then_refused("round-open")

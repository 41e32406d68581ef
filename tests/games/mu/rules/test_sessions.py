from tablelog_domain.games.mu.rules.aspects.compels import Compel, WithdrawCompel
from tablelog_domain.games.mu.rules.scenes import EndScene
from tablelog_domain.games.mu.rules.sessions import EndSession, SessionEnded
from tablelog_domain.testing import KEEPER
from tests.games.mu.givens import KORTO, scene


def test_a_session_waits_for_an_open_compel():
    table = scene().play(KEEPER, Compel(KORTO, "korto-will", "Trouble")).play(KEEPER, EndScene())
    table.when(KEEPER, EndSession()).then_refused("compel-open")
    table.play(KEEPER, WithdrawCompel("Out of time", KORTO)).when(KEEPER, EndSession()).then(SessionEnded())

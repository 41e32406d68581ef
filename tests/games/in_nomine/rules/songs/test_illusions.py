from tablelog_domain.games.in_nomine.model.sheet import Discord
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.secrecy import Instructed
from tablelog_domain.games.in_nomine.rules.songs.illusions import IllusionSeen
from tablelog_domain.games.in_nomine.rules.songs.ongoing import Resist
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.testing import ADA, KEEPER
from tests.games.in_nomine.givens import CELLAR, HALL, UNA, VIC, WES, mortal, session, sheet, singer


def conjured(**cast):
    table = session(una=singer(), **cast, in_the_cellar=["xan"])
    return table.sing("ethereal-light", text="A cat")


def test_an_illusion_deceives_all_in_the_room_but_greater_ethereal_forces_and_its_singer_sees_whom():
    table = conjured(vic=sheet(forces=(3, 4, 2)), wes=sheet(), xan=mortal())
    assert table.events(Instructed) == [Instructed(VIC, "You see through an illusion: “A cat”")]
    assert [table.kinds(who) for who in (VIC, WES, "xan")] == [[], ["deceived"], []]
    assert table.told(ADA)[-1] == "Una's illusion takes in Wes, but does not fool Vic."


def test_whoever_walks_in_meets_it_once_and_for_as_long_as_it_stands():
    table = conjured(xan=sheet()).time_passes(minutes=10).send(EnterRoom("xan", HALL))
    assert table.events(IllusionSeen) == [IllusionSeen(UNA, deceived=("xan",), undeceived=())]
    assert "Xan is under an illusion for 50 minutes. Take this for real: “A cat”" in table.told("xan-seat")
    assert table["xan"].effect("deceived").ends == table[UNA].effect("illusion").ends
    table.send(Resist("xan", table["xan"].effect("deceived").id, 1))
    assert table.send(EnterRoom("xan", CELLAR)).send(EnterRoom("xan", HALL)).kinds("xan") == []
    assert table.time_passes(minutes=50).view(KEEPER).illusions == []


def test_its_singer_is_not_told_of_an_invisible_visitor():
    table = conjured(xan=singer()).send(Sing("xan", "ethereal-form")).send(EnterRoom("xan", HALL))
    assert (table.kinds("xan"), table.told(ADA)) == (["invisible", "deceived"], [])


def test_the_blind_do_not_see_it():
    assert conjured(vic=mortal((2, 2, 1), Discord("damaged-sense", "sight"))).kinds(VIC) == []

from tablelog_domain.games.erzulie.rules.gm.pieces import (
    HorseSet,
    PiecePlaced,
    PlacePiece,
    SetHorse,
    SetSoulKind,
    SetVeve,
    SoulKindSet,
    VeveSet,
)
from tablelog_domain.games.erzulie.rules.souls import MoveSoul, SoulMoved
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage, SceneStarted
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.testing import KEEPER
from tests.games.erzulie.givens import ANAIS, D1, D2, FACE_TO_FACE, asks, engaged, night, options_of, souls_to_move

WHY = "A slip"
SAID = Corrected(KEEPER, WHY).shown_to("everyone")


def test_a_piece_is_placed_on_any_free_square_but_no_horse_on_a_gate():
    table = night(riders=[ANAIS]).when(KEEPER, PlacePiece(WHY, "c16", "h1")).then(SAID, PiecePlaced(D1, "c16", "h1"))
    for origin, square in (("l14", "i1"), ("h1", "h8"), ("h1", "l14"), ("h1", "b2\n")):
        table.when(KEEPER, PlacePiece(WHY, origin, square)).then_refused("illegal-square")
    table.when(KEEPER, PlacePiece(WHY, "c16", "c15")).then_refused("bad-target")


def test_a_horse_is_added_or_removed_and_on_a_characters_square_is_its_mount():
    table = night().when(KEEPER, SetHorse(WHY, "c3")).then(SAID, HorseSet("c3", None, True))
    table.when(KEEPER, SetHorse(WHY, "l14")).then(SAID, HorseSet("l14", ANAIS, True))
    assert (table.game.horses, table.game.characters[ANAIS].riding) == (("c3",), True)
    assert options_of(table, KEEPER, SetHorse, nth=1) == ["c3", "l14"]
    table.when(KEEPER, SetHorse(WHY, "l14", False)).then(SAID, HorseSet("l14", ANAIS, False))
    table.when(KEEPER, SetHorse(WHY, "c3", False)).then(SAID, HorseSet("c3", None, False))
    assert table.game.every_horse == []
    table.when(KEEPER, SetHorse(WHY, "c3", False)).then_refused("nothing-changes")


def test_a_horse_is_added_only_where_one_may_stand_and_never_beyond_midnights_number():
    table = night(riders=[ANAIS])
    for square in ("h1", "h8", "a1", "c16"):
        table.when(KEEPER, SetHorse(WHY, square)).then_refused("illegal-square")
    for square in ("c3", "c4", "c5"):
        table.play(KEEPER, SetHorse(WHY, square))
    table.when(KEEPER, SetHorse(WHY, "c6")).then_refused("too-many")
    engaged().when(KEEPER, SetHorse(WHY, "c3")).then_refused("contest-open")


def test_a_veve_is_marked_as_burnt_or_restored():
    table = night().when(KEEPER, SetVeve(WHY, "a1", True)).then(SAID, VeveSet("a1", True))
    assert table.game.burnt == ("a1",)
    table.when(KEEPER, SetVeve(WHY, "a1", True)).then_refused("nothing-changes")
    table.when(KEEPER, SetVeve(WHY, "a1")).then(SAID, VeveSet("a1", False))
    assert table.game.burnt == ()
    table.when(KEEPER, SetVeve(WHY, "b2")).then_refused("bad-target")


def test_a_soul_is_made_another_kind_at_no_cost_if_the_chess_set_has_the_piece():
    table = night().when(KEEPER, SetSoulKind(WHY, D2, "bokor-queen"))
    table.then(SAID, SoulKindSet(D2, "bokor-queen", "Bokor 2", "d2-1"))
    assert table.told(KEEPER)[1] == "Soul 2 becomes Bokor 2, and now moves as a queen."
    soul = table.view(KEEPER).board.souls[1]
    assert (soul.name, soul.piece, soul.square, table.game.gambit) == ("Bokor 2", "queen", "e16", 0)
    for target, code in ((D1, "too-many"), ("d2-1", "nothing-changes"), (ANAIS, "bad-target")):
        table.when(KEEPER, SetSoulKind(WHY, target, "bokor-queen")).then_refused(code)
    engaged().when(KEEPER, SetSoulKind(WHY, D1, "bokor-king")).then_refused("contest-open")


def test_a_soul_of_another_kind_keeps_its_move_and_its_attack():
    table = souls_to_move(FACE_TO_FACE).play(KEEPER, SetSoulKind(WHY, D1, "vengeful-rook"))
    table.when(KEEPER, MoveSoul("p", "d2-1", "e4")).then(SoulMoved("d2-1", "e4", "e4"), asks(table, "attacking"))
    table.play(KEEPER, SetSoulKind(WHY, "d2-1", "vengeful-knight"))
    assert table.told(KEEPER)[1] == "Vengeful Soul 1 now moves as a knight."
    table.play(KEEPER, Engage(table.prompt, ANAIS))
    assert table.events()[0] == SceneStarted("Anais against Vengeful Soul 1", ANAIS, "d4-1", "gravedigger", False)

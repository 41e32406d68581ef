from tablelog_domain.games.mu.rules.fate_points.doom import DeclareFiat, EditTruth, FiatDeclared, Motive, TruthEdited
from tablelog_domain.games.mu.rules.fate_points.points import DoomSpent, PointsGained
from tablelog_domain.testing import ADA, KEEPER
from tests.games.mu.givens import ISHTAL, KORTO, RAIDER, korto, public, scene


def test_fiat_costs_a_doom_for_each_sorcerer_and_each_gains_a_point():
    fiat = DeclareFiat((KORTO, ISHTAL, KORTO), "You wake in chains.")
    scene(doom=1).when(KEEPER, fiat).then_refused("cannot-afford", "That takes 2 Doom, and there is 1.")
    scene(korto(hope=0), doom=2).when(KEEPER, fiat).then(
        DoomSpent(2, "fiat"),
        FiatDeclared((KORTO, ISHTAL), "You wake in chains."),
        PointsGained(KORTO, "hope", 1),
        PointsGained(ISHTAL, "despair", 1),
    )


def test_the_truth_is_edited_in_the_open_or_in_secret():
    table = scene(doom=2).when(KEEPER, EditTruth("The well is salt."))
    table.then(DoomSpent(1, "truth"), public(TruthEdited("The well is salt.")))
    table.play(KEEPER, EditTruth("He sold you.", secret=True, motive=Motive(RAIDER, "Traitor")))
    assert table.told(ADA) == ["The GM spends 1 Doom to edit the truth."]
    assert "Traitor" in repr(table.view(KEEPER))
    assert "Traitor" not in repr(table.view(ADA))

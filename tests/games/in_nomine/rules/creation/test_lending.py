import pytest

from tablelog_domain.games.in_nomine.model.characters import Reliquary
from tablelog_domain.games.in_nomine.model.sheet import Artifact
from tablelog_domain.games.in_nomine.model.state import Loan
from tablelog_domain.games.in_nomine.rules.creation.lending import (
    ArtifactGained,
    ArtifactLost,
    GiveArtifact,
    LoanChanged,
    NothingTaken,
    ReturnArtifact,
    StealArtifact,
    TakeArtifact,
)
from tablelog_domain.games.in_nomine.rules.creation.resources import (
    ArtifactMoved,
    ArtifactTraced,
    SetCarried,
    TapReliquary,
    TraceArtifact,
)
from tablelog_domain.games.in_nomine.rules.gm.corrections import RetireCharacter
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask
from tablelog_domain.games.in_nomine.rules.sessions import EndSession
from tablelog_domain.games.in_nomine.rules.songs.singing import Sing
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import ADAS, BRAMS, CELLAR, HALL, UNA, VIC, WES, session, sheet, singer

PICKS, LOCKET = Artifact("Picks", "ethereal-artifact", "lockpicking"), Artifact("the Locket", "reliquary")
BELL = Artifact("Bell", "relic", song="corporeal-tongues")


def owner(*artifacts, **others):
    return session(una=singer(artifacts=artifacts), **{"vic": sheet(), "wes": sheet()} | others)


def carried(table, who):
    return [artifact.name for artifact in table[who].carried]


def test_a_lent_artifact_works_for_its_holder_and_not_for_its_owner_until_it_is_handed_back():
    table = owner(PICKS).send(GiveArtifact(UNA, "Picks", VIC))
    assert table.events(ArtifactLost | ArtifactGained | LoanChanged) == [
        ArtifactLost(UNA, "Picks", "given", VIC),
        ArtifactGained(VIC, "Picks", "given"),
        LoanChanged(Loan("una-being", "Picks", "vic-being", "Picks")),
    ]
    assert (table[UNA].multiplier("lockpicking"), table[VIC].multiplier("lockpicking"), table.told(CLEO)) == (1, 2, [])
    table.when(ADA, SetCarried(UNA, "Picks", True)).then_refused("lacks-power", "Someone else has Picks.")
    table.send(GiveArtifact(VIC, "Picks", WES)).send(GiveArtifact(WES, "Picks", UNA))
    assert ([carried(table, who) for who in (UNA, VIC, WES)], table.game.loans) == ([["Picks"], [], []], ())


def test_a_reliquary_and_a_relic_take_their_essence_with_them():
    table = owner(LOCKET, BELL).sing("corporeal-tongues", relic=True)
    table.send(GiveArtifact(UNA, "the Locket", VIC)).send(GiveArtifact(UNA, "Bell", VIC))
    table.when(BRAM, Sing(VIC, "corporeal-tongues", relic=True)).then_refused("lacks-power")
    table.send(AttemptTask(VIC, "easy", realm="ethereal", essence=11)).send(GiveArtifact(VIC, "the Locket", UNA))
    assert (table[UNA].being.reliquaries, table[VIC].being.reliquaries) == ((Reliquary("the Locket", 1),), ())


def test_a_second_of_one_name_is_numbered_while_it_is_away():
    table = owner(PICKS, vic=sheet(artifacts=(PICKS,))).send(GiveArtifact(UNA, "Picks", VIC))
    assert carried(table, VIC) == ["Picks", "Picks 2"]
    assert carried(table.send(GiveArtifact(VIC, "Picks 2", UNA)), UNA) == ["Picks"]


def test_one_that_is_put_down_is_taken_only_in_that_room_and_its_owner_senses_where_but_not_who():
    table = owner(LOCKET).send(SetCarried(UNA, "the Locket", False)).send(EnterRoom(VIC, CELLAR))
    table.send(TakeArtifact(VIC, "locket")).then(NothingTaken(VIC, "locket").shown_to(BRAMS))
    table.send(TakeArtifact(WES, "locket"))
    assert table.events(ArtifactLost) == [ArtifactLost(UNA, "the Locket", "found", None)]
    table.send(EnterRoom(WES, CELLAR)).send(TraceArtifact(UNA, "the Locket"))
    table.then(ArtifactTraced(UNA, "the Locket", CELLAR).shown_to(ADAS))


@pytest.mark.parametrize(
    ("essence", "words", "loot"), [(1, "", ["Picks"]), (1, "locket", ["the Locket"]), (1, "gun", []), (0, "", [])]
)
def test_a_theft_is_a_contest(essence, words, loot):
    table = owner(PICKS, LOCKET).send(StealArtifact(VIC, UNA, words, realm="corporeal", essence=essence))
    assert carried(table.chance_gives(1).passes(), VIC) == loot


def test_an_invisible_thief_is_not_named():
    table = owner(PICKS, vic=singer()).send(Sing(VIC, "ethereal-form"))
    table.send(StealArtifact(VIC, UNA, realm="corporeal", essence=1)).passes()
    assert table.told(ADA)[2:4] == ["Una is overcome, 4 to 3.", "Una loses Picks."]


def test_telekinesis_takes_an_artifact_that_it_names():
    table = owner(PICKS, vic=singer((2, 4, 3))).send(Sing(VIC, "ethereal-motion", (UNA,), text="picks")).passes()
    assert carried(table, VIC) == ["Picks"]


@pytest.mark.parametrize("retired", [False, True])
def test_a_gm_returns_one_even_from_a_character_who_has_left(retired):
    table = owner(PICKS).send(GiveArtifact(UNA, "Picks", VIC))
    if retired:
        table.play(KEEPER, RetireCharacter("Gone", VIC))
    table.play(KEEPER, ReturnArtifact("Oops", UNA, "Picks"))
    assert ([who for who in table.game.characters if carried(table, who)], table.game.loans) == ([UNA], ())
    table.when(KEEPER, ReturnArtifact("Oops", UNA, "Picks")).then_refused("nothing-changes")


LUCKY = Artifact("the lucky picks", "ethereal-artifact", skill="lockpicking")


def test_an_artifact_is_taken_up_only_in_the_room_where_it_lies():
    table = session(una=sheet(artifacts=(LUCKY,))).send(SetCarried(UNA, LUCKY.name, False)).send(EnterRoom(UNA, CELLAR))
    assert table.actions(ADA, SetCarried) == []
    table.when(ADA, SetCarried(UNA, LUCKY.name, True)).then_refused(
        "cannot-act", "Una left the lucky picks in the hall."
    )
    table.send(EnterRoom(UNA, HALL)).send(SetCarried(UNA, LUCKY.name, True))
    table.then(ArtifactMoved(UNA, LUCKY.name, True).shown_to(ADAS))


def test_an_artifact_that_was_left_behind_is_fetched_in_downtime():
    table = session(una=sheet(artifacts=(LUCKY,))).send(SetCarried(UNA, LUCKY.name, False)).play(KEEPER, EndSession())
    table.send(SetCarried(UNA, LUCKY.name, True)).then(ArtifactMoved(UNA, LUCKY.name, True).shown_to(ADAS))


@pytest.mark.parametrize(
    "deed", [SetCarried(VIC, LUCKY.name, True), SetCarried(VIC, "the urn", False), TapReliquary(VIC, "the urn")]
)
def test_the_frozen_handle_no_artifact(deed):
    table = session(una=singer((3, 3, 6)), vic=sheet(artifacts=(LUCKY, Artifact("the urn", "reliquary"))))
    table.send(SetCarried(VIC, LUCKY.name, False)).sing("celestial-entropy", VIC).all_pass()
    table.when(BRAM, deed).then_refused("cannot-act", "Vic is frozen.")


def test_sentences_suit_an_artifact_with_a_plural_name():
    table = session(una=sheet(artifacts=(LUCKY,)), vic=sheet()).send(SetCarried(UNA, LUCKY.name, False))
    assert table.send(TraceArtifact(UNA, LUCKY.name)).told(ADA)[0].endswith("“Where can I find the lucky picks?”")
    assert table.send(TakeArtifact(VIC, "picks")).told(ADA)[0] == "Una feels someone take the lucky picks away."
    assert table.send(TraceArtifact(UNA, LUCKY.name)).told(ADA) == ["Una senses the lucky picks in the hall."]

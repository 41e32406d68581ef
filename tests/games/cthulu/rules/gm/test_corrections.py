from tablelog_domain.games.cthulu.model.characters import Stats
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Approach
from tablelog_domain.games.cthulu.rules.actions import Act, ActionDeclared
from tablelog_domain.games.cthulu.rules.corruption import CharismaReduced
from tablelog_domain.games.cthulu.rules.gm.corrections import (
    CancelContest,
    CharacterHandedOver,
    CharacterRetired,
    ContestCancelled,
    HandOver,
    NpcScrapped,
    OptionsSet,
    PowersSet,
    RetireCharacter,
    SetCondition,
    SetOptions,
    SetPowers,
    SetTrack,
    TrackSet,
)
from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareCreature
from tablelog_domain.games.cthulu.rules.hands import HandFolded, HandOpened
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.games.cthulu.rules.reactions import Oppose
from tablelog_domain.kernel.engine.deciding import Corrected
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, WATCHER
from tests.games.cthulu.givens import GHOUL, OBED, drew, hero, lead, open_floor, session

CORRECTED = Corrected(KEEPER, "Oops").shown_to(EVERYONE)


def test_the_gm_sets_a_track_and_the_charisma_cap_follows():
    table = session(hero(OBED, ADA, stats=Stats(0, 0, 0, 0, 3)))
    table.when(ADA, SetTrack("Oops", OBED, "corruption", 9)).then_refused("wrong-role")
    table.when(KEEPER, SetTrack("Oops", OBED, "corruption", 9))
    table.then(CORRECTED, TrackSet(OBED, "corruption", 9), CharismaReduced(OBED, 1))
    table.when(KEEPER, SetTrack("Oops", OBED, "charismatic", 2)).then_refused("out-of-range")
    table.when(KEEPER, SetTrack("Oops", GHOUL, "stress", 2)).then_refused("not-a-hero")


def test_the_gm_sets_conditions_powers_and_house_rules():
    table = session().when(KEEPER, SetCondition("Oops", OBED, "wings-bound", True))
    table.then(CORRECTED, ConditionGained(OBED, "wings-bound"))
    table.when(KEEPER, SetPowers("Oops", OBED, ("gills",))).then(CORRECTED, PowersSet(OBED, ("gills",)))
    table.when(KEEPER, SetOptions("Oops", Options(ace_low=True))).then(CORRECTED, OptionsSet(Options(ace_low=True)))
    assert table.view(ADA).options == Options(ace_low=True)


def test_a_hand_over_deals_the_receiver_a_new_hand_and_shows_nobody_the_old_one():
    table = session().chance_gives("2S", "3S", "4S").when(KEEPER, HandOver("Oops", OBED, CLEO))
    handed = CharacterHandedOver(OBED, CLEO, to_gm=False)
    table.then(
        CORRECTED, handed, HandFolded(ADA, gm_limit=4), HandOpened(CLEO, CLEO, 3, gm_limit=5), *drew(CLEO, "2S 3S 4S")
    )
    table.when(KEEPER, HandOver("Oops", OBED, WATCHER)).then_refused("unknown-seat")
    table.when(KEEPER, HandOver("Oops", OBED, KEEPER))
    table.then(CORRECTED, CharacterHandedOver(OBED, KEEPER, to_gm=True), HandFolded(CLEO, gm_limit=4))


def test_a_correction_has_the_audience_of_what_it_corrects():
    table = session().play(KEEPER, PrepareCreature("ghoul")).when(KEEPER, RetireCharacter("Oops", "c2-1"))
    table.then(Corrected(KEEPER, "Oops").shown_to(GMS), NpcScrapped("c2-1").shown_to(GMS))
    table.when(KEEPER, RetireCharacter("Oops", GHOUL)).then(CORRECTED, CharacterRetired(GHOUL))


def test_cancelling_a_contest_returns_sealed_cards_unseen_and_the_action():
    table = lead(open_floor(), ADA, OBED, "2C").play(BRAM, Oppose("p3-1", "4D"))
    table.when(KEEPER, RetireCharacter("Oops", OBED)).then_refused("contest-open")
    table.when(KEEPER, CancelContest("Oops")).then(CORRECTED, ContestCancelled("p5-1", actions_returned=(OBED,)))
    assert table.game.hands[BRAM].free == ("2D", "3D", "4D")
    table.when(KEEPER, CancelContest("Oops")).then_refused("no-contest")
    table.when(ADA, Act("p5-1", OBED, "smart")).then(ActionDeclared("p6-1", "", Approach(OBED, "smart")))

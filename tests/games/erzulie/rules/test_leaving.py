from copy import copy
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.state import Vote
from tablelog_domain.games.erzulie.model.terms import Step
from tablelog_domain.games.erzulie.rules.creation.awakening import CharactersDealt, CharactersDiscarded, DealCharacters
from tablelog_domain.games.erzulie.rules.creation.characters import CreateCharacter
from tablelog_domain.games.erzulie.rules.endings import AbandonGame, GameAbandoned
from tablelog_domain.games.erzulie.rules.hours import CallHour, HourTurned
from tablelog_domain.games.erzulie.rules.leaving import (
    CharacterHandedOver,
    CharacterRetired,
    HandOver,
    LeaveGame,
    PlayerWithdrew,
    RetireCharacter,
    SoulDeparted,
)
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import CastVote, VoteOpened, VoteSealed
from tablelog_domain.games.erzulie.rules.vignettes.scenes import SceneEnded
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.kernel.seats import Seat, only, seated
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.simulation.bots import fill
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, Spec
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    as_offered,
    asks,
    dice,
    engaged,
    night,
    rolled,
    sheet,
    table_of,
    voting,
    waiting,
)


def remove(table, seat):
    table.seats = table.seats | {seat: replace(table.seats[seat], removed=True)}
    return table


def join(table, seat, role="player"):
    table.seats = table.seats | {seat: Seat(seat, seat.capitalize(), role)}
    table.names = table.names.adding([(seat, seat.capitalize())])
    return table


def test_a_leaver_takes_the_protected_die_returns_the_rest_and_a_soul_goes_too():
    drawing = """
           f g
        6  1 .
    """
    table = night(drawing, riders=[ANAIS], tracks=dice(ANAIS, 2, 1)).when(ADA, LeaveGame())
    table.then(CharacterRetired(ANAIS, 2, horse_left=True), SoulDeparted(D2))
    assert (table.game.communal, table.game.horses, waiting(table)) == (8, ("l14",), ("moving", (BRAM,)))
    table.when(ADA, LeaveGame()).then_refused("nothing-changes")
    table.when(BRAM, LeaveGame()).then(CharacterRetired(BASILE, 0, False), GameAbandoned())


def test_leaving_ends_ones_own_vignette_and_not_anothers():
    table = rolled(souls={D2: "bokor-king"}).when(ADA, LeaveGame())
    table.then(SceneEnded("cancelled"), CharacterRetired(ANAIS, 0, False), SoulDeparted(D1), asks(table, "moving"))
    rolled(souls={D2: "bokor-king"}).when(BRAM, LeaveGame()).then(CharacterRetired(BASILE, 0, False), SoulDeparted(D2))


def test_a_vote_starts_again_when_someone_leaves_it():
    table = voting().play(ADA, CastVote("p", BASILE)).play(KEEPER, RetireCharacter("Gone home", BASILE))
    assert table.events()[-2:] == [VoteOpened(False), asks(table, "voting")]
    assert waiting(table) == ("voting", (ADA, CLEO))


def test_a_call_carries_when_the_last_to_answer_leaves():
    table = night(tracks=dice(ANAIS, 0, 1)).play(ADA, CallHour())
    assert table.play(BRAM, LeaveGame()).events(HourTurned) == [HourTurned(1, False, (ANAIS,))]


def test_one_who_sits_out_is_not_waited_for_and_may_come_back_by_writing():
    table = Spec(RULESET).play(CLEO, CreateCharacter(sheet("Ninon"))).when(CLEO, LeaveGame())
    table.then(PlayerWithdrew(CLEO, 0))
    assert (waiting(table), table.game.slips) == (("writing", (KEEPER, ADA, BRAM)), {})
    assert CLEO in waiting(table.play(CLEO, CreateCharacter(sheet("Ninon"))))[1]


def test_the_deal_leaves_out_a_removed_seat_and_what_it_wrote_and_waits_for_a_newcomer():
    table = Spec(RULESET)
    for seat in (KEEPER, ADA, BRAM, CLEO):
        table.play(seat, Pass(table.prompt))
    assert waiting(join(remove(table, BRAM), "dev")) == ("writing", ("dev",))
    table.play(KEEPER, SkipSeat(table.prompt, "dev")).play(KEEPER, DealCharacters(table.prompt))
    assert table.events(CharactersDealt)[0].seats == (ADA, CLEO, "dev")
    assert {slip.author for slip in table.game.slips.values()} == {None, ADA, CLEO, "dev"}


def test_the_draws_of_one_who_leaves_before_keeping_go_to_the_gravedigger():
    table = as_offered(Spec(RULESET), until="keeping")
    drawn = tuple(table.view(ADA).pile.drawn)
    assert table.play(ADA, LeaveGame()).events() == [PlayerWithdrew(ADA, 3), CharactersDiscarded(drawn)]


def test_a_deserted_table_is_offered_the_end():
    table = remove(remove(table_of(2), "player0"), "player1")
    assert [action.kind for action in table.actions(KEEPER, AbandonGame)] == ["open"]
    assert [action.kind for action in table_of(2).actions(KEEPER, AbandonGame)] == ["correction"]


def test_a_character_is_handed_to_a_player_who_has_none_with_its_sealed_vote():
    table = join(voting().play(ADA, CastVote("p", BASILE)), "dev")
    table.when(KEEPER, HandOver("Gone home", ANAIS, BRAM)).then_refused("too-many")
    table.when(KEEPER, HandOver("Gone home", ANAIS, KEEPER)).then_refused("unknown-seat")
    table.play(KEEPER, HandOver("Gone home", ANAIS, "dev"))
    assert table.events()[1] == CharacterHandedOver(ANAIS, "dev")
    assert table.happened[2:] == [VoteSealed(ANAIS, BASILE).shown_to(only("dev"))]
    assert [table.view(seat).ballot.votes for seat in ("dev", ADA)] == [[Vote(ANAIS, BASILE)], []]


def play_on(table, random):
    """One move by whoever is awaited. The Gravedigger skips a seat that has gone."""
    playing = seated(table.seats, "gm", "player")
    if not table.prompts:
        offered = [(seat, a) for seat in playing for a in table.actions(seat) if a.kind == "open"]
        seat, action = random.choice([pair for pair in offered if not isinstance(pair[1].command, Narrate)])
    elif (seat := random.choice(table.prompts[0].seats)) not in playing:
        table.play(seated(table.seats, "gm")[0], SkipSeat(table.prompt, seat))
        return
    else:
        callers = [(caller, action) for caller in playing for action in table.actions(caller, CallHour)]
        seat, action = random.choice([(seat, a) for a in table.actions(seat) if a.kind == "awaited"] + callers)
    table.play(seat, fill(action, random))


@pytest.fixture(scope="module")
def moments():
    """A two-player table as it stood at several moments of each phase."""
    found, random = {phase: [] for phase in get_args(Step)}, Random(0)
    while not all(len(tables) >= 3 for tables in found.values()):
        table = table_of(2)
        while not table.game.ending:
            if len(tables := found[table.game.asked]) < (12 if table.game.asked == "writing" else 3):
                tables.append(copy(table))
            play_on(table, random)
    return [table for tables in found.values() for table in tables]


UPSETS = {
    "a player joins": lambda table: join(table, "newcomer"),
    "the GM is replaced": lambda table: remove(join(table, "deputy", "gm"), KEEPER),
    "the first player leaves": lambda table: table.play("player0", LeaveGame()),
    "the second player leaves": lambda table: table.play("player1", LeaveGame()),
    "both leave": lambda table: table.play("player0", LeaveGame()).play("player1", LeaveGame()),
    "the first player is removed": lambda table: remove(table, "player0"),
    "the second player is removed": lambda table: remove(table, "player1"),
    "both are removed": lambda table: remove(remove(table, "player0"), "player1"),
}


@pytest.mark.parametrize("upset", UPSETS)
def test_coming_and_going_at_any_moment_leaves_no_dead_end(moments, upset):
    random = Random(upset)
    for moment in moments:
        table = UPSETS[upset](copy(moment))
        for _ in range(30):
            if not table.game.ending:
                play_on(table, random)
        assert table.game.ending or table.game.hour, moment.game.asked


def test_the_gravedigger_sets_the_scene_for_an_author_who_has_left_the_game_but_kept_the_seat():
    table = engaged(players=3)
    assert waiting(table) == ("setting", (BRAM,))
    assert waiting(table.play(BRAM, LeaveGame())) == ("setting", (KEEPER,))

"""How many commands each ordinary action takes, when it is played step by step and when it is declared whole."""

import pytest

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.pending import BidLimits
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack, BlowStruck, StrikeBack
from tablelog_domain.games.in_nomine.rules.gm.npcs import CreateNpc
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import BidMade, ContestSettled
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.limits import BidLimitSet
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask, Challenge
from tablelog_domain.games.in_nomine.rules.powers.questions import AnswerQuestion
from tablelog_domain.games.in_nomine.rules.powers.resonance import Resonate
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.profiles.in_nomine_tours import Tour
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.in_nomine.givens import ADAS, HALL, UNA, VIC, downtime, mortal, private, session, sheet


class Counted:
    def __init__(self, table):
        self.table, self.start = table, table.version

    @property
    def commands(self):
        assert self.table.prompts == []
        return self.table.version - self.start


def venue(**cast):
    table = session(**{"una": sheet("lilim", (4, 3, 2)), "vic": sheet()} | cast)
    return table, Counted(table)


def essence(table):
    return table[UNA].being.essence, table[VIC].being.essence


def blows(table):
    return [(blow.actor, blow.damage) for blow in table.events(BlowStruck)]


def test_a_bidding_war_takes_6_commands_or_2():
    slow, count = venue()
    slow.send(Challenge(UNA, VIC, realm="corporeal")).reply(Bid, 2).reply(Bid, 2).reply(Bid, 2).reply(Bid, 2).passes()
    assert (count.commands, essence(slow)) == (6, (5, 5))
    table, count = venue()
    table.brisk().send(Challenge(UNA, VIC, realm="corporeal", up_to=5)).reply(Bid, 0, up_to=4)
    assert (count.commands, essence(table)) == (2, (5, 5))
    assert [(each.actor_total, each.target_total, each.winner) for each in table.events(ContestSettled)] == [
        (8, 7, "actor")
    ]


def test_a_blow_that_is_not_returned_takes_3_commands_or_2_or_with_orders_1():
    table, count = venue()
    assert (blows(table.send(Attack(UNA, VIC)).passes().passes()), count.commands) == ([(UNA, 1)], 3)
    table, count = venue()
    table.brisk().send(Attack(UNA, VIC)).reply(Bid, 0, strike_back=False)
    assert (blows(table), count.commands) == ([(UNA, 1)], 2)
    table, count = venue()
    table.brisk().order(BRAM, "bidding", "striking-back").send(Attack(UNA, VIC))
    assert (blows(table), count.commands) == ([(UNA, 1)], 1)


def test_an_exchange_of_blows_takes_4_commands_or_2():
    table, count = venue()
    table.send(Attack(UNA, VIC)).passes().reply(StrikeBack).passes()
    assert (blows(table), count.commands) == ([(UNA, 1), (VIC, 0)], 4)
    table, count = venue()
    table.brisk().send(Attack(UNA, VIC, defend_up_to=0)).play(BRAM, StrikeBack(table.prompts[1].id, defend_up_to=0))
    assert (blows(table), count.commands, essence(table)) == ([(UNA, 1), (VIC, 0)], 2, (9, 9))


def test_an_exchange_with_bids_on_both_blows_takes_2():
    table, count = venue()
    table.brisk().send(Attack(UNA, VIC, up_to=1, defend_up_to=1))
    table.play(BRAM, StrikeBack(table.prompts[1].id, essence=2, up_to=3, defend_up_to=1))
    assert [(each.actor_total, each.target_total) for each in table.events(BlowStruck)] == [(5, 4), (6, 5)]
    assert (count.commands, essence(table)) == (2, (7, 5))


def test_a_demons_resonance_takes_3_commands_or_with_an_order_2():
    table, count = venue()
    table.send(Resonate(UNA, VIC, essence=2)).passes().reply(AnswerQuestion, "Stay.")
    assert count.commands == 3
    table, count = venue()
    table.brisk().order(BRAM, "bidding").send(Resonate(UNA, VIC, essence=2)).reply(AnswerQuestion, "Stay.")
    assert (count.commands, table.told(BRAM)) == (2, ["For Vic alone: Stay."])


def test_a_gms_extra_walks_in_with_1_command_and_is_hit_with_1_but_a_named_foe_is_still_asked():
    table, count = venue()
    table.brisk().order(KEEPER, "bidding", "striking-back", minions=True)
    extra = table.play(KEEPER, CreateNpc(mortal(), HALL)).last_id("c")
    assert (blows(table.send(Attack(UNA, extra))), count.commands) == ([(UNA, 1)], 2)
    foe = table.play(KEEPER, CreateNpc(sheet("djinn"), HALL)).last_id("c")
    assert len(table.send(Attack(UNA, foe)).prompts) == 2


@pytest.mark.parametrize(
    ("deed", "asked"),
    [
        (Challenge(UNA, VIC, realm="celestial"), False),
        (Challenge(UNA, VIC, realm="ethereal"), True),
        (Challenge(UNA, VIC, realm="corporeal"), True),
        (Attack(UNA, VIC), True),
    ],
    ids=["ahead", "tied", "behind", "about to be hit"],
)
def test_if_failing_asks_only_one_who_is_not_sure_to_win(deed, asked):
    table, _ = venue()
    table.order(BRAM, "bidding", ask="if-failing").order(BRAM, "striking-back").send(deed)
    assert (bool(table.prompts), essence(table)) == (asked, (9, 9))


def test_a_bidder_with_no_essence_is_still_asked_because_that_is_secret():
    table, _ = venue()
    table.brisk().send(AttemptTask(VIC, "easy", realm="ethereal", essence=9)).send(Resonate(UNA, VIC))
    assert [prompt.seats for prompt in table.prompts] == [(BRAM,)]


@pytest.mark.parametrize(
    ("written", "up_to", "bid"), [(sheet(), 1, 1), (sheet(), 0, 0), (mortal(), 4, 0), (mortal(), 5, 5)]
)
def test_a_limit_buys_a_tie_if_not_a_win_and_a_mortal_still_spends_all_or_nothing(written, up_to, bid):
    table, _ = venue(vic=written)
    table.send(Challenge(UNA, VIC, realm="corporeal")).reply(Bid, 0, up_to=up_to)
    assert [each.essence for each in table.events(BidMade)] == [bid]


def test_a_limit_is_its_own_sides_secret_and_offered_only_at_a_brisk_table():
    table, _ = venue()
    assert ["/up_to" in table.actions(ADA, Attack)[0].inputs for table in (table, venue()[0].brisk())] == [False, True]
    contest = private(table.send(Challenge(UNA, VIC, realm="corporeal", up_to=3)), "x", VIC)
    assert table.happened[-1] == BidLimitSet(UNA, contest, "actor", 3).shown_to(ADAS)
    limits = [table.view(seat).contests[0].limits for seat in (ADA, BRAM, KEEPER)]
    assert limits == [BidLimits(3), BidLimits(), BidLimits(3)]


def test_a_bid_that_the_server_makes_does_not_tell_its_character_who_the_singer_is():
    tour = Tour(2)
    ada, bram = tour.players
    una = tour.create(ada, "Una", "angel", (3, 3, 3), "seraph", songs=["ethereal-entropy"])
    vic = tour.create(bram, "Vic", "soldier", (2, 2, 2))
    tour.begin()
    tour.do(una, "sing", song="ethereal-entropy", targets=[vic])
    tour.answer("bid", essence=2, up_to=5)
    tour.answer("bid", essence=2)
    shown = show_entry(tour.table.log[-1], tour.table.viewer(bram), tour.table.state)
    assert ([event.data.amount for event in shown.events if isinstance(event.data, EssenceSpent)], shown.seat) == (
        [2],
        None,
    )


def test_an_away_player_spends_nothing_and_strikes_nobody():
    table, count = venue()
    assert (blows(table.away(BRAM).send(Attack(UNA, VIC))), count.commands, essence(table)) == ([(UNA, 1)], 1, (9, 9))


def test_nobody_is_next_to_move_in_a_session_and_the_gms_are_between_sessions():
    assert [RULESET.next_to_move(table.game) for table in (session(), downtime())] == [(), (None,)]

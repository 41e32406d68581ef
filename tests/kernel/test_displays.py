"""How little is worked out for a stream. That the result is right is for the conformance suite."""

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareCreature
from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.seating import AddSeat
from tablelog_domain.simulation.bots import new_table
from tablelog_service.campaigns.cache import CachedCampaign, Head
from tablelog_service.live import displays
from tablelog_service.live.displays import Displays


class Watched:
    def __init__(self):
        self.table = new_table(RULESET, 1, "displays")
        for name in ("Onlooker", "Bystander"):
            self.table.send(None, AddSeat(name, "spectator"))
        self.gm, self.player, *self.spectators = self.table.state.table.seats.values()
        self.cached = CachedCampaign("campaign", RULESET, Head(self.table.state, None, 0))
        self.displays = Displays()

    def send(self, command):
        self.cached.recent_states.append(self.table.state)
        self.cached.recent.append(self.table.send(self.gm.id, command))
        self.cached.head = Head(self.table.state, None, 0)

    def shown(self, seat, last=None):
        return self.displays.at_head(self.cached, viewer_of(seat), seat.id, last)


def test_the_game_is_not_looked_at_again_for_a_move_that_a_seat_did_not_see_or_for_chat():
    table = Watched()
    first = last = table.shown(table.player)
    for command, is_kept in ((PrepareCreature("ghoul"), True), (Say("Hello"), True), (StartSession(), False)):
        table.send(command)
        last = table.shown(table.player, last)
        assert (last.display.view.game is first.display.view.game) == is_kept
        assert (last.display.game_actions is first.display.game_actions) == is_kept


def test_a_viewers_streams_share_a_display_and_a_patch_until_the_last_lets_go():
    table = Watched()
    old = table.shown(table.player)
    table.send(StartSession())
    one, other = table.shown(table.player, old), table.shown(table.player, old)
    assert one is other
    assert table.displays.patch(old, one) is table.displays.patch(old, other)
    del old, one, other
    assert table.shown(table.player).last_patch is None


def test_spectators_share_the_patch_of_the_game_and_a_gm_who_sees_more_does_not(monkeypatch):
    table, compared, diff = Watched(), [], displays.diff
    monkeypatch.setattr(displays, "diff", lambda *values, path: compared.append(path) or diff(*values, path=path))
    seats = [*table.spectators, table.gm]
    olds = [table.shown(seat) for seat in seats]
    table.send(StartSession())
    counts = []
    for seat, old in zip(seats, olds, strict=True):
        table.displays.patch(old, table.shown(seat, old))
        counts.append(compared.count("/view/game"))
    assert counts == [1, 1, 2]

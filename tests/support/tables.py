"""In-memory campaigns for tests of the kernel and the projections."""

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.kernel.engine.filtering import show_entry
from tablelog_domain.kernel.table.lifecycle import NewCampaign, NewSeat
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_service.archive.format import archive_lines
from tablelog_service.history.runner import Runner

KEEPER, ADA, BRAM, WATCHER = "s1-1", "s1-2", "s1-3", "s1-4"
SEATS = (NewSeat("Keeper", "gm"), NewSeat("Ada", "player"), NewSeat("Bram", "player"), NewSeat("Watcher", "spectator"))


def new_campaign(consent=None, name="The Innsmouth Job", ruleset=RULESET, pace=None):
    return MemoryCampaign(ruleset, NewCampaign(name, SEATS, consent=consent, seed="tests", pace=pace))


def data(entry):
    return [event.data for event in entry.events]


def shown(table, seat, version):
    return show_entry(table.log[version - 1], table.viewer(seat), table.state)


def runner(table, seat, *more):
    return Runner(table.ruleset, "memory", table, table.state, table.viewer(seat), *more)


def archive_of(table):
    state = table.state
    return b"".join(archive_lines(table.ruleset.id, state.table.name, state.version, state.hash, table.texts))

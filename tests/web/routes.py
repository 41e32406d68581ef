"""Picks the moves that take each game from an empty table to its heart."""

from collections import Counter
from random import Random

from tests.support.client import happened

SEATS = {"Keeper": "gm", "Ada": "player", "Bram": "player"}
MOST_MOVES = 150
# The commands to send, the most wanted first, and the event that shows the heart of the game.
ROUTES = {
    "cthulu": (["narrate-outcome", "oppose", "play-card", "act", "start-scene", "start-session"], "outcome-narrated"),
    "mu": (["invoke", "roll", "start-scene", "start-session"], "aspect-invoked"),
    "in-nomine": (["bid", "attack", "enter-room", "start-session", "add-room"], "bid-made"),
    "erzulie": (["deal-characters", "move-soul", "move"], "soul-moved"),
    "hellfrost": (["reroll", "attack", "take-turn", "start-round", "start-scene", "start-session"], "benny-spent"),
}


def with_characters(server, system):
    """Sheets have tests of their own."""
    campaign = server.create(system, SEATS, seed="through the controls", pace="brisk")
    for name in ("Ada", "Bram"):
        campaign[name].post(campaign[name].actions("create-character")[0]["command"])
    return campaign


def moves_of(campaign):
    """Yields a seat's name and one of its actions. The caller makes that move before it asks for the next."""
    wanted, goal = ROUTES[campaign.created["system"]]
    sent, random = Counter(), Random(1)

    def keenness(offer):
        name, action = offer
        command, is_awaited = action["command"]["type"], action["kind"] == "awaited"
        if command in wanted and (is_awaited or not sent[name, command]):
            return 2, -wanted.index(command), random.random()
        return is_awaited, command == "pass", random.random()

    while not any(happened(entry, goal) for entry in campaign.owner.entries()):
        assert sent.total() < MOST_MOVES, sent
        offers = [(name, action) for name in SEATS for action in campaign[name].actions() if _is_plain_play(action)]
        name, action = max(offers, key=keenness)
        sent[name, action["command"]["type"]] += 1
        yield name, action


def _is_plain_play(action):
    return action["kind"] in ("awaited", "open") and all(each["kind"] != "form" for each in action["inputs"].values())

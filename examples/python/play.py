"""Plays Heroes of Cthulu by the offered actions alone, and prints the log as one player's stream tells it."""

import argparse
import os
import sys
from collections import Counter
from threading import Thread

from table import Seat, create_campaign
from tablelog_client.models import (
    CthuluCardsReceived,
    CthuluNewCampaign,
    CthuluShownEvent,
    CthuluStartSession,
    DiceRolled,
    NewSeat,
    RollDice,
    Said,
    Say,
)

FAREWELL = "Good night!"


def tell(event: CthuluShownEvent) -> str:
    match event.data:
        case CthuluCardsReceived(cards=cards):
            return f"[my hand gains {' '.join(cards)}]"
        case DiceRolled(dice=dice, total=total):
            return f"[{dice} = {total}]"
    return event.text


def watch(seat: Seat) -> None:
    for update in seat.follow():
        entry = update.entry
        choices = sum(action.kind in ("awaited", "open") for action in update.actions)
        print(entry.version, f"({update.view.game.phase}, {choices} to choose from)", end=" ")
        print(*map(tell, entry.events), *entry["unknown"])
        if any(isinstance(event.data, Said) and event.data.text == FAREWELL for event in entry.events):
            return


def play(keeper: Seat, seats: list[Seat], moves: int) -> None:
    keeper.send(RollDice("roll-dice", dice="2d6+1"))
    keeper.send(CthuluStartSession("start-session", title="The tide turns"))
    tried: Counter[str] = Counter()
    for _ in range(moves):
        offers = [(seat, action) for seat in seats for action in seat.actions() if action.kind in ("awaited", "open")]
        seat, action = min(offers, key=lambda offer: tried[offer[1].command.type_])
        seat.send(action.command)
        tried[action.command.type_] += 1
    keeper.send(Say("say", text=FAREWELL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", type=lambda url: url.rstrip("/"))
    parser.add_argument("moves", type=int, nargs="?", default=40)
    arguments = parser.parse_args()

    request = CthuluNewCampaign("The Innsmouth Job", [NewSeat("Keeper", "gm"), NewSeat("Ada", "player")])
    campaign = create_campaign(arguments.url, request, os.environ.get("TABLELOG_API_KEY"))
    keeper, ada = (Seat(arguments.url, campaign.id, seat) for seat in campaign.seats)
    print(f"Campaign {campaign.id}", file=sys.stderr)
    watcher = Thread(target=watch, args=(ada,), daemon=True)
    watcher.start()
    play(keeper, [ada, keeper], arguments.moves)
    watcher.join()


if __name__ == "__main__":
    main()

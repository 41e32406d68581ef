"""Plays one scene of Heroes of Cthulu, and prints it as a player's stream tells it."""

import argparse
import os
import uuid
from collections.abc import Iterator
from itertools import count
from typing import TypeVar

import httpx
import models
from pydantic import BaseModel

Reply = TypeVar("Reply", bound=BaseModel)
MOVES = 12
OBED = models.CthuluSheet(
    name="Obed",
    occupation="Docker",
    essence="gug",
    stats=models.CthuluStats(forceful=3, enduring=2, sneaky=2, smart=1, charismatic=1),
    drives=models.CthuluDrives(revenge=2, adrenaline=1),
    powers=["huge"],
)


def connect(url: str, token: str | None) -> httpx.Client:
    return httpx.Client(base_url=url, headers={"Authorization": f"Bearer {token}"} if token else {}, timeout=45)


def read(response: httpx.Response, kind: type[Reply]) -> Reply:
    if response.is_error:
        raise SystemExit(models.Problem.model_validate_json(response.content).detail)
    return kind.model_validate_json(response.content)


def post(http: httpx.Client, path: str, body: BaseModel, kind: type[Reply]) -> Reply:
    # A field that was not set goes as null, which the server takes as leaving it out.
    json, headers = body.model_dump(mode="json", by_alias=True), {"Idempotency-Key": str(uuid.uuid4())}
    return read(http.post(path, json=json, headers=headers), kind)


def send(seat: httpx.Client, command: BaseModel) -> None:
    post(seat, "/commands", command, models.CthuluUpdate)


def follow(seat: httpx.Client) -> Iterator[models.CthuluUpdate]:
    """Not by `iter_lines`, which also breaks at separators in a player's text."""
    with seat.stream("GET", "/stream") as response:
        rest = b""
        for chunk in response.raise_for_status().iter_bytes():
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    yield models.CthuluUpdate.model_validate_json(line.removeprefix(b"data:"))


def play(keeper: httpx.Client, ada: httpx.Client) -> None:
    send(ada, models.CthuluCreateCharacter(sheet=OBED))
    send(keeper, models.CthuluStartSession())
    send(keeper, models.CthuluStartScene(title="The quay"))
    for move in count():
        offers = [(s, a) for s in (ada, keeper) for a in read(s.get("/actions"), models.CthuluActionList).actions]
        endings = [(s, a) for s, a in offers if isinstance(a.command, models.CthuluEndScene) and move >= MOVES]
        awaited = [(s, a) for s, a in offers if a.kind == "awaited"]
        rounds = [(s, a) for s, a in offers if isinstance(a.command, models.CthuluStartRound)]
        seat, action = (endings or awaited or rounds)[0]
        send(seat, action.command)
        if endings:
            return


def tell(event: models.CthuluShownEvent) -> str:
    if isinstance(event.data, models.CthuluCardsReceived):
        return f"[my hand gains {' '.join(event.data.cards)}]"
    return event.text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", type=lambda url: url.rstrip("/"))
    url = parser.parse_args().url

    seats = [models.NewSeat(name="Keeper", role="gm"), models.NewSeat(name="Ada", role="player")]
    table = models.CthuluNewCampaign(name="The Innsmouth Job", seats=seats)
    campaign = post(connect(url, os.environ.get("TABLELOG_API_KEY")), "/v1/cthulu/campaigns", table, models.Created)
    keeper, ada = (connect(f"{url}/v1/cthulu/campaigns/{campaign.id}", seat.token) for seat in campaign.seats)
    play(keeper, ada)
    for update in follow(ada):
        print(update.entry.version, *map(tell, update.entry.events))
        if any(isinstance(event.data, models.CthuluSceneEnded) for event in update.entry.events):
            return


if __name__ == "__main__":
    main()

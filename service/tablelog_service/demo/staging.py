"""Plays the scripts into a database, as a table of players would."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from msgspec import ValidationError

from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.kernel.seats import seated, viewer_of
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.credentials import digest, new_share_token
from tablelog_service.campaigns.factory import CreatedCampaign
from tablelog_service.campaigns.processor import CommandRequest
from tablelog_service.demo.script import Script, script_of
from tablelog_service.node import Node, Systems
from tablelog_service.settings import Settings, SetupError
from tablelog_service.store.shares import StoredShare


@dataclass(frozen=True)
class Sample:
    campaign: CreatedCampaign
    share: str
    """A token that reads its history with the GM's eyes."""


async def _share(node: Node, campaign: CreatedCampaign) -> str:
    seats, token = campaign.cached.head.state.table.seats, new_share_token()
    gm = seats[next(iter(seated(seats, "gm")))]
    share = StoredShare(campaign.cached.id, secrets.token_hex(8), gm.id, viewer_of(gm), None, datetime.now(UTC))
    await node.backend.quick.run(node.backend.shares.add, share, digest(token))
    return token


async def _play(node: Node, ruleset: Ruleset[Any], script: Script) -> Sample:
    created = await node.backend.quick.run(node.factory.create, ruleset, script.request, Attempt())
    cached = node.cache.add(created.cached)
    for line, step in enumerate(script.steps, start=2):
        try:
            seat, command = step.read(ruleset, cached.head.state)
            await node.processor.send(cached, CommandRequest(command, seat, None))
        except (Refusal, ValidationError) as error:
            raise SetupError(f"The sample campaign of {ruleset.id} stops at line {line}: {error}") from error
    played = CreatedCampaign(cached, created.tokens)
    return Sample(played, await _share(node, played))


async def stage(settings: Settings, systems: Systems) -> list[Sample]:
    """A new campaign for each system that has a script."""
    node = Node(settings, systems)
    async with node.running():
        return [await _play(node, ruleset, script) for ruleset in systems.values() if (script := script_of(ruleset))]

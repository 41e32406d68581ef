"""Plays the scripts into a database, as a table of players would."""

from typing import Any

from msgspec import ValidationError

from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.campaigns.attempts import Attempt
from tablelog_service.campaigns.factory import CreatedCampaign
from tablelog_service.campaigns.processor import CommandRequest
from tablelog_service.demo.script import Script, script_of
from tablelog_service.node import Node, Systems
from tablelog_service.settings import Settings, SetupError


async def _play(node: Node, ruleset: Ruleset[Any], script: Script) -> CreatedCampaign:
    created = await node.backend.quick.run(node.factory.create, ruleset, script.request, Attempt())
    cached = node.cache.add(created.cached)
    for line, step in enumerate(script.steps, start=2):
        try:
            seat, command = step.read(ruleset, cached.head.state)
            await node.processor.send(cached, CommandRequest(command, seat, None))
        except (Refusal, ValidationError) as error:
            raise SetupError(f"The sample campaign of {ruleset.id} stops at line {line}: {error}") from error
    return CreatedCampaign(cached, created.tokens)


async def stage(settings: Settings, systems: Systems) -> list[CreatedCampaign]:
    """A new campaign for each system that has a script."""
    node = Node(settings, systems)
    async with node.running():
        return [await _play(node, ruleset, script) for ruleset in systems.values() if (script := script_of(ruleset))]

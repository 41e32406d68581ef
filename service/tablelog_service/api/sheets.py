"""What a character builder needs: checking a command without sending it, and a character's portable sheet."""

from datetime import UTC, datetime
from typing import Any

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.common.sheets import PortableSheet, portable_sheet
from tablelog_domain.kernel.engine import checking
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.table.context import TableCommand
from tablelog_domain.kernel.values import Value
from tablelog_service.api import drafts
from tablelog_service.api.errors import problem_of
from tablelog_service.api.guards import LoadedCampaign
from tablelog_service.api.parameters import AT
from tablelog_service.api.reading import state_at
from tablelog_service.api.request import ApiRequest
from tablelog_service.api.shapes import Problem
from tablelog_service.campaigns.cache import CachedCampaign
from tablelog_service.campaigns.pasts import recent_past
from tablelog_service.problems import InvalidRequest, UnknownSheet


class Checked(Value, omit_defaults=True):
    """What a command's guards say of it."""

    ok: bool
    """Whether it would be accepted now."""
    problem: Problem | None = None
    """What it would be refused with. Left out if it is `ok`."""
    budgets: tuple[Budget, ...] = ()
    """What its sheet spends, whether or not it is `ok`. Left out for a command that has none."""


def _budgets(campaign: CachedCampaign, seat: str, command: Command) -> tuple[Budget, ...]:
    return checking.budgets_of(campaign.ruleset, campaign.head.state, seat, command)


async def _command(request: ApiRequest, campaign: CachedCampaign, seat: str) -> Command:
    vocabulary = vocabulary_of(campaign.ruleset)
    try:
        command: Command = await request.decoded(vocabulary.command_type)
    except InvalidRequest as invalid:
        if completed := drafts.completions(await request.decoded(Any), vocabulary.commands):
            invalid.budgets = drafts.least_of(*(_budgets(campaign, seat, each) for each in completed))
        raise
    return command


async def check_command(request: ApiRequest, campaign: LoadedCampaign) -> Checked:
    seat, backend = request.user.viewer.seat, request.node.backend
    assert seat is not None
    command = await _command(request, campaign, seat)
    budgets, log = _budgets(campaign, seat, command), recent_past(backend, campaign)
    arguments = (campaign.ruleset, campaign.head.state, seat, command, datetime.now(UTC), log)
    if isinstance(command, TableCommand) and command.looks_back:
        refusal = await request.unless_gone(backend.questions.run(campaign.id, checking.refusal_of, *arguments))
    else:
        refusal = checking.refusal_of(*arguments)
    return Checked(refusal is None, None if refusal is None else problem_of(refusal), budgets)


async def get_sheet(request: ApiRequest, campaign: LoadedCampaign) -> PortableSheet:
    state = await state_at(request, campaign, request.parameter(AT))
    sheet = portable_sheet(campaign.ruleset, state.branch.game, request.path_params["character"], request.user.viewer)
    if sheet is None:
        raise UnknownSheet
    return sheet

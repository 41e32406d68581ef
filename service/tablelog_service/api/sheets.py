"""What a character builder needs: checking a command without sending it, and a character's portable sheet."""

from datetime import UTC, datetime
from typing import Any

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.choices import FieldChoices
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


class CheckResult(Value, omit_defaults=True):
    """What a command's guards say of it."""

    ok: bool
    """Whether it would be accepted now."""
    problem: Problem | None = None
    """What it would be refused with. Left out if it is `ok`."""
    budgets: tuple[Budget, ...] = ()
    """What its sheet spends, whether or not it is `ok`. Left out for a command that has none."""
    choices: tuple[FieldChoices, ...] = ()
    """What the fields of its sheet may hold, and what each costs. A field that is not listed keeps to its schema."""


async def _check(request: ApiRequest, campaign: CachedCampaign, seat: str, command: Command) -> CheckResult:
    backend, asked = request.node.backend, (campaign.ruleset, campaign.head.state, seat, command)
    arguments = (*asked, datetime.now(UTC), recent_past(backend, campaign))
    if isinstance(command, TableCommand) and command.looks_back:
        refusal = await request.unless_gone(backend.questions.run(campaign.id, checking.refusal_of, *arguments))
    else:
        refusal = checking.refusal_of(*arguments)
    problem = None if refusal is None else problem_of(refusal)
    return CheckResult(refusal is None, problem, checking.budgets_of(*asked), checking.choices_of(*asked))


async def check_command(request: ApiRequest, campaign: LoadedCampaign) -> CheckResult:
    seat, vocabulary = request.user.viewer.seat, vocabulary_of(campaign.ruleset)
    assert seat is not None
    try:
        command: Command = await request.decoded(vocabulary.command_type)
    except InvalidRequest as invalid:
        completed, gaps = drafts.completions(await request.decoded(Any), vocabulary.commands)
        if completed:
            first, last = [await _check(request, campaign, seat, each) for each in completed]
            invalid.budgets = drafts.least_of(first.budgets, last.budgets)
            invalid.choices = tuple(drafts.shared_choices(first.choices, last.choices, gaps))
            if first.problem and last.problem:
                invalid.errors += tuple(
                    drafts.sure_faults(first.problem.errors, last.problem.errors, invalid.errors, gaps)
                )
        raise
    return await _check(request, campaign, seat, command)


async def get_sheet(request: ApiRequest, campaign: LoadedCampaign) -> PortableSheet:
    state = await state_at(request, campaign, request.parameter(AT))
    sheet = portable_sheet(campaign.ruleset, state.branch.game, request.path_params["character"], request.user.viewer)
    if sheet is None:
        raise UnknownSheet
    return sheet

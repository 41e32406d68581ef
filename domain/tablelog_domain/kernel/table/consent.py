"""One mechanism for all that needs agreement: a proposal, answered by approving or denying it."""

from msgspec.structs import replace

from tablelog_domain.kernel.commands import Action, ActionKind, Actions
from tablelog_domain.kernel.engine.campaign import Proposal, ProposalKind, Table
from tablelog_domain.kernel.engine.timeline import RewindPlan
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prompts import Prompt
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NotAwaited, Refusal, Stale
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.table import seeds
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableContext, TableTurn
from tablelog_domain.kernel.values import PromptId, SeatId, Version, minus

_SHOWS_DRAWS = "Everyone will be able to work out every hidden roll and card so far. This cannot be undone."


class AlreadyProposed(Refusal):
    """This seat has such a proposal open already."""


class Proposed(TableEvent, PublicEvent, tag="proposed"):
    """A seat asks for consent. The next game entry ends a proposed rewind."""

    prompt: PromptId
    seat: SeatId
    kind: ProposalKind
    """What is proposed."""
    to: Version | None
    """The version that a rewind would go back to."""

    def apply(self, table: Table) -> Table:
        proposal = Proposal(self.prompt, self.seat, self.kind, self.to, since=table.time)
        return replace(table, proposals=(*table.proposals, proposal))

    def describe(self, names: Names) -> str:
        return f"{_request(names[self.seat], self.to)}."


class Approved(TableEvent, PublicEvent, tag="approved"):
    """A seat agrees to a proposal."""

    prompt: PromptId
    seat: SeatId

    def apply(self, table: Table) -> Table:
        proposals = tuple(
            replace(proposal, approved=(*proposal.approved, self.seat)) if proposal.prompt == self.prompt else proposal
            for proposal in table.proposals
        )
        return replace(table, proposals=proposals)

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} agrees."


class Denied(TableEvent, PublicEvent, tag="denied"):
    """A seat turns a proposal down, or withdraws its own."""

    prompt: PromptId
    seat: SeatId

    def apply(self, table: Table) -> Table:
        return replace(table, proposals=tuple(p for p in table.proposals if p.prompt != self.prompt))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} says no, and the proposal is dropped."


def _request(name: str, to: int | None) -> str:
    return f"{name} asks to reveal the dice" if to is None else f"{name} asks to rewind the game to version {to}"


def awaited(table: Table, proposal: Proposal) -> tuple[str, ...]:
    """Whose word a proposal waits for. With nobody left, it goes through."""
    agreed = (proposal.seat, *proposal.approved)
    if proposal.kind == "rewind" and table.consent == "gm":
        return () if any(table.seats[seat].role == "gm" for seat in agreed) else seated(table.seats, "gm")
    return minus(seated(table.seats, "gm", "player"), *agreed)


def prompts(table: Table) -> list[Prompt]:
    return [Prompt(p.prompt, _request(table.seats[p.seat].name, p.to), awaited(table, p)) for p in table.proposals]


def require_no_proposal(at: TableContext, kind: ProposalKind) -> None:
    if any(proposal.seat == at.seat.id and proposal.kind == kind for proposal in at.table.proposals):
        raise AlreadyProposed("Your last proposal is still open. Wait for its answer, or withdraw it with deny.")


def seek_consent(turn: TableTurn, plan: RewindPlan | None) -> Events:
    """Rewind by a plan, or with none reveal the dice: at once if nobody need be asked."""
    kind: ProposalKind = "rewind" if plan else "reveal-dice"
    proposal = Proposal(turn.fresh_id("p"), turn.seat.id, kind, plan.to if plan else None)
    if awaited(turn.table, proposal) and not (plan and plan.is_harmless()):
        yield Proposed(proposal.prompt, proposal.seat, kind, proposal.to)
    else:
        yield from _carry(turn, plan)


def carry_agreed(turn: TableTurn) -> Events:
    """Carry out the proposals that wait for nobody. One that goes through ends the others of its kind."""
    while agreed := next((p for p in turn.table.proposals if not awaited(turn.table, p)), None):
        to = agreed.to
        yield from _carry(turn, RewindPlan(turn.ruleset, turn.log, turn.campaign, agreed.seat, to) if to else None)


def _carry(turn: TableTurn, plan: RewindPlan | None) -> Events:
    if plan is None:
        yield from seeds.reveal(turn)
    else:
        turn.branch = plan.branch()
        yield plan.event()


def _open_proposal(at: TableContext, prompt: str) -> Proposal:
    for proposal in at.table.proposals:
        if proposal.prompt == prompt:
            return proposal
    raise Stale("That proposal is not open.")


def _answer(command: TableCommand, word: str, prompt: Prompt, kind: ActionKind | None = None) -> Action:
    return command.offer(word, kind).under(prompt.label)


class Approve(TableCommand, tag="approve"):
    """Agree to a proposal. The last approval carries it out, in the same entry."""

    action_kind = "awaited"
    looks_back = True

    prompt: PromptId

    def check(self, at: TableContext) -> None:
        if at.seat.id not in awaited(at.table, _open_proposal(at, self.prompt)):
            raise NotAwaited("That proposal does not wait for your consent.")

    def decide(self, turn: TableTurn) -> Events:
        yield Approved(self.prompt, turn.seat.id)
        yield from carry_agreed(turn)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        for proposal, prompt in zip(at.table.proposals, prompts(at.table), strict=True):
            action = _answer(cls(prompt.id), "Agree", prompt)
            yield action.with_warning(_SHOWS_DRAWS) if proposal.kind == "reveal-dice" else action


class Deny(TableCommand, tag="deny"):
    """Turn down a proposal that waits for you, or withdraw your own."""

    action_kind = "awaited"

    prompt: PromptId

    def check(self, at: TableContext) -> None:
        proposal = _open_proposal(at, self.prompt)
        if at.seat.id not in (proposal.seat, *awaited(at.table, proposal)):
            raise NotAwaited("That proposal does not wait for your consent.")

    def decide(self, turn: TableTurn) -> Events:
        yield Denied(self.prompt, turn.seat.id)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        for prompt in prompts(at.table):
            if at.seat.id in prompt.seats:
                yield _answer(cls(prompt.id), "Refuse", prompt)
            else:
                yield _answer(cls(prompt.id), "Withdraw", prompt, "table")


class RevealDice(TableCommand, tag="reveal-dice"):
    """Publish the seed and commit to a new one. It uncovers hidden draws, so every GM and player must agree."""

    def check(self, at: TableContext) -> None:
        require_no_proposal(at, "reveal-dice")

    def decide(self, turn: TableTurn) -> Events:
        yield from seek_consent(turn, None)

    @classmethod
    def offers(cls, at: TableContext) -> Actions:
        yield cls().offer("Reveal the dice").with_warning(_SHOWS_DRAWS)

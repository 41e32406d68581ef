"""The log's record of invitations. Their codes and the count of their uses are the service's, like tokens."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta

from tablelog_domain.kernel.commands import GM_ONLY
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.seats import GMS, Role
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableCommand, TableTurn
from tablelog_domain.kernel.table.seating import MAX_SEATS_EVER
from tablelog_domain.kernel.turn import ROLE_NAMES
from tablelog_domain.kernel.values import Id

InvitationId = Annotated[Id, Meta(description="An invitation's id. It is no secret, and lets nobody in.")]
Uses = Annotated[int, Meta(ge=1, le=MAX_SEATS_EVER, description="How many people may join with it.")]


class InvitationCreated(TableEvent, AddressedEvent, tag="invitation-created"):
    """The owner or a GM invites people to the table. Only the GMs see this, and the code is not in it."""

    invitation: InvitationId
    role: Role
    """What those who join may do."""
    uses: Uses
    expires_at: datetime
    """When its code stops working, in UTC."""

    def describe(self, names: Names) -> str:
        return f"An invitation is made for {counted(self.uses, 'person', 'people')} to join as {ROLE_NAMES[self.role]}."


class InvitationWithdrawn(TableEvent, AddressedEvent, tag="invitation-withdrawn"):
    """An invitation's code stops working. Those who have joined with it stay. Only the GMs see this."""

    invitation: InvitationId

    def describe(self, names: Names) -> str:
        return "An invitation is withdrawn."


class Invite(TableCommand, tag="invite"):
    senders = GM_ONLY

    role: Role
    uses: int
    seconds: int

    def decide(self, turn: TableTurn) -> Events:
        expires_at = turn.now + timedelta(seconds=self.seconds)
        yield InvitationCreated(turn.fresh_id("i"), self.role, self.uses, expires_at).shown_to(GMS)


class WithdrawInvitation(TableCommand, tag="withdraw-invitation"):
    senders = GM_ONLY

    invitation: str

    def decide(self, turn: TableTurn) -> Events:
        yield InvitationWithdrawn(self.invitation).shown_to(GMS)

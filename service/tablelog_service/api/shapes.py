"""The bodies of requests and replies that are the service's own."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.choices import FieldChoices
from tablelog_domain.kernel.commands import Action
from tablelog_domain.kernel.engine.filtering import CampaignId, ShownEntry, SystemId, TableView, View
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.ruleset import Consent
from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.values import Name, SeatId, Value, Version
from tablelog_service.hosting.labels import ExternalId
from tablelog_service.json_patch import PatchOperation

Token = Annotated[str, Meta(description="A secret, shown only now. Send it as `Authorization: Bearer`.")]
Head = Annotated[Version, Meta(description="The campaign's newest version.")]
Actions = Annotated[list[Action], Meta(description="Every command that this seat could send now.")]


class Problem(Value, omit_defaults=True):
    """Why a request was refused, as RFC 9457 problem details. A refusal writes nothing."""

    type: str
    """Always `about:blank`. Tell problems apart by `code`."""
    title: str
    """The HTTP status, in words."""
    status: int
    """The HTTP status."""
    code: str
    """A stable name for the cause. Later releases add codes: fall back on `status` and `detail`."""
    detail: str
    """The cause, in plain text that a player can read."""
    errors: tuple[Fault, ...] = ()
    """Each fault of a request that does not fit its schema, or of a sheet that breaks the rules."""
    budgets: tuple[Budget, ...] = ()
    """From `checks` only: what a half-filled sheet spends so far."""
    choices: tuple[FieldChoices, ...] = ()
    """From `checks` only: what the fields of a half-filled sheet may hold."""


class System(Value):
    """A game that this server runs."""

    id: SystemId
    title: Name
    summary: str
    """What the game is about."""
    credit: str
    """Who wrote it."""
    min_players: int
    """The fewest players that it takes, the GM aside."""
    max_players: int
    """The most."""
    consent: Consent
    """Who must agree to a rewind, unless a campaign's creator says otherwise."""


class SystemList(Value):
    """The games that this server runs."""

    systems: list[System]


class SeatWithToken(Value):
    """A seat, with the token that plays it."""

    id: SeatId
    name: Name
    role: Role
    """What the seat may do."""
    token: Token


class Created(Value):
    """A new campaign, with all its tokens."""

    id: CampaignId
    system: SystemId
    version: Head
    owner_token: Token
    seats: list[SeatWithToken]


class ActionList(Value):
    """What a seat can do."""

    version: Head
    actions: Actions


class Update(Value, omit_defaults=True):
    """A new entry, with what `include` asked for."""

    entry: ShownEntry
    view: View | None = None
    """As of the reply, which may be later than the entry."""
    actions: Actions | None = None
    table: TableView | None = None
    """The view's `table` alone."""
    changes: list[PatchOperation] | None = None
    """Only on a stream: a JSON Patch (RFC 6902) of `{"view": …, "actions": […]}` as that stream last left them."""


class EntryPage(Value):
    """Some of the log, oldest first. A page of very long entries may hold fewer than `limit`."""

    version: Head
    next: int
    """The `after` to send next. With a filter, it is `version` once no more entries match."""
    entries: list[ShownEntry]


class Changes(Value, rename={"start": "from"}):
    """What differs between this viewer's views at two versions."""

    start: Version
    to: Version
    patch: list[PatchOperation]
    """A JSON Patch (RFC 6902). Applied to the view at `from`, it gives the view at `to`."""


class SeatChange(Value):
    """What to change of a seat. Whatever is left out stays."""

    name: Name | None = None
    external_id: ExternalId | UnsetType | None = UNSET
    """The host's own id for the person who plays it, or null for none. Only the owner sets it."""
    role: Role | None = None
    """Only the owner changes it. The seat then sees the whole log, its past too, as that role does."""


class TokenRequest(Value):
    """Which of a holder's two tokens to replace."""

    read_only: bool = False
    """Whether the token can only read. Only that kind works as `?token=`."""


class Minted(Value):
    """A new token. The old one of its kind has ended."""

    token: Token


class ForkRequest(Value):
    """Where to fork a campaign."""

    at: Version | None = None
    """The last version to copy. Left out, the newest."""
    name: Name | None = None
    """The copy's name. Left out, the original's."""
    scrub: bool = False
    """Whether to leave retracted words out of the copy's log. Versions and draws stay, and every hash changes."""


class Health(Value):
    """The answer to a probe."""

    status: str
    """Always `ok`."""

"""The table of operations. The routes and the OpenAPI document are both made from it.

To add an operation, write a Litestar handler function and give it a row. The row chooses its path, guard and status.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.common import PortableSheet
from tablelog_domain.kernel.engine.filtering import View
from tablelog_domain.kernel.house_rules import HouseRules
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.values import Value
from tablelog_domain.projections.audit import Audit
from tablelog_domain.projections.chronicle import Chronicle
from tablelog_domain.projections.series import SeriesList
from tablelog_domain.projections.sessions import SessionList
from tablelog_domain.projections.stats import Stats
from tablelog_service.api import (
    about,
    directory,
    filters,
    following,
    history,
    joining,
    lifecycle,
    playing,
    seating,
    shapes,
    sharing,
    sheets,
    webhooks,
)
from tablelog_service.api.guards import Who
from tablelog_service.api.labels import NewCampaign, NewSeat
from tablelog_service.api.parameters import (
    AFTER,
    AFTER_ID,
    AT,
    BEFORE,
    FORMAT,
    HASH,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    IF_NONE_MATCH,
    INCLUDE,
    LAST_EVENT_ID,
    LIMIT,
    PREFER,
    STREAM_INCLUDE,
    TOKEN_KEY,
    UNDONE,
    WAIT,
    Parameter,
)
from tablelog_service.archive.format import MEDIA_TYPE
from tablelog_service.hosting.directory import CampaignList, Listed
from tablelog_service.hosting.webhooks import WebhookWithSecret

SYSTEM = "/v1/{system}"
CAMPAIGN = SYSTEM + "/campaigns/{id}"


class Catalog(Value):
    """Stands for each system's own catalog, as `Command`, `Event`, `GameView` and `HouseRules` stand for its own."""


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    handle: Callable[..., Awaitable[Any]]
    who: Who
    summary: str
    description: str
    reply: Any = None
    """The type of the JSON reply, or of each stream message."""
    status: int = 200
    body: Any = None
    examples: dict[str, Any] = field(default_factory=dict)
    """Bodies that any system accepts, by name."""
    query: tuple[Parameter, ...] = ()
    headers: tuple[Parameter, ...] = ()
    reply_headers: tuple[str, ...] = ()
    media_types: tuple[str, ...] = ("application/json",)
    loads_campaign: bool = True
    """False for an operation that must also work on a campaign whose log is too damaged to load."""

    @property
    def name(self) -> str:
        return self.handle.__name__

    @property
    def per_system(self) -> bool:
        return self.path.startswith(SYSTEM)

    @property
    def writes(self) -> bool:
        return self.method != "GET"

    @property
    def plays(self) -> bool:
        return self.handle is playing.send_command

    @property
    def compressible(self) -> bool:
        """Every reply that holds a token is a 201, and its compressed size could give the token away.

        A stream compresses itself, in less memory: see `streaming.event_stream`.
        """
        return self.status != 201 and "text/event-stream" not in self.media_types

    @property
    def all_headers(self) -> tuple[Parameter, ...]:
        """With those that are read before the handler runs."""
        return (*self.headers, *((IF_MATCH,) if self.writes and self.path.startswith(CAMPAIGN) else ()), PREFER)


_TABLE = {"name": "Friday night", "seats": [{"name": "Keeper", "role": "gm"}, {"name": "Ada", "role": "player"}]}
_TOKENS = {"full": {}, "read-only": {"read_only": True}}

# fmt: off
OPERATIONS = (
    Operation("GET", "/v1/systems", about.list_systems, "anyone", "List the games",
              "Each game's id, which begins its routes, with its authors and how many players it takes.",
              shapes.SystemList),
    Operation("GET", SYSTEM + "/catalog", about.get_catalog, "anyone", "Read the game's catalog",
              "The names and summaries behind the ids in commands and views, and the house rules.", Catalog),
    Operation("POST", SYSTEM + "/campaigns", lifecycle.create_campaign, "creator", "Create a campaign",
              "The tokens in the reply are shown only once.", shapes.Created, 201, NewCampaign[HouseRules],
              {"table": _TABLE, "brisk": _TABLE | {"pace": "brisk"},
               "repeatable": _TABLE | {"consent": "gm", "seed": "any text"}},
              headers=(TOKEN_KEY,), reply_headers=("Location",)),
    Operation("GET", "/v1/campaigns", directory.list_campaigns, "operator", "List the campaigns",
              "Those of every system, a page at a time, with whom each waits for.", CampaignList,
              query=(AFTER_ID, LIMIT, *directory.FILTERS)),
    Operation("GET", CAMPAIGN + "/listing", directory.get_listing, "owner-or-operator", "Read the campaign's listing",
              "Its row in the list of campaigns, with the host's labels.", Listed, loads_campaign=False),
    Operation("PATCH", CAMPAIGN, directory.change_campaign, "owner-or-operator", "Change the name or the metadata",
              "Metadata is outside the log, so a closed campaign takes it too.", Listed, body=directory.CampaignChange,
              examples={"name": {"name": "Saturday night"}, "metadata": {"metadata": {"channel": "table-7"}}}),
    Operation("GET", CAMPAIGN, playing.get_view, "reader", "See the table",
              "All that this viewer may know, now or at a version. The `ETag` is that version.", View,
              query=(AT,), headers=(IF_NONE_MATCH,), reply_headers=("ETag",)),
    Operation("GET", CAMPAIGN + "/actions", playing.get_actions, "seat", "List this seat's actions",
              "Every command that the seat could send now, ready to send, with the values that may be changed in it.",
              shapes.ActionList),
    Operation("POST", CAMPAIGN + "/commands", playing.send_command, "seat", "Send a command",
              "It is decided against the newest state. The reply comes once its entry is durable.", shapes.Update,
              body=Command, query=(INCLUDE,), headers=(IDEMPOTENCY_KEY,), reply_headers=("ETag",)),
    Operation("POST", CAMPAIGN + "/checks", sheets.check_command, "seat", "Check a command without sending it",
              "Says whether it would be accepted now, what its sheet spends, and what each field may hold. Nothing is "
              "drawn or written. A sheet that does not fit its schema yet gets a 422, which has `budgets` and "
              "`choices` too.", sheets.CheckResult, body=Command,
              examples={"say": {"type": "say", "text": "Hello"}}),
    Operation("GET", CAMPAIGN + "/characters/{character}/sheet", sheets.get_sheet, "reader", "Export a character",
              "Its portable sheet, for a viewer who knows all of it. `import-character` takes it into any campaign of "
              "this game.", PortableSheet, query=(AT,)),
    Operation("GET", CAMPAIGN + "/entries", following.get_entries, "reader", "Read the log",
              "A page of entries, with the events that this viewer may see. `wait` makes it a long poll. With filters, "
              "only the entries in which one such event meets them all.",
              shapes.EntryPage, query=(AFTER, HASH, BEFORE, LIMIT, WAIT, *filters.FILTERS)),
    Operation("GET", CAMPAIGN + "/stream", following.get_stream, "reader", "Follow the log live",
              "Server-sent events. `id` is the version and `data` an update. In a backlog only the last update has "
              "the view and the actions. With `include=changes` the first has them, and every later one has `changes`. "
              "The stream ends when its token does. With `hash`, each `id` also holds its entry's hash, so that a "
              "reconnection is checked too.", shapes.Update,
              query=(AFTER, HASH, STREAM_INCLUDE), headers=(LAST_EVENT_ID,), media_types=("text/event-stream",)),
    Operation("GET", CAMPAIGN + "/chronicle", history.get_chronicle, "reader", "Read the story",
              "What this viewer saw, told by session and scene.", Chronicle,
              query=(FORMAT, UNDONE, filters.SESSION, filters.CHARACTER, filters.WHISPERS),
              media_types=("application/json", "text/markdown", "text/html")),
    Operation("GET", CAMPAIGN + "/stats", history.get_stats, "reader", "Compare the rolls with their odds",
              "The dice and cards that this viewer saw, by seat.", Stats, query=(AT, filters.SESSION)),
    Operation("GET", CAMPAIGN + "/sessions", history.get_sessions, "reader", "List the game sessions",
              "Each with its scenes, and the versions that they span.", SessionList),
    Operation("GET", CAMPAIGN + "/changes", history.get_changes, "reader", "Compare two versions",
              "A JSON Patch from this viewer's view at one version to its view at another.", shapes.Changes,
              query=(filters.FROM, filters.TO)),
    Operation("GET", CAMPAIGN + "/series", history.get_series, "reader", "Chart the game's tracks",
              "Each change of the numbers that the game tracks, along the play in force, as this viewer knew them.",
              SeriesList, query=(filters.CHARACTER, filters.TRACK)),
    Operation("GET", CAMPAIGN + "/events", history.get_events, "reader", "Export the events as a table",
              "One row for each event that this viewer saw, as CSV or JSON Lines: `version`, `time`, `session`, "
              "`scene`, `seat`, `type`, `about`, `public`, `undone`, `text` and `data`.", str,
              query=(filters.TABLE_FORMAT, AFTER, *filters.FILTERS), reply_headers=("Content-Disposition",),
              media_types=("text/csv", MEDIA_TYPE)),
    Operation("GET", CAMPAIGN + "/audit", history.get_audit, "reader", "Audit the log",
              "Checks the hash chain, the dice and the snapshots against a full replay.", Audit, loads_campaign=False),
    Operation("POST", CAMPAIGN + "/seats", seating.add_seat, "owner", "Add a seat",
              "The token in the reply is shown only once.", shapes.SeatWithToken, 201, NewSeat,
              {"player": {"name": "Bram", "role": "player"}}, headers=(TOKEN_KEY,)),
    Operation("PATCH", CAMPAIGN + "/seats/{seat}", seating.rename_seat, "reader", "Change a seat's name or role",
              "For the owner, who may also label it, or for that seat to rename itself. Its id and tokens stay.", Seat,
              body=shapes.SeatChange, examples={"name": {"name": "Adelaide"}, "role": {"role": "gm"}}),
    Operation("DELETE", CAMPAIGN + "/seats/{seat}", seating.remove_seat, "reader", "Remove a seat",
              "For the owner, or that seat itself. Its tokens end. A GM can still skip it, and hand over its "
              "characters.", status=204),
    Operation("POST", CAMPAIGN + "/seats/{seat}/tokens", seating.replace_seat_token, "reader", "Replace a seat's token",
              "For the owner, or that seat itself. The old token of that kind ends.", shapes.Minted, 201,
              shapes.TokenRequest | None, _TOKENS, headers=(TOKEN_KEY,)),
    Operation("POST", CAMPAIGN + "/owner/tokens", seating.replace_owner_token, "owner-or-operator",
              "Replace the owner's token", "The old token of that kind ends.", shapes.Minted, 201,
              shapes.TokenRequest | None, _TOKENS, headers=(TOKEN_KEY,)),
    Operation("POST", CAMPAIGN + "/shares", sharing.create_share, "owner", "Share the campaign",
              "A token that can only read, with the eyes of the public, the GM or a seat. It is shown only once. "
              "Shares are outside the log, so a closed campaign can be shared.", sharing.ShareWithToken, 201,
              sharing.NewShare,
              {"public": {"perspective": "public"}, "gm": {"perspective": "gm", "until": 1, "whispers": True}}),
    Operation("GET", CAMPAIGN + "/shares", sharing.list_shares, "owner", "List the shares", "Without their tokens.",
              sharing.ShareList, loads_campaign=False),
    Operation("DELETE", CAMPAIGN + "/shares/{share}", sharing.delete_share, "owner", "End a share",
              "Its token ends at once, and so do its open streams.", status=204, loads_campaign=False),
    Operation("POST", CAMPAIGN + "/invitations", joining.create_invitation, "gm", "Invite people",
              "The code in the reply is shown only once.", joining.InvitationWithCode, 201,
              joining.NewInvitation | None,
              {"one player": {}, "an audience": {"role": "spectator", "uses": 40, "expires_in": 3_600}}),
    Operation("GET", CAMPAIGN + "/invitations", joining.list_invitations, "gm", "List the open invitations",
              "Without their codes.", joining.InvitationList),
    Operation("DELETE", CAMPAIGN + "/invitations/{invitation}", joining.withdraw_invitation, "gm",
              "Withdraw an invitation", "Its code stops working. Those who have joined with it stay.", status=204),
    Operation("POST", CAMPAIGN + "/joins", joining.join_campaign, "invited", "Join with an invitation",
              "Makes a seat in the invitation's role. The token in the reply is shown only once.",
              shapes.SeatWithToken, 201, joining.JoinRequest,
              {"typed": {"code": "7kq2 m9xd 4tbw h3pa", "name": "Cleo"}}, headers=(TOKEN_KEY,)),
    Operation("POST", CAMPAIGN + "/forks", lifecycle.fork_campaign, "owner", "Fork the campaign",
              "An independent copy up to a version, with new tokens and dice.", shapes.Created, 201,
              shapes.ForkRequest | None,
              {"now": {}, "earlier": {"at": 1, "name": "What if"}, "scrubbed": {"scrub": True}},
              headers=(TOKEN_KEY,), reply_headers=("Location",)),
    Operation("GET", CAMPAIGN + "/archive", history.get_archive, "owner", "Export the campaign",
              "The whole log, secrets too, but no token or unrevealed seed.", bytes,
              reply_headers=("Content-Disposition",), media_types=(MEDIA_TYPE,)),
    Operation("POST", "/v1/archives", lifecycle.import_archive, "creator", "Import a campaign",
              "The archive is checked and replayed first. The campaign gets a new id, tokens and dice.",
              shapes.Created, 201, bytes, headers=(TOKEN_KEY,), reply_headers=("Location",)),
    Operation("POST", CAMPAIGN + "/close", lifecycle.close_campaign, "owner", "Close the campaign",
              "Reveals the seed and makes the campaign read-only. A fork or an import of it is open.", View),
    Operation("DELETE", CAMPAIGN, lifecycle.delete_campaign, "owner-or-operator", "Erase the campaign",
              "Its log and its tokens are gone for good. Its forks stay.", status=204, loads_campaign=False),
    Operation("POST", "/v1/webhooks", webhooks.create_webhook, "operator", "Register a webhook",
              "It is told of every campaign from now on, at least once, signed as Standard Webhooks specifies. A body "
              "is `{type, timestamp, data: {campaign, system, version, seat?, external_id?}}`.", WebhookWithSecret, 201,
              webhooks.NewWebhook, {"turns": {"url": "https://bot.example.com/hooks", "types": ["seat.awaited"]}}),
    Operation("GET", "/v1/webhooks", webhooks.list_webhooks, "operator", "List the webhooks",
              "Each with its backlog and its last error.", webhooks.WebhookList),
    Operation("DELETE", "/v1/webhooks/{webhook}", webhooks.delete_webhook, "operator", "Delete a webhook",
              "What it has not been sent yet is dropped.", status=204),
    Operation("GET", "/healthz", about.get_health, "anyone", "Check that the process answers",
              "A liveness probe: it does not touch the database.", shapes.Health),
    Operation("GET", "/readyz", about.get_readiness, "anyone", "Check that the database takes writes",
              "A readiness probe: it also fails while the server shuts down.", shapes.Health),
    Operation("GET", "/metrics", about.get_metrics, "anyone", "Read the Prometheus metrics",
              "In the text exposition format.", bytes, media_types=("text/plain",)),
)
# fmt: on
